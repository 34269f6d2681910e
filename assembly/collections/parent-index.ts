import { IntArray } from "../memory/int-array";
import { SegmentTree } from "./segment-tree";

/** Nearest common ancestors in a forest whose nodes are numbered in preorder. */
@unmanaged
export class ParentIndex extends SegmentTree {
  /** O(nodes). */
  @inline
  static fromParents(parentByNode: IntArray): ParentIndex {
    return changetype<ParentIndex>(SegmentTree.build(parentByNode));
  }

  /**
   * The nearest common ancestor of two different nodes. O(log nodes).
   *
   * The nodes in (min(a, b), max(a, b)] are proper descendants of that ancestor and include one of
   * its children, so it is the minimum parent in that range.
   */
  findCommonAncestor(a: i32, b: i32): i32 {
    return this.getKey(this.findMinIndex(min(a, b) + 1, max(a, b) + 1, i32.MAX_VALUE));
  }
}
