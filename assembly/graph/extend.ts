import { IntArray } from "../memory/int-array";
import { CsrGraph } from "./csr-graph";

/**
 * A copy of `graph` with `newBlockCount` further blocks, each of which has `degree` successors: the
 * next ones in `newTargets`. O(blocks + edges).
 */
export function appendBlocks(
  graph: CsrGraph,
  newBlockCount: i32,
  degree: i32,
  newTargets: IntArray,
  entry: i32,
): CsrGraph {
  const oldBlockCount = graph.blockCount;
  const oldEdgeCount = graph.edgeCount;
  const blockCount = oldBlockCount + newBlockCount;
  const hasHandlers = graph.hasHandlers;
  const result = CsrGraph.allocate(
    blockCount,
    oldEdgeCount + newTargets.length,
    entry,
    hasHandlers,
  );
  const offsets = result.offsets;
  for (let block = 0; block < blockCount; block++) {
    const isOld = block < oldBlockCount;
    offsets[block + 1] = isOld ? graph.getEndEdge(block) : offsets[block] + degree;
    if (!hasHandlers) continue;
    result.firstHandlers[block] = isOld ? graph.firstHandlers[block] : offsets[block + 1];
  }
  const targets = result.targets;
  for (let edge = 0; edge < targets.length; edge++) {
    targets[edge] = edge < oldEdgeCount ? graph.targets[edge] : newTargets[edge - oldEdgeCount];
  }
  return result;
}

/** A copy of `graph` whose entry is a new last block with an edge to each of `entries`. */
export function addVirtualEntry(graph: CsrGraph, entries: IntArray): CsrGraph {
  return appendBlocks(graph, 1, entries.length, entries, graph.blockCount);
}
