import { EdgeKind } from "../layout";
import { IntArray } from "../memory/int-array";
import { decodeTarget, EDGE_PRESENT, hasPresentEdge } from "./edge-lookup";
import { isReachable, ReachabilityState } from "./state";

/**
 * After `deletedEdges` of `from` were deleted and `deadBlocks` became unreachable, writes to `pairs`
 * each `predecessor, block` where a reachable block has lost that predecessor. Truncates `pairs`.
 */
export function collectRemovedEdges(
  state: ReachabilityState,
  from: i32,
  deletedEdges: IntArray,
  deadBlocks: IntArray,
  pairs: IntArray,
): void {
  const edges = state.edges;
  let length = 0;
  for (let index = 0; index < deletedEdges.length; index++) {
    const to = decodeTarget(edges[deletedEdges[index]]);
    if (hasPresentEdge(state, from, to, EdgeKind.Either)) continue;
    length = appendPair(state, pairs, length, from, to);
  }
  for (let index = 0; index < deadBlocks.length; index++) {
    const block = deadBlocks[index];
    for (let edge = state.getFirstEdge(block), end = state.getEndEdge(block); edge < end; edge++) {
      if (!(edges[edge] & EDGE_PRESENT)) continue;
      length = appendPair(state, pairs, length, block, decodeTarget(edges[edge]));
    }
  }
  pairs.truncate(length);
}

/** Appends `from, to` unless it is a duplicate or `to` is unreachable. Returns the new `length`. */
function appendPair(
  state: ReachabilityState,
  pairs: IntArray,
  length: i32,
  from: i32,
  to: i32,
): i32 {
  // Parallel edges are adjacent, so only the last pair can be equal.
  const isDuplicate = length > 0 && pairs[length - 2] == from && pairs[length - 1] == to;
  if (isDuplicate || !isReachable(state, to)) return length;
  pairs[length] = from;
  pairs[length + 1] = to;
  return length + 2;
}
