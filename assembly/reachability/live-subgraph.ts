import { CsrGraph } from "../graph/csr-graph";
import { RewriteResult } from "../graph/rewrite";
import { EdgeKind, NONE } from "../layout";
import { scratch } from "../memory/scratch";
import { removeDeadBlocks } from "../passes/unreachable";
import { EDGE_PRESENT, EDGE_SUPPORTING, findPresentEdge } from "./edge-lookup";
import { cloneReachabilityState } from "./initialize";
import { isReachable, ReachabilityState } from "./state";

/** The reachable blocks and live edges of `graph`, the original of `state`. O(edges × log degree). */
export function buildLiveSubgraph(graph: CsrGraph, state: ReachabilityState): RewriteResult {
  const isLive = scratch.allocateArray(graph.blockCount);
  const targets = scratch.copyArray(graph.targets);
  // The state's edges are in another order. Each edge of `graph` consumes a matching present edge in
  // a copy of the state, in reverse order, so that the first of parallel edges count as deleted.
  const unmatched = cloneReachabilityState(state);
  for (let block = 0; block < isLive.length; block++) {
    isLive[block] = i32(isReachable(state, block));
    if (!isLive[block] || hasAllEdges(state, block)) continue;
    for (let edge = graph.getEndEdge(block) - 1; edge >= graph.getFirstEdge(block); edge--) {
      const kind = edge < graph.getFirstHandler(block) ? EdgeKind.Successor : EdgeKind.Handler;
      const match = findPresentEdge(unmatched, block, targets[edge], kind);
      if (match == NONE) targets[edge] = NONE;
      else unmatched.edges[match] &= ~(EDGE_PRESENT | EDGE_SUPPORTING);
    }
  }
  return removeDeadBlocks(graph, isLive, targets);
}

function hasAllEdges(state: ReachabilityState, block: i32): bool {
  let commonFlags = EDGE_PRESENT;
  for (let edge = state.getFirstEdge(block), end = state.getEndEdge(block); edge < end; edge++) {
    commonFlags &= state.edges[edge];
  }
  return commonFlags != 0;
}
