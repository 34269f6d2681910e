import { CsrGraph } from "../graph/csr-graph";
import { NONE, RewriteField } from "../layout";
import { IntArray } from "../memory/int-array";
import { scratch } from "../memory/scratch";
import { breakCycles } from "./break-cycles";
import { keepConflictingBlocks } from "./phi-conflicts";
import { rewriteGraph, RewriteResult } from "../graph/rewrite";
import { writeMovedEdge } from "./moved-edges";

/**
 * Removes `emptyBlocks`, which have one successor each, and redirects every edge to the first
 * block that is kept. The changes are `from, kind, index, to, via` for each edge that moved.
 * Unless `allowParallelEdges`, edges with the same ends have the same `via`. O(blocks + edges).
 */
export function removeEmptyBlocks(
  graph: CsrGraph,
  emptyBlocks: IntArray,
  allowParallelEdges: bool,
): RewriteResult {
  const blockCount = graph.blockCount;
  const next = scratch.allocateFilled(blockCount, NONE);
  for (let index = 0; index < emptyBlocks.length; index++) {
    next[emptyBlocks[index]] = graph.targets[graph.getFirstEdge(emptyBlocks[index])];
  }
  breakCycles(next);
  if (!allowParallelEdges) keepConflictingBlocks(graph, next);
  const via = findLastEmptyBlocks(next);

  const isKept = scratch.allocateArray(blockCount);
  const forward = scratch.allocateArray(blockCount);
  for (let block = 0; block < blockCount; block++) {
    isKept[block] = i32(next[block] == NONE);
    forward[block] = isKept[block] ? block : next[via[block]];
  }
  const targets = scratch.allocateArray(graph.edgeCount);
  for (let edge = 0; edge < targets.length; edge++) targets[edge] = forward[graph.targets[edge]];

  const result = rewriteGraph(graph, isKept, targets, forward[graph.entry]);
  result.attach(RewriteField.Forward, scratch.copyArray(forward));
  const moves = scratch.allocateArray(5 * graph.edgeCount);
  let movesLength = 0;
  for (let block = 0; block < blockCount; block++) {
    if (!isKept[block]) continue;
    for (let edge = graph.getFirstEdge(block), end = graph.getEndEdge(block); edge < end; edge++) {
      const oldTarget = graph.targets[edge];
      if (isKept[oldTarget]) continue;
      movesLength = writeMovedEdge(graph, block, edge, targets[edge], moves, movesLength);
      moves[movesLength++] = via[oldTarget];
    }
  }
  result.attach(RewriteField.Changes, moves.truncate(movesLength));
  return result;
}

/** For each block with a `next`, the last such block on its path. */
function findLastEmptyBlocks(next: IntArray): IntArray {
  const last = scratch.allocateFilled(next.length, NONE);
  for (let start = 0; start < next.length; start++) {
    if (next[start] == NONE) continue;
    let end = start;
    while (last[end] == NONE && next[next[end]] != NONE) end = next[end];
    if (last[end] == NONE) last[end] = end;
    for (let block = start; block != end; block = next[block]) last[block] = last[end];
  }
  return last;
}
