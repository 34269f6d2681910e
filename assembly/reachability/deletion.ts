// A deletion costs O(log degree), plus the edges of the blocks that become unreachable. If it removes
// the last supporting edge of a block in an irreducible SCC, it may also cost the edges of that SCC.

import { DeletionField, EdgeKind, NONE } from "../layout";
import { IntArray } from "../memory/int-array";
import { PackedRecord } from "../memory/packed-record";
import { scratch } from "../memory/scratch";
import {
  decodeTarget,
  EDGE_HANDLER,
  EDGE_PRESENT,
  EDGE_SUPPORTING,
  encodeEdge,
  findLowerBound,
  findPresentEdge,
  hasOriginalEdge,
} from "./edge-lookup";
import { markFlagsStale } from "./irreducible-flags";
import { collectRemovedEdges } from "./removed-edges";
import { SccUpdateQueue } from "./scc-update";
import { isReachable, MAX_INLINE_DEGREE, ReachabilityState } from "./state";

/** The effect of one deletion: see `DeletionField`. */
@unmanaged
export class DeletionResult extends PackedRecord {}

/**
 * Deletes one live edge from `from` to `to`, if there is one. Returns null if the original graph has
 * no such edge.
 */
export function killEdge(
  state: ReachabilityState,
  from: i32,
  to: i32,
  kind: EdgeKind,
  shouldReportEdges: bool,
): DeletionResult | null {
  const edge = inline.always(findPresentEdge(state, from, to, kind));
  if (edge == NONE && !hasOriginalEdge(state, from, to, kind)) return null;
  const edgesToDelete = scratch.allocateArray(1);
  edgesToDelete[0] = edge;
  edgesToDelete.truncate(i32(edge != NONE) & i32(isReachable(state, from)));
  return deleteEdges(state, from, edgesToDelete, shouldReportEdges);
}

/**
 * Deletes every successor edge of `from` except one to `keep`. Returns null if the original graph has
 * no such edge, or if `from` is reachable and that edge was deleted.
 */
export function foldBranch(
  state: ReachabilityState,
  from: i32,
  keep: i32,
  shouldReportEdges: bool,
): DeletionResult | null {
  if (!isReachable(state, from)) {
    return killEdge(state, from, keep, EdgeKind.Successor, shouldReportEdges);
  }
  if (findPresentEdge(state, from, keep, EdgeKind.Successor) == NONE) return null;

  // Keeping the last of the parallel edges preserves the sort order.
  const keptEdge = findLowerBound(state, from, encodeEdge(keep, EdgeKind.Handler)) - 1;
  const edgesToDelete = scratch.allocateArray(state.getDegree(from));
  let edgeCount = 0;
  for (let edge = state.getFirstEdge(from), end = state.getEndEdge(from); edge < end; edge++) {
    const isPresentSuccessor = (state.edges[edge] & (EDGE_HANDLER | EDGE_PRESENT)) == EDGE_PRESENT;
    edgesToDelete[edgeCount] = edge;
    edgeCount += i32(edge != keptEdge) & i32(isPresentSuccessor);
  }
  return deleteEdges(state, from, edgesToDelete.truncate(edgeCount), shouldReportEdges);
}

/** Deletes `edgesToDelete`, which are live edges of `from` in ascending order. */
function deleteEdges(
  state: ReachabilityState,
  from: i32,
  edgesToDelete: IntArray,
  shouldReportEdges: bool,
): DeletionResult {
  // Allocate first, so that running out of memory cannot leave the state partly updated.
  const sccUpdates: SccUpdateQueue | null = state.hasIrreducibleSccs
    ? SccUpdateQueue.create(state, from)
    : null;
  const result = scratch.allocateRecord<DeletionResult>(DeletionField.Count);
  const deadBlocks = result.attach(
    DeletionField.DeadBlocks,
    scratch.allocateArray(state.blockCount),
  );
  if (shouldReportEdges) {
    result.attach(DeletionField.RemovedEdges, scratch.allocateArray(2 * state.edges.length));
  }

  const unsupportedCount = inline.always(markEdgesDeleted(state, edgesToDelete, deadBlocks));
  deadBlocks.truncate(
    inline.always(propagateUnreachability(state, sccUpdates, deadBlocks, unsupportedCount)),
  );

  if (sccUpdates) markFlagsStale(state, edgesToDelete, deadBlocks);
  if (shouldReportEdges) {
    const pairs = result.getArray(DeletionField.RemovedEdges);
    collectRemovedEdges(state, from, edgesToDelete, deadBlocks, pairs);
  }
  return result;
}

/** Writes the targets that lose their last supporting edge to `worklist`, and returns their count. */
function markEdgesDeleted(
  state: ReachabilityState,
  edgesToDelete: IntArray,
  worklist: IntArray,
): i32 {
  const edges = state.edges;
  let worklistEnd = 0;
  for (let index = 0; index < edgesToDelete.length; index++) {
    const encodedEdge = edges[edgesToDelete[index]];
    edges[edgesToDelete[index]] = encodedEdge & ~(EDGE_PRESENT | EDGE_SUPPORTING);
    worklistEnd = releaseSupport(state, encodedEdge, worklist, worklistEnd);
  }
  return worklistEnd;
}

/**
 * Extends `worklist` from its first `worklistEnd` unsupported blocks to all blocks that have become
 * unreachable, and returns their count.
 *
 * A block of an irreducible SCC moves to `sccUpdates`, which runs when `worklist` is exhausted: all
 * blocks earlier in topological order are then final. It appends the block again if it is unreachable.
 */
function propagateUnreachability(
  state: ReachabilityState,
  sccUpdates: SccUpdateQueue | null,
  worklist: IntArray,
  worklistEnd: i32,
): i32 {
  let worklistHead = 0;
  // The blocks before this index are known to be unreachable.
  let confirmedEnd = 0;
  while (true) {
    while (worklistHead < worklistEnd) {
      const block = worklist[worklistHead];
      if (sccUpdates && worklistHead >= confirmedEnd && state.sccMemberIndex[block] != NONE) {
        sccUpdates.add(block);
        worklist[worklistHead] = worklist[--worklistEnd];
        continue;
      }
      worklistHead++;
      worklistEnd = inline.always(releaseOutgoingSupport(state, block, worklist, worklistEnd));
    }
    if (!sccUpdates || sccUpdates.isEmpty) return worklistEnd;
    confirmedEnd = worklistEnd = sccUpdates.updateNextScc(worklist, worklistEnd);
  }
}

/** `releaseSupport` for each edge of `block`. */
function releaseOutgoingSupport(
  state: ReachabilityState,
  block: i32,
  worklist: IntArray,
  worklistEnd: i32,
): i32 {
  if (state.getDegree(block) <= MAX_INLINE_DEGREE) {
    // An unused slot is 0, which is not a supporting edge.
    const firstEdge = state.getSlot(block, 0);
    const secondEdge = state.getSlot(block, 1);
    worklistEnd = releaseSupport(state, firstEdge, worklist, worklistEnd);
    return secondEdge == 0 ? worklistEnd : releaseSupport(state, secondEdge, worklist, worklistEnd);
  }
  for (let edge = state.getFirstEdge(block), end = state.getEndEdge(block); edge < end; edge++) {
    worklistEnd = releaseSupport(state, state.edges[edge], worklist, worklistEnd);
  }
  return worklistEnd;
}

/**
 * If the edge is supporting, decrements the support count of its target, and at zero appends the
 * target to `worklist`. Returns the new `worklistEnd`.
 */
function releaseSupport(
  state: ReachabilityState,
  encodedEdge: i32,
  worklist: IntArray,
  worklistEnd: i32,
): i32 {
  const target = decodeTarget(encodedEdge);
  const isSupporting = encodedEdge & EDGE_SUPPORTING;
  // Written unconditionally to avoid a branch. The entry is never appended, so the index is in bounds.
  worklist[worklistEnd] = target;
  return worklistEnd + (isSupporting & i32(state.addSupport(target, -isSupporting) == 0));
}
