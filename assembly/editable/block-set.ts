import { NONE } from "../layout";
import { IntArray } from "../memory/int-array";
import { scratch } from "../memory/scratch";
import { EditableGraph } from "./editable-graph";

/**
 * A set of blocks in insertion order, which is created and cleared in O(1): Briggs and Torczon's
 * sparse set. The sparse half is `Block.setIndex`, which all sets share, so adding a block to one
 * set invalidates `has` and `add`, but not `get`, on the others.
 */
@unmanaged
export class BlockSet {
  [key: number]: i32;
  /** Lowering it removes the members added last. */
  count: i32;
  /** Whether the set has every block, each at its own index. */
  isIdentity: bool;
  private graph: EditableGraph;
  private members: IntArray;

  static allocate(graph: EditableGraph): BlockSet {
    const set = scratch.allocateObject<BlockSet>();
    set.count = 0;
    set.isIdentity = false;
    set.graph = graph;
    set.members = scratch.allocateArray(graph.indexCount);
    return set;
  }

  @inline
  static fromBlock(graph: EditableGraph, block: i32): BlockSet {
    const set = BlockSet.allocate(graph);
    set.append(block);
    return set;
  }

  @inline
  @operator("[]")
  get(index: i32): i32 {
    return this.members[index];
  }

  /** The index of a member. */
  @inline
  getIndex(block: i32): i32 {
    return this.graph.getBlock(block).setIndex;
  }

  @inline
  has(block: i32): bool {
    const index = this.getIndex(block);
    return <u32>index < <u32>this.count && this.members[index] == block;
  }

  /** Adds a block that is not a member. */
  @inline
  append(block: i32): void {
    this.graph.getBlock(block).setIndex = this.count;
    this.members[this.count++] = block;
  }

  /** Returns whether `block` is new. */
  add(block: i32): bool {
    if (this.has(block)) return false;
    this.append(block);
    return true;
  }

  /** Adds the children of `parent` in the dominator tree. */
  addChildren(parent: i32): void {
    const graph = this.graph;
    for (
      let child = graph.getFirstChild(parent);
      child != NONE;
      child = graph.getNextSibling(child)
    ) {
      this.add(child);
    }
  }
}
