import {
  deduplicatePairs,
  getEdges,
  getListsByKind,
  getTargetLists,
  type ReferenceGraph,
  type EdgeKind,
} from "../reference-graph";
import { findLiveBlocks } from "./search";

/** Returns a copy of `graph` without the first matching edge, if there is one. */
export function deleteEdge(
  graph: ReferenceGraph,
  from: number,
  to: number,
  kind: EdgeKind,
): ReferenceGraph {
  const lists = getListsByKind(graph, kind);
  const first = lists[from].indexOf(to);
  const rest = lists.with(
    from,
    lists[from].filter((_, index) => index !== first),
  );
  return kind === "successor" ? { ...graph, successors: rest } : { ...graph, handlers: rest };
}

export function foldToTarget(
  graph: ReferenceGraph,
  from: number,
  keptTarget: number,
): ReferenceGraph {
  return { ...graph, successors: graph.successors.with(from, [keptTarget]) };
}

/** The distinct pairs with an edge in `before`, no live edge in `after`, and a reachable target. */
export function computeRemovedEdges(before: ReferenceGraph, after: ReferenceGraph): number[][] {
  const live = findLiveBlocks(after);
  const targets = getTargetLists(after);
  return deduplicatePairs(
    getEdges(before)
      .filter(({ from, to }) => live.has(to) && !(live.has(from) && targets[from].includes(to)))
      .map(({ from, to }) => [from, to]),
  );
}

/** The events that the callbacks must receive when one deletion turns `before` into `after`. */
export function computeExpectedRemovals(
  before: ReferenceGraph,
  after: ReferenceGraph,
): { blocks: number[]; edges: number[][] } {
  const wasLive = findLiveBlocks(before);
  const isLive = findLiveBlocks(after);
  return {
    blocks: before.successors.map((_, b) => b).filter((b) => wasLive.has(b) && !isLive.has(b)),
    edges: computeRemovedEdges(before, after).filter(([from]) => wasLive.has(from)),
  };
}
