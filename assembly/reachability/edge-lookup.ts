// An edge is encoded as one integer: its target, followed by three flags. Each block's edges are
// sorted by that integer, so parallel edges are adjacent, with the deleted ones first. A lookup is a
// binary search, O(log degree).

import { EdgeKind, NONE } from "../layout";
import { isReachable, ReachabilityState } from "./state";

export const EDGE_SUPPORTING = 1;
export const EDGE_PRESENT = 2;
export const EDGE_HANDLER = 4;
const TARGET_SHIFT = 3;
const FLAG_MASK = (1 << TARGET_SHIFT) - 1;

/** The encoding of a deleted edge, which is the minimum among its parallel edges. */
export function encodeEdge(target: i32, kind: EdgeKind): i32 {
  return (target << TARGET_SHIFT) | (kind * EDGE_HANDLER);
}

export function decodeTarget(encodedEdge: i32): i32 {
  return encodedEdge >> TARGET_SHIFT;
}

/** The first edge of `from` whose encoding is at least `key`, or the end of its edges. */
export function findLowerBound(state: ReachabilityState, from: i32, key: i32): i32 {
  const edges = state.edges;
  let low = state.getFirstEdge(from);
  let length = state.getDegree(from);
  if (length == 0) return low;
  // The iteration count depends only on the degree, so the branch is predictable.
  for (let half = length >> 1; half > 0; half = length >> 1) {
    low += half * i32(edges[low + half - 1] < key);
    length -= half;
  }
  return low + i32(edges[low] < key);
}

/** The first present edge from `from` to `to`, or `NONE`. `kind` must not be `Either`. */
export function findPresentEdge(state: ReachabilityState, from: i32, to: i32, kind: EdgeKind): i32 {
  const key = encodeEdge(to, kind) | EDGE_PRESENT;
  const edge = inline.always(findLowerBound(state, from, key));
  const isMatch = edge < state.getEndEdge(from) && (state.edges[edge] & ~EDGE_SUPPORTING) == key;
  return isMatch ? edge : NONE;
}

export function hasPresentEdge(state: ReachabilityState, from: i32, to: i32, kind: EdgeKind): bool {
  if (kind != EdgeKind.Either) return findPresentEdge(state, from, to, kind) != NONE;
  return (
    findPresentEdge(state, from, to, EdgeKind.Successor) != NONE ||
    findPresentEdge(state, from, to, EdgeKind.Handler) != NONE
  );
}

/** Whether the original graph has such an edge. `kind` must not be `Either`. */
export function hasOriginalEdge(
  state: ReachabilityState,
  from: i32,
  to: i32,
  kind: EdgeKind,
): bool {
  const key = encodeEdge(to, kind);
  return findLowerBound(state, from, key) < findLowerBound(state, from, key + EDGE_HANDLER);
}

export function isEdgeLive(state: ReachabilityState, from: i32, to: i32, kind: EdgeKind): bool {
  return isReachable(state, from) && hasPresentEdge(state, from, to, kind);
}

/** The union of the flags of all edges from `from` to `to`. */
export function getEdgeFlags(state: ReachabilityState, from: i32, to: i32): i32 {
  const edges = state.edges;
  const end = state.getEndEdge(from);
  let flags = 0;
  let edge = findLowerBound(state, from, encodeEdge(to, EdgeKind.Successor));
  for (; edge < end && decodeTarget(edges[edge]) == to; edge++) flags |= edges[edge] & FLAG_MASK;
  return flags;
}

/** Sets whether the present edges from `from` to `to` are supporting, and updates the count of `to`. */
export function setSupporting(
  state: ReachabilityState,
  from: i32,
  to: i32,
  isSupporting: bool,
): void {
  const edges = state.edges;
  const end = state.getEndEdge(from);
  let edge = findLowerBound(state, from, encodeEdge(to, EdgeKind.Successor));
  for (; edge < end && decodeTarget(edges[edge]) == to; edge++) {
    if (!(edges[edge] & EDGE_PRESENT)) continue;
    state.addSupport(to, i32(isSupporting) - (edges[edge] & EDGE_SUPPORTING));
    edges[edge] = (edges[edge] & ~EDGE_SUPPORTING) | i32(isSupporting);
  }
}
