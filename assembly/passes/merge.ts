import { JaggedArray } from "../collections/jagged-array";
import { CsrGraph } from "../graph/csr-graph";
import { rewriteGraph, RewriteResult } from "../graph/rewrite";
import { JaggedField, NONE, RewriteField } from "../layout";
import { IntArray } from "../memory/int-array";
import { scratch } from "../memory/scratch";
import { breakCycles } from "./break-cycles";

/**
 * A pair `from, to` for each edge where `to` is the only successor of `from`, has no other incoming
 * edge, and has the same handlers. O(blocks + edges).
 */
export function collectMergeCandidates(graph: CsrGraph): IntArray {
  const targets = graph.targets;
  const inDegree = scratch.allocateZeroed(graph.blockCount);
  inDegree[graph.entry] = 1;
  for (let edge = 0; edge < targets.length; edge++) inDegree[targets[edge]] += 1;

  const pairs = scratch.allocateArray(2 * graph.blockCount);
  let pairsLength = 0;
  for (let from = 0; from < graph.blockCount; from++) {
    if (graph.getSuccessorCount(from) != 1) continue;
    const to = targets[graph.getFirstEdge(from)];
    if (to == from || inDegree[to] != 1 || !haveSameHandlers(graph, from, to)) continue;
    pairs[pairsLength++] = from;
    pairs[pairsLength++] = to;
  }
  return pairs.truncate(pairsLength);
}

function haveSameHandlers(graph: CsrGraph, a: i32, b: i32): bool {
  const firstHandlerA = graph.getFirstHandler(a);
  const firstHandlerB = graph.getFirstHandler(b);
  const handlerCount = graph.getEndEdge(a) - firstHandlerA;
  if (handlerCount != graph.getEndEdge(b) - firstHandlerB) return false;
  for (let index = 0; index < handlerCount; index++) {
    if (graph.targets[firstHandlerA + index] != graph.targets[firstHandlerB + index]) return false;
  }
  return true;
}

/**
 * Merges `pairs`, a subset of the candidates. Each chain becomes its first block, with the
 * edges of its last. The changes are the chains, as a `JaggedArray`. O(blocks + edges).
 */
export function mergeBlocks(graph: CsrGraph, pairs: IntArray): RewriteResult {
  const blockCount = graph.blockCount;
  const previous = scratch.allocateFilled(blockCount, NONE);
  for (let index = 0; index < pairs.length; index += 2) previous[pairs[index + 1]] = pairs[index];
  // Unreachable blocks can form a cycle, which has no first block until it is broken.
  breakCycles(previous);
  const next = scratch.allocateFilled(blockCount, NONE);
  const isFirst = scratch.allocateArray(blockCount);
  for (let block = 0; block < blockCount; block++) {
    isFirst[block] = i32(previous[block] == NONE);
    if (!isFirst[block]) next[previous[block]] = block;
  }

  const lastByFirst = scratch.allocateArray(blockCount);
  const items = scratch.allocateArray(blockCount);
  const starts = scratch.allocateZeroed(blockCount + 1);
  let chainCount = 0;
  let itemCount = 0;
  for (let first = 0; first < blockCount; first++) {
    lastByFirst[first] = first;
    if (!isFirst[first] || next[first] == NONE) continue;
    for (let block = first; block != NONE; block = next[block]) items[itemCount++] = block;
    lastByFirst[first] = items[itemCount - 1];
    starts[++chainCount] = itemCount;
  }

  const result = rewriteGraph(graph, isFirst, graph.targets, graph.entry, lastByFirst);
  const chains = scratch.allocateRecord<JaggedArray>(JaggedField.Count);
  chains.attach(JaggedField.Items, scratch.copyArray(items.truncate(itemCount)));
  chains.attach(JaggedField.Starts, scratch.copyArray(starts.truncate(chainCount + 1)));
  result.attach(RewriteField.Changes, chains);
  return result;
}
