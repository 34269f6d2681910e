import { CsrGraph } from "../graph/csr-graph";
import { IntArray } from "../memory/int-array";
import { scratch } from "../memory/scratch";

/**
 * Returns the blocks reachable from the entry, in breadth-first order, and sets each to 1 in
 * `visited`, which must be all 0. O(blocks + edges).
 */
export function traverseBreadthFirst(
  graph: CsrGraph,
  visited: IntArray,
  followsHandlers: bool,
): IntArray {
  const targets = graph.targets;
  // `order` is also the queue. Every target is written to it but only an unvisited one is counted,
  // which avoids an unpredictable branch and needs one extra element.
  const order = scratch.allocateArray(graph.blockCount + 1);
  let visitedCount = 0;
  order[visitedCount++] = graph.entry;
  visited[graph.entry] = 1;

  for (let queueHead = 0; queueHead < visitedCount; queueHead++) {
    const block = order[queueHead];
    const end = followsHandlers ? graph.getEndEdge(block) : graph.getFirstHandler(block);
    for (let edge = graph.getFirstEdge(block); edge < end; edge++) {
      const target = targets[edge];
      order[visitedCount] = target;
      visitedCount += 1 - visited[target];
      visited[target] = 1;
    }
  }
  return order.truncate(visitedCount);
}

/** By block: 1 if it is reachable from the entry, and 0 otherwise. */
export function computeReachableFlags(graph: CsrGraph, followsHandlers: bool): IntArray {
  const visited = scratch.allocateZeroed(graph.blockCount);
  traverseBreadthFirst(graph, visited, followsHandlers);
  return visited;
}
