import { formatValue } from "../validation/errors";
import type { Adjacency, EdgeKind } from "./edge-kind";

/** An edge as an error message names it. @internal */
export function formatEdge(from: unknown, to: unknown, kind: EdgeKind): string {
  return `${kind} edge from block ${formatValue(from)} to ${formatValue(to)}`;
}

/** The error for an edge that `graph` lacks. It mentions an edge of the other kind. @internal */
export function createAbsentEdgeError<Block>(
  graph: Adjacency<Block>,
  from: Block,
  to: Block,
  kind: EdgeKind,
): RangeError {
  const otherKind = kind === "successor" ? "handler" : "successor";
  const otherTargets = kind === "successor" ? graph.handlers(from) : graph.successors(from);
  const hint = otherTargets.includes(to) ? ` There is a ${otherKind} edge between them.` : "";
  return new RangeError(`The graph has no ${formatEdge(from, to, kind)}.${hint}`);
}
