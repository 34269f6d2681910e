import { sortRange } from "../collections/binary-heap";
import { EdgeKind, EditableField, NONE } from "../layout";
import { IntArray } from "../memory/int-array";
import { scratch } from "../memory/scratch";
import { dominates, findNearestCommonAncestor } from "./ancestors";
import { EditableGraph } from "./editable-graph";
import { rebuildTree } from "./insertion";

/** The work that tree updates may do between two queries, for each block and each edge. */
const BUDGET_PER_ELEMENT = 4;
/** The work that they may do besides, since a rebuild has a fixed cost too. */
const BASE_BUDGET = 256;

/** Rebuilds the tree if it is stale, and renews the budget. Every query of the tree starts here. */
export function ensureTree(graph: EditableGraph): void {
  if (graph.isStale) rebuildTree(graph);
  renewBudget(graph);
}

export function renewBudget(graph: EditableGraph): void {
  const size = graph.indexCount + graph.edgeCount;
  const budget = BASE_BUDGET + BUDGET_PER_ELEMENT * size;
  graph.set(EditableField.UpdateBudget, budget);
  graph.set(EditableField.RenewalThreshold, budget >> 1);
}

/** The immediate dominator; `NONE` for the entry, and `UNREACHED` for an unreachable block. */
export function queryIdom(graph: EditableGraph, block: i32): i32 {
  ensureTree(graph);
  return graph.getIdom(block);
}

/** False if either block is unreachable. */
export function queryDominance(graph: EditableGraph, dominator: i32, block: i32): bool {
  inline.always(ensureTree(graph));
  return areReachable(graph, dominator, block) && inline.always(dominates(graph, dominator, block));
}

/** `NONE` if either block is unreachable. */
export function queryCommonDominator(graph: EditableGraph, a: i32, b: i32): i32 {
  ensureTree(graph);
  return areReachable(graph, a, b) ? findNearestCommonAncestor(graph, a, b) : NONE;
}

/** The targets of the block's edges of `kind`, in order. */
export function collectEdgeTargets(graph: EditableGraph, block: i32, kind: EdgeKind): IntArray {
  const targets = scratch.allocateArray(graph.edgeCount);
  let count = 0;
  for (let edge = graph.getFirstOutgoing(block); edge != NONE; edge = graph.getNextOutgoing(edge)) {
    if (graph.getEdge(edge).kind == kind) targets[count++] = graph.getEdge(edge).target;
  }
  return targets.truncate(count);
}

/** The source of each edge into the block, in ascending order. */
export function collectEdgeSources(graph: EditableGraph, block: i32): IntArray {
  const sources = scratch.allocateArray(graph.edgeCount);
  let count = 0;
  for (let edge = graph.getFirstIncoming(block); edge != NONE; edge = graph.getNextIncoming(edge)) {
    sources[count++] = graph.getEdge(edge).source;
  }
  sortRange(sources, 0, count);
  return sources.truncate(count);
}

function areReachable(graph: EditableGraph, a: i32, b: i32): bool {
  return graph.getBlock(a).isReachable && graph.getBlock(b).isReachable;
}
