// A bounded search for a new supporting path to a block of an irreducible SCC. Where it succeeds,
// the blocks whose support depends on that block are not visited at all.

import { NONE } from "../layout";
import { IntArray } from "../memory/int-array";
import { scratch } from "../memory/scratch";
import { EDGE_PRESENT, EDGE_SUPPORTING, getEdgeFlags, setSupporting } from "./edge-lookup";
import { isReachable, ReachabilityState, StateField } from "./state";

/** The number of edges that a search may visit without spending `StateField.SearchCredit`. */
const BASE_BUDGET = 16;
const MAX_CREDIT = 1 << 30;

/**
 * Adds half the cost of a full update to the budget of later searches. All searches together then
 * cost at most half as much as the updates, plus `BASE_BUDGET` each.
 */
export function addSearchCredit(state: ReachabilityState, updateCost: i32): void {
  const credit = state.get(StateField.SearchCredit) + (updateCost >> 1);
  state.set(StateField.SearchCredit, min(credit, MAX_CREDIT));
}

@unmanaged
export class SupportSearch {
  private state: ReachabilityState;
  /** The source of the deleted edges. Its support depends on no block that has lost support. */
  private deletionSource: i32;
  private queue: IntArray;
  private queueEnd: i32;
  /** With `queue`, a sparse set (Briggs and Torczon, 1993), so it needs no initialization. */
  private queueIndexByBlock: IntArray;
  /** By visited block: its successor on the path to the unsupported block. */
  private nextOnPath: IntArray;

  static create(state: ReachabilityState, deletionSource: i32): SupportSearch {
    const search = scratch.allocateObject<SupportSearch>();
    search.state = state;
    search.deletionSource = deletionSource;
    search.queue = scratch.allocateArray(state.blockCount);
    search.queueIndexByBlock = scratch.allocateArray(state.blockCount);
    search.nextOnPath = scratch.allocateArray(state.blockCount);
    return search;
  }

  /**
   * Searches backwards from the unsupported `block`, breadth-first, for a block that is known to be
   * reachable. The first step follows any present edge, and later steps only supporting edges. On
   * success, gives support to `block` and returns true. The predecessors of its SCC must be final.
   */
  findSupport(block: i32): bool {
    const state = this.state;
    const credit = state.get(StateField.SearchCredit);
    let budget = BASE_BUDGET + credit;
    let pathStart = NONE;
    this.queueEnd = 0;
    this.enqueue(block, NONE);
    for (let queueHead = 0; queueHead < this.queueEnd && pathStart == NONE; queueHead++) {
      const target = this.queue[queueHead];
      const inDegree = state.predecessors.getOutDegree(target);
      if (inDegree > budget) continue;
      budget -= inDegree;
      pathStart = this.visitPredecessors(target, target == block ? EDGE_PRESENT : EDGE_SUPPORTING);
    }
    state.set(StateField.SearchCredit, min(credit, budget));
    if (pathStart == NONE) return false;

    for (let source = pathStart; source != block; source = this.nextOnPath[source]) {
      this.setOnlySupport(source, this.nextOnPath[source]);
    }
    return true;
  }

  /**
   * Enqueues the sources of the edges into `target` that have `requiredFlag`. Returns the first that
   * is `deletionSource` or outside the SCC, or else `NONE`.
   */
  private visitPredecessors(target: i32, requiredFlag: i32): i32 {
    const state = this.state;
    const predecessors = state.predecessors;
    const sccByBlock = state.sccs.componentByBlock;
    let previousSource = NONE;
    for (
      let edge = predecessors.getFirstEdge(target);
      edge < predecessors.getEndEdge(target);
      edge++
    ) {
      const source = predecessors.targets[edge];
      if (source == previousSource || this.isVisited(source) || !isReachable(state, source))
        continue;
      previousSource = source;
      if (!(getEdgeFlags(state, source, target) & requiredFlag)) continue;
      this.enqueue(source, target);
      if (source == this.deletionSource || sccByBlock[source] != sccByBlock[target]) return source;
    }
    return NONE;
  }

  /**
   * Makes `source` the only block within the SCC that supports `target`. Other support could come from
   * the end of the path, and would form a cycle with it.
   */
  private setOnlySupport(source: i32, target: i32): void {
    const state = this.state;
    const predecessors = state.predecessors;
    const sccByBlock = state.sccs.componentByBlock;
    let previous = NONE;
    for (
      let edge = predecessors.getFirstEdge(target);
      edge < predecessors.getEndEdge(target);
      edge++
    ) {
      const predecessor = predecessors.targets[edge];
      if (predecessor == previous || sccByBlock[predecessor] != sccByBlock[target]) continue;
      previous = predecessor;
      setSupporting(state, predecessor, target, predecessor == source);
    }
  }

  @inline
  private enqueue(block: i32, nextOnPath: i32): void {
    this.nextOnPath[block] = nextOnPath;
    this.queueIndexByBlock[block] = this.queueEnd;
    this.queue[this.queueEnd++] = block;
  }

  @inline
  private isVisited(block: i32): bool {
    const queueIndex = this.queueIndexByBlock[block];
    return <u32>queueIndex < <u32>this.queueEnd && this.queue[queueIndex] == block;
  }
}
