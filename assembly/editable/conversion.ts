// Copies between editable graphs and compressed sparse rows. Each is linear in what it copies,
// apart from indexing the edges of a block with a high degree.

import { CsrGraph } from "../graph/csr-graph";
import { EDITABLE_BLOCK_WORDS, EDITABLE_IDOM_OFFSET } from "../layout";
import { EdgeKind, EditableField, NONE } from "../layout";
import { IntArray } from "../memory/int-array";
import { scratch } from "../memory/scratch";
import { StructArray } from "../memory/struct-array";
import { createBlock, createEdge } from "./adjacency";
import { BlockSet } from "./block-set";
import { Block, Edge, EditableGraph, REMOVED } from "./editable-graph";

// The peak is in a deletion: the pending blocks, two sets, a contracted graph, its search and Semi-NCA.
const SCRATCH_WORDS_PER_BLOCK = 20;
const SCRATCH_WORDS_PER_EDGE = 8;
const SCRATCH_WORDS_BASE = 256;

/** A copy of `source`. Its tree is stale, so the first query builds it. */
export function createEditableGraph(
  source: CsrGraph,
  blockCapacity: i32,
  edgeCapacity: i32,
): EditableGraph {
  assert(offsetof<Block>() == 4 * EDITABLE_BLOCK_WORDS);
  assert(offsetof<Block>("idom") == 4 * EDITABLE_IDOM_OFFSET);
  const graph = scratch.allocateRecord<EditableGraph>(EditableField.Count);
  graph.set(EditableField.Entry, source.entry);
  graph.set(EditableField.IndexCount, 0);
  graph.set(EditableField.EdgeCount, 0);
  graph.set(EditableField.HasHandlers, 0);
  graph.set(EditableField.FirstFreeEdge, NONE);
  graph.markStale();
  graph.set(EditableField.RenewalThreshold, 0);
  attachArrays(graph, blockCapacity, edgeCapacity);

  const blockCount = source.blockCount;
  for (let block = 0; block < blockCount; block++) createBlock(graph);
  for (let block = 0; block < blockCount; block++) {
    const firstHandler = source.getFirstHandler(block);
    for (
      let edge = source.getFirstEdge(block), end = source.getEndEdge(block);
      edge < end;
      edge++
    ) {
      const kind = edge < firstHandler ? EdgeKind.Successor : EdgeKind.Handler;
      createEdge(graph, block, source.targets[edge], kind);
    }
  }
  return graph;
}

/** A copy of `source` with capacities that are at least its own. */
export function growEditableGraph(
  source: EditableGraph,
  blockCapacity: i32,
  edgeCapacity: i32,
): EditableGraph {
  const graph = scratch.allocateRecord<EditableGraph>(EditableField.Count);
  for (let field = 0; field < EditableField.Count; field++) graph.set(field, source.get(field));
  attachArrays(graph, blockCapacity, edgeCapacity);
  source.blocks.copyTo(graph.blocks, source.indexCount);
  source.edges.copyTo(graph.edges, source.get(EditableField.EdgeCapacity));
  return graph;
}

/** The blocks that have not been removed, renumbered in order. */
export function convertToCsr(graph: EditableGraph): CsrGraph {
  return buildSubgraph(graph, collectAllBlocks(graph), graph.entry);
}

export function collectAllBlocks(graph: EditableGraph): BlockSet {
  const blocks = BlockSet.allocate(graph);
  for (let block = 0, indexCount = graph.indexCount; block < indexCount; block++) {
    if (graph.getIdom(block) != REMOVED) blocks.append(block);
  }
  blocks.isIdentity = blocks.count == graph.indexCount;
  return blocks;
}

/** The subgraph that `blocks` induce. Each block's number is its index in the set. */
export function buildSubgraph(graph: EditableGraph, blocks: BlockSet, entry: i32): CsrGraph {
  const hasHandlers = graph.get(EditableField.HasHandlers) != 0;
  const blockCount = blocks.count;
  const result = CsrGraph.allocate(
    blockCount,
    graph.edgeCount,
    blocks.getIndex(entry),
    hasHandlers,
  );
  const targets = result.targets;
  for (let index = 0, end = 0; index < blockCount; index++) {
    end = inline.always(copyTargets(graph, blocks, index, EdgeKind.Successor, targets, end));
    if (hasHandlers) {
      result.firstHandlers[index] = end;
      end = copyTargets(graph, blocks, index, EdgeKind.Handler, targets, end);
    }
    result.offsets[index + 1] = end;
  }
  return result.trim();
}

/** Writes the targets in `blocks` of `blocks[index]` from `targets[start]` on, and returns the end. */
function copyTargets(
  graph: EditableGraph,
  blocks: BlockSet,
  index: i32,
  kind: EdgeKind,
  targets: IntArray,
  start: i32,
): i32 {
  let end = start;
  for (
    let edge = graph.getFirstOutgoing(blocks[index]);
    edge != NONE;
    edge = graph.getNextOutgoing(edge)
  ) {
    const target = graph.getEdge(edge).target;
    if (graph.getEdge(edge).kind != kind) continue;
    if (blocks.isIdentity) targets[end++] = target;
    else if (blocks.has(target)) targets[end++] = blocks.getIndex(target);
  }
  return end;
}

function attachArrays(graph: EditableGraph, blockCapacity: i32, edgeCapacity: i32): void {
  graph.set(EditableField.BlockCapacity, blockCapacity);
  graph.set(EditableField.EdgeCapacity, edgeCapacity);
  const scratchWords =
    SCRATCH_WORDS_PER_BLOCK * blockCapacity + SCRATCH_WORDS_PER_EDGE * edgeCapacity;
  graph.set(EditableField.ScratchWords, SCRATCH_WORDS_BASE + scratchWords);
  graph.attach(
    EditableField.Blocks,
    scratch.allocateArray(StructArray.getWordCount<Block>(blockCapacity)),
  );
  graph.attach(
    EditableField.Edges,
    scratch.allocateArray(StructArray.getWordCount<Edge>(edgeCapacity)),
  );
}
