import { CsrGraph } from "../graph/csr-graph";
import { buildGraphFromEdges, computeEdgeSources } from "../graph/edge-list";
import { deduplicateAndReverseEdges, transposeGraph } from "../graph/edge-list";
import { scratch } from "../memory/scratch";
import { Components } from "./tarjan";

/**
 * The graph of the components, without self loops or parallel edges, with targets descending.
 * O(blocks + edges).
 */
export function buildCondensation(graph: CsrGraph, components: Components): CsrGraph {
  const componentByBlock = components.componentByBlock;
  const sources = computeEdgeSources(graph);
  const targets = scratch.allocateArray(sources.length);
  let edgeCount = 0;
  for (let edge = 0; edge < sources.length; edge++) {
    const source = componentByBlock[sources[edge]];
    const target = componentByBlock[graph.targets[edge]];
    sources[edgeCount] = source;
    targets[edgeCount] = target;
    edgeCount += i32(source != target);
  }
  // Transposing sorts each block's edges, so start from the transpose.
  const transposed = buildGraphFromEdges(
    components.listCount,
    0,
    targets.truncate(edgeCount),
    sources.truncate(edgeCount),
  );
  return deduplicateAndReverseEdges(transposeGraph(transposed));
}
