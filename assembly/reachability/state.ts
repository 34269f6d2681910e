// The state of decremental reachability. docs/how-it-works.md proves that it is exact.
//
// An edge is *present* until it is deleted, and *live* while it is present and its source is
// reachable. Some live edges are *supporting*. They form no cycle, and a block is reachable if and
// only if one of them enters it, so a count for each block decides reachability.

import { Components } from "../components/tarjan";
import { CsrGraph } from "../graph/csr-graph";
import { NONE } from "../layout";
import { IntArray, IntArrayView } from "../memory/int-array";
import { PackedRecord } from "../memory/packed-record";

// A *block record* has all that a deletion reads of a block, so that it costs one cache miss: the
// support count, the out-degree, and two slots for edges, which are 0 if unused. The edges of a block
// with a greater degree follow all block records, and its first slot has their index.
export const BLOCK_RECORD_WORDS = 4;
export const MAX_INLINE_DEGREE = 2;
const SUPPORT_COUNT_OFFSET = 0;
const DEGREE_OFFSET = 1;
const INLINE_EDGES_OFFSET = 2;

export const enum StateField {
  Edges,
  BlockCount,
  /** 1 if the original graph is irreducible. The remaining fields exist only in that case. */
  HasIrreducibleSccs,
  Sccs,
  Predecessors,
  SccMemberIndex,
  IrreducibleFlags,
  /** By SCC: 1 if an edge into one of its blocks was removed since its flags were computed. */
  IsStale,
  /** The number of edges that searches may visit beyond their base budget: see support-search.ts. */
  SearchCredit,
  Count,
}

@unmanaged
export class ReachabilityState extends PackedRecord {
  /**
   * The block records and the edges, encoded as in edge-lookup.ts. It is the first array of the
   * record, so its offset is a constant.
   */
  @inline
  get edges(): IntArray {
    return this.getArrayAt(1 + StateField.Count);
  }

  @inline
  get blockCount(): i32 {
    return this.get(StateField.BlockCount);
  }

  /** The number of supporting edges into `block`. The entry has one that cannot be deleted. */
  @inline
  getSupportCount(block: i32): i32 {
    return this.getBlockRecord(block)[SUPPORT_COUNT_OFFSET];
  }

  /** Adds `delta` to the support count of `block`, and returns the new count. */
  @inline
  addSupport(block: i32, delta: i32): i32 {
    const supportCount = this.getSupportCount(block) + delta;
    this.getBlockRecord(block)[SUPPORT_COUNT_OFFSET] = supportCount;
    return supportCount;
  }

  /** The out-degree of `block` in the original graph. */
  @inline
  getDegree(block: i32): i32 {
    return this.getBlockRecord(block)[DEGREE_OFFSET];
  }

  @inline
  getSlot(block: i32, slot: i32): i32 {
    return this.getBlockRecord(block)[INLINE_EDGES_OFFSET + slot];
  }

  @inline
  setEdges(block: i32, degree: i32, firstSlot: i32, secondSlot: i32): void {
    const record = this.getBlockRecord(block);
    record[DEGREE_OFFSET] = degree;
    record[INLINE_EDGES_OFFSET] = firstSlot;
    record[INLINE_EDGES_OFFSET + 1] = secondSlot;
  }

  /** An index into `edges`. */
  getFirstEdge(block: i32): i32 {
    return this.getDegree(block) > MAX_INLINE_DEGREE
      ? this.getSlot(block, 0)
      : BLOCK_RECORD_WORDS * block + INLINE_EDGES_OFFSET;
  }

  getEndEdge(block: i32): i32 {
    return this.getFirstEdge(block) + this.getDegree(block);
  }

  @inline
  get hasIrreducibleSccs(): bool {
    return this.get(StateField.HasIrreducibleSccs) != 0;
  }

  /** The components of the original graph's forward edges: see loops/irreducibility.ts. */
  @inline
  get sccs(): Components {
    return this.getRecord<Components>(StateField.Sccs);
  }

  /** The transpose of the original graph's forward edges. */
  @inline
  get predecessors(): CsrGraph {
    return this.getRecord<CsrGraph>(StateField.Predecessors);
  }

  /** By block: its index in `sccs.items` if it is in an irreducible SCC, and `NONE` otherwise. */
  @inline
  get sccMemberIndex(): IntArray {
    return this.getArray(StateField.SccMemberIndex);
  }

  @inline
  isInIrreducibleScc(block: i32): bool {
    return this.hasIrreducibleSccs && this.sccMemberIndex[block] != NONE;
  }

  @inline
  private getBlockRecord(block: i32): IntArrayView {
    return IntArrayView.fromRange(this.edges, BLOCK_RECORD_WORDS * block, BLOCK_RECORD_WORDS);
  }
}

export function isReachable(state: ReachabilityState, block: i32): bool {
  return state.getSupportCount(block) > 0;
}
