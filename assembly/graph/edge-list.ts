import { NONE } from "../layout";
import { IntArray } from "../memory/int-array";
import { scratch } from "../memory/scratch";
import { CsrGraph } from "./csr-graph";

/**
 * The graph with an edge from `sources[i]` to `targets[i]` for each `i`. A stable counting sort, so
 * each block's edges keep their order. O(blocks + edges).
 */
export function buildGraphFromEdges(
  blockCount: i32,
  entry: i32,
  sources: IntArray,
  targets: IntArray,
): CsrGraph {
  const edgeCount = sources.length;
  const graph = CsrGraph.allocate(blockCount, edgeCount, entry, false);
  const offsets = graph.offsets;
  const sortedTargets = graph.targets;
  for (let edge = 0; edge < edgeCount; edge++) offsets[sources[edge]] += 1;
  for (let block = 0, prefixSum = 0; block <= blockCount; block++) {
    prefixSum += offsets[block];
    offsets[block] = prefixSum;
  }
  // Each offset is now the end of its block's edges. Filling in reverse decrements it to the start.
  for (let edge = edgeCount - 1; edge >= 0; edge--) {
    const source = sources[edge];
    const sortedEdge = offsets[source] - 1;
    offsets[source] = sortedEdge;
    sortedTargets[sortedEdge] = targets[edge];
  }
  return graph;
}

/** The source block of each edge. O(blocks + edges), with no branch that depends on a degree. */
export function computeEdgeSources(graph: CsrGraph): IntArray {
  const edgeCount = graph.edgeCount;
  const sourceByEdge = scratch.allocateZeroed(edgeCount + 1);
  // Of the blocks that share a first edge, all but the last have no edges.
  for (let block = 0, blockCount = graph.blockCount; block < blockCount; block++) {
    sourceByEdge[graph.getFirstEdge(block)] = block;
  }
  for (let edge = 0, source = 0; edge < edgeCount; edge++) {
    source = max(source, sourceByEdge[edge]);
    sourceByEdge[edge] = source;
  }
  return sourceByEdge.truncate(edgeCount);
}

/** The graph with every edge reversed: each block lists its predecessors, in ascending order. */
export function transposeGraph(graph: CsrGraph): CsrGraph {
  return buildGraphFromEdges(
    graph.blockCount,
    graph.entry,
    graph.targets,
    computeEdgeSources(graph),
  );
}

/**
 * Keeps the first of each set of parallel edges, and reverses the order of each block's edges.
 * `graph` must have no handlers. O(blocks + edges).
 */
export function deduplicateAndReverseEdges(graph: CsrGraph): CsrGraph {
  const targets = graph.targets;
  const lastSourceByTarget = scratch.allocateFilled(graph.blockCount, NONE);
  const result = CsrGraph.allocate(graph.blockCount, targets.length, graph.entry, false);
  const newTargets = result.targets;
  for (let block = 0, edgeCount = 0; block < graph.blockCount; block++) {
    for (let edge = graph.getFirstEdge(block), end = graph.getEndEdge(block); edge < end; edge++) {
      const target = targets[edge];
      newTargets[edgeCount] = target;
      edgeCount += i32(lastSourceByTarget[target] != block);
      lastSourceByTarget[target] = block;
    }
    result.offsets[block + 1] = edgeCount;
    newTargets.reverse(result.getFirstEdge(block), edgeCount);
  }
  return result.trim();
}
