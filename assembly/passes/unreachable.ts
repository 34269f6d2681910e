import { CsrGraph } from "../graph/csr-graph";
import { rewriteGraph, RewriteResult } from "../graph/rewrite";
import { NONE, RewriteField } from "../layout";
import { IntArray } from "../memory/int-array";
import { scratch } from "../memory/scratch";
import { computeReachableFlags } from "../traversal/breadth-first";

export function removeUnreachable(graph: CsrGraph): RewriteResult {
  return removeDeadBlocks(graph, computeReachableFlags(graph, true), graph.targets);
}

/**
 * Keeps the live blocks, and their edges that are not `NONE` in `targets`. The changes are a pair
 * `from, to` for each live block `to` that has lost the predecessor `from`. O(blocks + edges).
 */
export function removeDeadBlocks(
  graph: CsrGraph,
  isLive: IntArray,
  targets: IntArray,
): RewriteResult {
  // The last block that kept an edge to the target, or whose edge to it has been reported.
  const lastSourceByTarget = scratch.allocateFilled(graph.blockCount, NONE);
  const result = rewriteGraph(graph, isLive, targets, graph.entry);
  const pairs = scratch.allocateArray(2 * (graph.edgeCount - result.graph.edgeCount));
  let pairsLength = 0;
  for (let block = 0; block < graph.blockCount; block++) {
    const firstEdge = graph.getFirstEdge(block);
    const end = graph.getEndEdge(block);
    let keptCount = 0;
    for (let edge = firstEdge; isLive[block] && edge < end; edge++) {
      if (targets[edge] == NONE) continue;
      lastSourceByTarget[targets[edge]] = block;
      keptCount++;
    }
    if (keptCount == end - firstEdge) continue;
    for (let edge = firstEdge; edge < end; edge++) {
      const target = graph.targets[edge];
      if (!isLive[target] || lastSourceByTarget[target] == block) continue;
      lastSourceByTarget[target] = block;
      pairs[pairsLength++] = block;
      pairs[pairsLength++] = target;
    }
  }
  result.attach(RewriteField.Changes, pairs.truncate(pairsLength));
  return result;
}
