// Transformations after which the ordinary kernels reproduce the results of other packages. Each
// costs O(blocks + edges), and requires a graph without handlers.

import { filterBlocksByFlag } from "../collections/filter";
import { CsrGraph } from "../graph/csr-graph";
import { computeEdgeSources } from "../graph/edge-list";
import { retargetEdges } from "../graph/rewrite";
import { NONE } from "../layout";
import { IntArray } from "../memory/int-array";
import { scratch } from "../memory/scratch";
import { searchAllBlocks } from "../traversal/depth-first";

/** The blocks without predecessors, in ascending order. */
export function collectSourceBlocks(graph: CsrGraph): IntArray {
  const targets = graph.targets;
  const isTarget = scratch.allocateZeroed(graph.blockCount);
  for (let edge = 0; edge < targets.length; edge++) isTarget[targets[edge]] = 1;
  return filterBlocksByFlag(isTarget, 0);
}

/**
 * Orients an undirected graph, which lists each edge at both endpoints, by removing the reverse of each
 * tree edge of a depth-first search. The result has a cycle only if the undirected graph has one, and
 * its strongly connected components are the 2-edge-connected components (Robbins, 1939).
 */
export function orientUndirectedGraph(graph: CsrGraph): CsrGraph {
  const tree = searchAllBlocks(graph);
  const parent = tree.parentByPreorder;
  const sources = computeEdgeSources(graph);
  const targets = scratch.copyArray(graph.targets);
  for (let edge = 0; edge < targets.length; edge++) {
    const source = tree.preorderByBlock[sources[edge]];
    if (tree.preorderByBlock[targets[edge]] != parent[source]) continue;
    // Remove only one reverse edge, since parallel edges form a cycle.
    parent[source] = NONE;
    targets[edge] = NONE;
  }
  return retargetEdges(graph, targets);
}
