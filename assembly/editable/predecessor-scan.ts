// The nearest common ancestor of a block's predecessors, without scanning all of a wide join's.

import { hashIndex } from "../collections/hash";
import { NONE } from "../layout";
import { relinkIncoming } from "./adjacency";
import { dominates, findNearestCommonAncestor } from "./ancestors";
import { hasEdge } from "./edge-index";
import { EditableGraph } from "./editable-graph";

const MAX_SHORT_SCAN_COUNT = 8;

/** The other child of the block's parent if that has exactly two, and otherwise `NONE`. */
export function findOnlySibling(graph: EditableGraph, block: i32): i32 {
  const first = graph.getFirstChild(graph.getIdom(block));
  const second = graph.getNextSibling(first);
  if (second == NONE || graph.getNextSibling(second) != NONE) return NONE;
  return first == block ? second : first;
}

/**
 * The nearest common ancestor of the reachable predecessors that `block` does not dominate, or
 * `NONE` if there are none. `block` has no edge from its parent. If the tree becomes stale, the
 * result is that parent.
 */
export function findAncestorOfPredecessors(graph: EditableGraph, block: i32): i32 {
  if (!graph.isLive(graph.getFirstIncoming(block))) return NONE;
  // The scan stops at the highest possible result, so that it is short at most wide joins.
  let highest = findOnlySibling(graph, block);
  if (highest == NONE) highest = graph.getIdom(block);
  else if (hasEdge(graph, highest, block)) return highest;

  let ancestor = NONE;
  let scanCount = 0;
  for (
    let edge = graph.getFirstIncoming(block);
    graph.isLive(edge);
    edge = graph.getNextIncoming(edge)
  ) {
    graph.charge(4);
    if (graph.isStale) return graph.getIdom(block);
    const joined = joinWithSource(graph, ancestor, edge);
    if (joined == highest) {
      if (scanCount > MAX_SHORT_SCAN_COUNT)
        promoteWitness(graph, ancestor, highest, edge, scanCount);
      return highest;
    }
    ancestor = joined;
    scanCount++;
  }
  return ancestor;
}

/** The nearest common ancestor of `ancestor`, which may be `NONE`, and the source of a forward `edge`. */
function joinWithSource(graph: EditableGraph, ancestor: i32, edge: i32): i32 {
  const source = graph.getEdge(edge).source;
  if (dominates(graph, graph.getEdge(edge).target, source)) return ancestor;
  return ancestor == NONE ? source : findNearestCommonAncestor(graph, ancestor, source);
}

/**
 * A *witness* is an edge that ends a scan by taking `ancestor` to `highest`. Moves one to the front
 * of its list, so that the next scan is short. It is a pseudorandom one among `edgeCount` edges from
 * `witness` on, so that deletions in any fixed order seldom hit it.
 */
function promoteWitness(
  graph: EditableGraph,
  ancestor: i32,
  highest: i32,
  witness: i32,
  edgeCount: i32,
): void {
  graph.charge(4 * edgeCount);
  for (
    let edge = witness;
    edgeCount-- > 0 && graph.isLive(edge);
    edge = graph.getNextIncoming(edge)
  ) {
    if (hashIndex(edge) > hashIndex(witness) && joinWithSource(graph, ancestor, edge) == highest)
      witness = edge;
  }
  relinkIncoming(graph, witness);
}
