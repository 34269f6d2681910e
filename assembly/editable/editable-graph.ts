// A graph that is edited in place, together with its dominator tree. Three invariants hold
// whenever the tree is not stale:
//
// - `idom` is exact, and each block is in its parent's list of children or in the unreachable list.
// - A block's level is greater than its parent's. Levels have gaps, so they are not depths.
// - In a block's list of incoming edges, the *live* edges, whose source is reachable, come first.

import { ListPool } from "../collections/list-pool";
import { EdgeKind, EditableField, NONE, UNREACHED } from "../layout";
import { IS_DEBUG } from "../memory/int-array";
import { PackedRecord } from "../memory/packed-record";
import { StructArray } from "../memory/struct-array";

/** The `idom` of a block that was removed. Its index is not used again. */
export const REMOVED = -3;
/** `Edge.order` has the edge's kind from this bit up, and its sequence number below. */
export const KIND_SHIFT = 30;

@unmanaged
export class Block {
  level: i64;
  /** `NONE` for the entry, `UNREACHED` for an unreachable block, or `REMOVED`. */
  idom: i32;
  /** The outgoing edges of both kinds, by ascending sequence number. */
  firstOutgoing: i32;
  firstIncoming: i32;
  /** The root of the search tree over the outgoing edges, or `NONE`: see edge-index.ts. */
  indexRoot: i32;
  firstChild: i32;
  nextSibling: i32;
  previousSibling: i32;
  /** The block's index in the current `BlockSet`, if it is a member. */
  setIndex: i32;
  /** Temporary storage for one search. */
  label: i32;
  /** An ancestor, if `jumpVersion` is still its `version`: see ancestors.ts. */
  jump: i32;
  jumpVersion: i32;
  /** Incremented whenever the block loses a descendant that stays reachable. */
  version: i32;

  @inline
  get isReachable(): bool {
    return this.idom > UNREACHED;
  }
}

@unmanaged
export class Edge {
  source: i32;
  target: i32;
  nextOutgoing: i32;
  previousOutgoing: i32;
  nextIncoming: i32;
  previousIncoming: i32;
  order: i32;
  /** Its children in the source's search tree. */
  left: i32;
  right: i32;

  @inline
  get kind(): EdgeKind {
    return this.order >> KIND_SHIFT;
  }

  @inline
  get sequenceNumber(): i32 {
    return this.order & ((1 << KIND_SHIFT) - 1);
  }
}

@unmanaged
export class EditableGraph extends PackedRecord {
  @inline
  get entry(): i32 {
    return this.get(EditableField.Entry);
  }

  @inline
  get indexCount(): i32 {
    return this.get(EditableField.IndexCount);
  }

  @inline
  get edgeCount(): i32 {
    return this.get(EditableField.EdgeCount);
  }

  /** The first array of the record, so its offset is a constant. */
  @inline
  get blocks(): StructArray<Block> {
    return StructArray.fromArray<Block>(this.getArrayAt(1 + EditableField.Count));
  }

  @inline
  get edges(): StructArray<Edge> {
    return StructArray.fromArray<Edge>(this.getArray(EditableField.Edges));
  }

  @inline
  get siblingLists(): ListPool<Block> {
    return ListPool.fromFields<Block>(this.blocks, offsetof<Block>("nextSibling"));
  }

  @inline
  get outgoingLists(): ListPool<Edge> {
    return ListPool.fromFields<Edge>(this.edges, offsetof<Edge>("nextOutgoing"));
  }

  @inline
  get incomingLists(): ListPool<Edge> {
    return ListPool.fromFields<Edge>(this.edges, offsetof<Edge>("nextIncoming"));
  }

  @inline
  getBlock(block: i32): Block {
    if (IS_DEBUG) assert(<u32>block < <u32>this.indexCount, "block is out of bounds");
    return this.blocks.get(block);
  }

  @inline
  getEdge(edge: i32): Edge {
    if (IS_DEBUG) assert(<u32>edge < <u32>this.get(EditableField.EdgeCapacity), "no such edge");
    return this.edges.get(edge);
  }

  @inline
  getIdom(block: i32): i32 {
    return this.getBlock(block).idom;
  }

  @inline
  getLevel(block: i32): i64 {
    return this.getBlock(block).level;
  }

  @inline
  getFirstOutgoing(block: i32): i32 {
    return this.getBlock(block).firstOutgoing;
  }

  @inline
  getNextOutgoing(edge: i32): i32 {
    return this.getEdge(edge).nextOutgoing;
  }

  @inline
  getFirstIncoming(block: i32): i32 {
    return this.getBlock(block).firstIncoming;
  }

  @inline
  getNextIncoming(edge: i32): i32 {
    return this.getEdge(edge).nextIncoming;
  }

  @inline
  getFirstChild(block: i32): i32 {
    return this.getBlock(block).firstChild;
  }

  @inline
  getNextSibling(block: i32): i32 {
    return this.getBlock(block).nextSibling;
  }

  /** False for `NONE`, so it is the condition of a loop over a block's live incoming edges. */
  @inline
  isLive(edge: i32): bool {
    return edge != NONE && this.getBlock(this.getEdge(edge).source).isReachable;
  }

  @inline
  get budget(): i32 {
    return this.get(EditableField.UpdateBudget);
  }

  /** Whether updates have been abandoned, so that the next query must rebuild the tree. */
  @inline
  get isStale(): bool {
    return this.budget < 0;
  }

  @inline
  markStale(): void {
    this.set(EditableField.UpdateBudget, -1);
  }

  /** Records that lists of children may be out of order: see child-order.ts. */
  @inline
  invalidateChildOrder(): void {
    this.set(EditableField.OrderBudget, this.indexCount + this.edgeCount);
  }

  /** Subtracts `work`, in units of about one visit to a block or an edge, from the budget. */
  @inline
  charge(work: i32): void {
    this.set(EditableField.UpdateBudget, this.budget - work);
  }
}
