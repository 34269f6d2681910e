import { CsrGraph } from "../graph/csr-graph";
import { TreeField } from "../layout";
import { IntArray } from "../memory/int-array";
import { PackedRecord } from "../memory/packed-record";
import { scratch } from "../memory/scratch";
import { searchDepthFirst, searchFromEntry } from "../traversal/depth-first";
import { collectReversePostorder, DfsTree } from "../traversal/dfs-tree";
import { searchFromExits } from "./post-dominator-roots";
import { computeImmediateDominators } from "./semi-nca";

/** A dominator tree, or a forest if the search had several roots. */
@unmanaged
export class DominatorTree extends PackedRecord {
  /** By block: its immediate dominator, `NONE` for a root, or `UNREACHED`. */
  @inline
  get idom(): IntArray {
    return this.getArray(TreeField.Idom);
  }

  /** The blocks of the tree, each after its dominators. */
  @inline
  get reversePostorder(): IntArray {
    return this.getArray(TreeField.ReversePostorder);
  }
}

/** The roots are `entries`, or else the graph's entry. */
export function computeDominatorTree(graph: CsrGraph, entries: IntArray | null): DominatorTree {
  return buildDominatorTree(entries ? searchDepthFirst(graph, entries) : searchFromEntry(graph));
}

/** `searchFromExits` defines the roots for null `exits`. */
export function computePostDominatorTree(graph: CsrGraph, exits: IntArray | null): DominatorTree {
  return buildDominatorTree(searchFromExits(graph, exits));
}

export function buildDominatorTree(dfsTree: DfsTree): DominatorTree {
  const tree = scratch.allocateRecord<DominatorTree>(TreeField.Count);
  tree.attach(TreeField.Idom, computeImmediateDominators(dfsTree));
  tree.attach(TreeField.ReversePostorder, collectReversePostorder(dfsTree));
  return tree;
}
