// The immutable graph. Blocks and edges are indices, and a block's edges are consecutive:
// successors first, then handlers.

import { GRAPH_OFFSETS_OFFSET, GraphField } from "../assembly/layout";
import { beginAnalysis, beginOperation, ensureResident, persistResult } from "./runtime";
import { copyElements, getArrayLength, getElement, getField, moveToScratch } from "./runtime";
import type { IntBuffer, RecordHandle } from "./runtime";
import { mapToArray, type ValueTable } from "./runtime/copy-to-array";
import { getArrayStart, getRecordStart, getWords } from "./runtime/handle";

export type GraphHandle = RecordHandle<"CsrGraph">;

/** The graph whose edge `i` leads from `sources[i]` to `targets[i]`. */
export function buildGraphFromEdges(
  blockCount: number,
  entry: number,
  sources: IntBuffer,
  targets: IntBuffer,
): GraphHandle {
  const kernels = beginOperation(2 * blockCount + 4 * sources.length);
  return persistResult(
    kernels.buildGraphFromEdges(blockCount, entry, moveToScratch(sources), moveToScratch(targets)),
  );
}

/** The graph with every edge reversed. */
export function transposeGraph(graph: GraphHandle): GraphHandle {
  return persistResult(beginAnalysis(graph).transposeGraph(ensureResident(graph)));
}

/** The same blocks, with edge `i` leading to `targets[i]`, or removed where that is `NONE`. */
export function retargetEdges(graph: GraphHandle, targets: IntBuffer): GraphHandle {
  const kernels = beginAnalysis(graph);
  return persistResult(kernels.retargetEdges(ensureResident(graph), moveToScratch(targets)));
}

/** A copy whose entry is a new last block with an edge to each of `entries`. */
export function addVirtualEntry(graph: GraphHandle, entries: IntBuffer): GraphHandle {
  const kernels = beginAnalysis(graph);
  return persistResult(kernels.addVirtualEntry(ensureResident(graph), moveToScratch(entries)));
}

export function getEntry(graph: GraphHandle): number {
  return getField(graph, GraphField.Entry);
}

export function getBlockCount(graph: GraphHandle): number {
  return getArrayLength(graph, GraphField.Offsets) - 1;
}

export function getEdgeCount(graph: GraphHandle): number {
  return getArrayLength(graph, GraphField.Targets);
}

export function getFirstEdge(graph: GraphHandle, block: number): number {
  return getElement(graph, GraphField.Offsets, block);
}

export function getEndEdge(graph: GraphHandle, block: number): number {
  return getElement(graph, GraphField.Offsets, block + 1);
}

/** Where the block's successors end and its handlers begin. */
export function getFirstHandler(graph: GraphHandle, block: number): number {
  return getArrayLength(graph, GraphField.FirstHandlers) > 0
    ? getElement(graph, GraphField.FirstHandlers, block)
    : getEndEdge(graph, block);
}

export function getEdgeTarget(graph: GraphHandle, edge: number): number {
  return getElement(graph, GraphField.Targets, edge);
}

/** Users call this in their innermost loops, so it locates the record only once. */
export function getSuccessors<Block = number>(
  graph: GraphHandle,
  block: number,
  blocks?: ValueTable<Block>,
): Block[] {
  const words = getWords(graph);
  const start = getRecordStart(graph);
  const offsetIndex = (start + GRAPH_OFFSETS_OFFSET + 1 + block) | 0;
  const firstHandlersStart = getArrayStart(words, start, GraphField.FirstHandlers);
  const firstEdge = words[offsetIndex];
  const endEdge =
    words[words[firstHandlersStart - 1] > 0 ? firstHandlersStart + block : offsetIndex + 1];
  return mapToArray(
    words,
    getArrayStart(words, start, GraphField.Targets) + firstEdge,
    endEdge - firstEdge,
    blocks,
  );
}

export function getHandlers(graph: GraphHandle, block: number): number[] {
  const firstEdge = getFirstHandler(graph, block);
  return copyElements(graph, GraphField.Targets, firstEdge, getEndEdge(graph, block));
}
