// A quick proof that a deletion has not changed a block's immediate dominator. It matters in state
// machines and generated lexers, where hundreds of siblings form one cycle and are all candidates.

import { NONE } from "../layout";
import { climbToLevel } from "./ancestors";
import { BlockSet } from "./block-set";
import { hasEdge } from "./edge-index";
import { EditableGraph } from "./editable-graph";

/** The work allowed for the two searches together. */
const SEARCH_ALLOWANCE = 8192;

/**
 * Whether a bounded, greedy search finds two paths from the parent of `block` to it that pass
 * through the subtrees of different siblings. `block` has no edge from its parent.
 */
export function hasDisjointPaths(graph: EditableGraph, block: i32): bool {
  const minBudget = max(graph.budget - SEARCH_ALLOWANCE, 0);
  const visited = BlockSet.fromBlock(graph, block);
  const pathStart = findPathStart(graph, visited, minBudget);
  if (pathStart == NONE) return false;

  // The second search avoids the first path, and no other block.
  visited.count = 0;
  for (let sibling = pathStart; sibling != block; sibling = graph.getBlock(sibling).label) {
    visited.add(sibling);
  }
  visited.add(block);
  return findPathStart(graph, visited, minBudget) != NONE;
}

/**
 * Searches breadth-first and backwards from the last block in `visited`, for a sibling that has an
 * edge from their parent. Each sibling's `label` is the next on its path. Returns `NONE` if there
 * is none, or on passing `minBudget`.
 */
function findPathStart(graph: EditableGraph, visited: BlockSet, minBudget: i32): i32 {
  const parent = graph.getIdom(visited[0]);
  const level = graph.getLevel(parent);
  for (let index = visited.count - 1; index < visited.count; index++) {
    const block = visited[index];
    for (
      let edge = graph.getFirstIncoming(block);
      graph.isLive(edge);
      edge = graph.getNextIncoming(edge)
    ) {
      graph.charge(2);
      if (graph.budget < minBudget) return NONE;
      const sibling = climbToLevel(graph, graph.getEdge(edge).source, level);
      if (!visited.add(sibling)) continue;
      graph.getBlock(sibling).label = block;
      if (hasEdge(graph, parent, sibling)) return sibling;
    }
  }
  return NONE;
}
