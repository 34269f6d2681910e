// Builds the output graph of a pass. The pass supplies one target for each old edge, `NONE` to
// delete it, and one flag for each old block, 1 to keep it.

import { filterBlocksByFlag } from "../collections/filter";
import { createRange } from "../collections/range";
import { NONE, RewriteField } from "../layout";
import { IntArray } from "../memory/int-array";
import { PackedRecord } from "../memory/packed-record";
import { scratch } from "../memory/scratch";
import { CsrGraph } from "./csr-graph";

/** A rewritten graph and its relation to the original: see `RewriteField`. */
@unmanaged
export class RewriteResult extends PackedRecord {
  @inline
  get graph(): CsrGraph {
    return this.getRecord<CsrGraph>(RewriteField.Graph);
  }
}

/** The same blocks, with each edge redirected to `targets[edge]`. O(blocks + edges). */
export function retargetEdges(graph: CsrGraph, targets: IntArray): CsrGraph {
  const identity = createRange(graph.blockCount);
  return buildSubgraph(graph, identity, targets, identity, graph.entry);
}

/**
 * The kept blocks, renumbered in their old order, in a record to which the pass may attach its
 * changes. If `edgeSourceByBlock` is given, block `b` gets the edges of `edgeSourceByBlock[b]`.
 * O(blocks + edges).
 */
export function rewriteGraph(
  graph: CsrGraph,
  isKept: IntArray,
  targets: IntArray,
  entry: i32,
  edgeSourceByBlock: IntArray | null = null,
): RewriteResult {
  const newIndexByBlock = scratch.allocateFilled(graph.blockCount, NONE);
  const sources = filterBlocksByFlag(isKept, 1);
  for (let index = 0; index < sources.length; index++) {
    newIndexByBlock[sources[index]] = index;
    if (edgeSourceByBlock) sources[index] = edgeSourceByBlock[sources[index]];
  }
  const result = scratch.allocateRecord<RewriteResult>(RewriteField.Count);
  result.attach(RewriteField.Graph, buildSubgraph(graph, sources, targets, newIndexByBlock, entry));
  result.attach(RewriteField.KeptBlocks, filterBlocksByFlag(isKept, 1));
  result.attach(RewriteField.RemovedBlocks, filterBlocksByFlag(isKept, 0));
  return result;
}

/** A graph whose block `i` has the edges of the old block `sources[i]`. */
function buildSubgraph(
  graph: CsrGraph,
  sources: IntArray,
  targets: IntArray,
  newIndexByBlock: IntArray,
  entry: i32,
): CsrGraph {
  const hasHandlers = graph.hasHandlers;
  const newEntry = newIndexByBlock[entry];
  const subgraph = CsrGraph.allocate(sources.length, graph.edgeCount, newEntry, hasHandlers);
  const newTargets = subgraph.targets;
  let edgeCount = 0;
  for (let block = 0; block < sources.length; block++) {
    const source = sources[block];
    const firstHandler = graph.getFirstHandler(source);
    let successorsEnd = edgeCount;
    for (
      let edge = graph.getFirstEdge(source), end = graph.getEndEdge(source);
      edge < end;
      edge++
    ) {
      if (targets[edge] == NONE) continue;
      newTargets[edgeCount++] = newIndexByBlock[targets[edge]];
      if (edge < firstHandler) successorsEnd = edgeCount;
    }
    if (hasHandlers) subgraph.firstHandlers[block] = successorsEnd;
    subgraph.offsets[block + 1] = edgeCount;
  }
  return subgraph.trim();
}
