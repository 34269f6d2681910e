import {
  getFirstHandlersOffset,
  getTargetsOffset,
  GRAPH_OFFSETS_OFFSET,
  NONE,
  writeGraphHeader,
} from "../assembly/layout";
import type { GraphHandle } from "./graph";
import type { GraphSource } from "./graph-sources";
import { toAddress, type Address } from "./runtime/address";
import { allocateScratch, heap } from "./runtime/heap";
import type { IntBuffer } from "./runtime/int-buffer";
import { beginOperation, persistResult } from "./runtime/segment-cache";
import { releaseReservation, reserveWords } from "./runtime/segment-cache";

/** Writes a graph directly into Wasm memory. Returns `undefined` if `source` is invalid. */
export function createGraph(source: GraphSource): GraphHandle | undefined {
  let edgeCapacity = source.estimatedEdgeCount;
  for (;;) {
    const size = getGraphRecordSize(source, edgeCapacity);
    const start = reserveWords(size);
    const words = heap;
    let edgeCount: number;
    try {
      edgeCount = writeGraphRecord(source, words, start, edgeCapacity);
    } finally {
      releaseReservation(start, size);
    }
    if (edgeCount === NONE) return undefined;
    // A getter that calls the library can make memory grow, and writes to the old view are lost.
    if (edgeCount <= edgeCapacity && words === heap) return persistResult(toAddress(start));
    edgeCapacity = edgeCount;
  }
}

/** The graph of buffers that are known to be valid. `endEdges` is its offsets without the first. */
export function createGraphFromBuffers(
  entry: number,
  endEdges: IntBuffer,
  firstHandlers: IntBuffer | undefined,
  targets: IntBuffer,
): GraphHandle {
  beginOperation(2 * endEdges.length + targets.length);
  return persistResult(moveGraphToScratch(entry, endEdges, firstHandlers, targets));
}

/** As `createGraphFromBuffers`, for the operation that has begun only. */
export function moveGraphToScratch(
  entry: number,
  endEdges: IntBuffer,
  firstHandlers: IntBuffer | undefined,
  targets: IntBuffer,
): Address<"CsrGraph"> {
  const blockCount = endEdges.length;
  const hasHandlers = firstHandlers !== undefined;
  const targetsOffset = getTargetsOffset(blockCount, hasHandlers);
  const size = targetsOffset + 1 + targets.length;
  const start = allocateScratch(size);
  const words = heap;
  words[start] = size - 1;
  words[start + GRAPH_OFFSETS_OFFSET + 1] = 0;
  writeGraphHeader(words, start + 1, blockCount, targets.length, entry, hasHandlers);
  endEdges.moveTo(words, start + GRAPH_OFFSETS_OFFSET + 2);
  firstHandlers?.moveTo(words, start + getFirstHandlersOffset(blockCount) + 1);
  targets.moveTo(words, start + targetsOffset + 1);
  return toAddress(start);
}

/** In words, with the length word. */
export function getGraphRecordSize(source: GraphSource, edgeCount: number): number {
  return getTargetsOffset(source.blockCount, source.hasHandlers) + 1 + edgeCount;
}

/** Writes a graph record at `words[start]`, and returns what `source.writeEdges` does. */
export function writeGraphRecord(
  source: GraphSource,
  words: Int32Array,
  start: number,
  edgeCapacity: number,
): number {
  const { blockCount, hasHandlers } = source;
  const offsetsStart = start + GRAPH_OFFSETS_OFFSET + 1;
  const targetsOffset = getTargetsOffset(blockCount, hasHandlers);
  const edgeCount = source.writeEdges(
    words,
    offsetsStart,
    start + getFirstHandlersOffset(blockCount) + 1,
    start + targetsOffset + 1,
    edgeCapacity,
  );
  words[start] = targetsOffset + edgeCount;
  words[offsetsStart] = 0;
  writeGraphHeader(words, start + 1, blockCount, edgeCount, source.entry, hasHandlers);
  return edgeCount;
}
