// In an irreducible SCC, a block without a supporting edge may still be reachable through other live
// edges. An update first tries the bounded search of support-search.ts. If that fails, it
// invalidates the blocks whose support depended on that block, and restores those still reachable.

import { popHeap, pushHeap } from "../collections/binary-heap";
import { NONE } from "../layout";
import { IntArray } from "../memory/int-array";
import { scratch } from "../memory/scratch";
import { decodeTarget, EDGE_PRESENT, EDGE_SUPPORTING, setSupporting } from "./edge-lookup";
import { isReachable, ReachabilityState } from "./state";
import { addSearchCredit, SupportSearch } from "./support-search";

/** The blocks of irreducible SCCs that have lost their last supporting edge in one deletion. */
@unmanaged
export class SccUpdateQueue {
  private state: ReachabilityState;
  /** A max-heap of `sccMemberIndex` values. Its maximum is in the topologically first SCC. */
  private heap: IntArray;
  private heapSize: i32;
  private supportSearch: SupportSearch;
  private affectedBlocks: IntArray;
  private restoredBlocks: IntArray;

  static create(state: ReachabilityState, deletionSource: i32): SccUpdateQueue {
    const queue = scratch.allocateObject<SccUpdateQueue>();
    queue.state = state;
    queue.heap = scratch.allocateArray(state.blockCount);
    queue.heapSize = 0;
    queue.supportSearch = SupportSearch.create(state, deletionSource);
    queue.affectedBlocks = scratch.allocateArray(state.blockCount);
    queue.restoredBlocks = scratch.allocateArray(state.blockCount);
    return queue;
  }

  get isEmpty(): bool {
    return this.heapSize == 0;
  }

  add(block: i32): void {
    pushHeap(this.heap, 0, this.heapSize++, this.state.sccMemberIndex[block]);
  }

  /**
   * Updates the topologically first SCC in the queue, whose predecessors must all be final. Appends
   * its newly unreachable blocks to `deadBlocks`, and returns the new `deadBlockCount`.
   */
  updateNextScc(deadBlocks: IntArray, deadBlockCount: i32): i32 {
    const state = this.state;
    const sccs = state.sccs;
    const scc = sccs.componentByBlock[sccs.items[this.heap[0]]];
    let affectedCount = 0;
    while (!this.isEmpty && this.heap[0] >= sccs.starts[scc]) {
      const block = sccs.items[popHeap(this.heap, 0, this.heapSize--)];
      if (!this.supportSearch.findSupport(block)) this.affectedBlocks[affectedCount++] = block;
    }
    affectedCount = this.invalidateSupport(scc, affectedCount);
    this.restoreSupport(scc, affectedCount);

    let updateCost = 0;
    for (let index = 0; index < affectedCount; index++) {
      const block = this.affectedBlocks[index];
      updateCost += state.getDegree(block) + state.predecessors.getOutDegree(block);
      if (!isReachable(state, block)) deadBlocks[deadBlockCount++] = block;
    }
    addSearchCredit(state, updateCost);
    return deadBlockCount;
  }

  /**
   * Clears the supporting edges within `scc` from each affected block. A target left without support
   * is affected too. Returns the new `affectedCount`.
   */
  private invalidateSupport(scc: i32, affectedCount: i32): i32 {
    const state = this.state;
    const edges = state.edges;
    const sccByBlock = state.sccs.componentByBlock;
    for (let index = 0; index < affectedCount; index++) {
      const block = this.affectedBlocks[index];
      for (
        let edge = state.getFirstEdge(block), end = state.getEndEdge(block);
        edge < end;
        edge++
      ) {
        const target = decodeTarget(edges[edge]);
        if (!(edges[edge] & EDGE_SUPPORTING) || sccByBlock[target] != scc) continue;
        edges[edge] &= ~EDGE_SUPPORTING;
        if (state.addSupport(target, -1) == 0) this.affectedBlocks[affectedCount++] = target;
      }
    }
    return affectedCount;
  }

  /** Gives support to each affected block that a supported block reaches, breadth-first. */
  private restoreSupport(scc: i32, affectedCount: i32): void {
    const state = this.state;
    const edges = state.edges;
    const sccByBlock = state.sccs.componentByBlock;
    let restoredCount = 0;
    for (let index = 0; index < affectedCount; index++) {
      const block = this.affectedBlocks[index];
      if (this.addSupportingEdges(block)) this.restoredBlocks[restoredCount++] = block;
    }
    for (let index = 0; index < restoredCount; index++) {
      const block = this.restoredBlocks[index];
      for (
        let edge = state.getFirstEdge(block), end = state.getEndEdge(block);
        edge < end;
        edge++
      ) {
        const target = decodeTarget(edges[edge]);
        if (!(edges[edge] & EDGE_PRESENT) || isReachable(state, target)) continue;
        if (sccByBlock[target] != scc) continue;
        if (this.addSupportingEdges(target)) this.restoredBlocks[restoredCount++] = target;
      }
    }
  }

  /** Makes each present edge from a supported block to `block` supporting. Returns whether one exists. */
  private addSupportingEdges(block: i32): bool {
    const state = this.state;
    const predecessors = state.predecessors;
    let previousSource = NONE;
    for (
      let edge = predecessors.getFirstEdge(block);
      edge < predecessors.getEndEdge(block);
      edge++
    ) {
      const source = predecessors.targets[edge];
      if (source != previousSource && isReachable(state, source)) {
        setSupporting(state, source, block, true);
      }
      previousSource = source;
    }
    return isReachable(state, block);
  }
}
