// The stored form of a batch, in little-endian 32-bit words. docs/batch-buffer.md specifies it.
//
//   magic, version, graph count, checksum
//   for each graph: block count, edge count, entry, has handlers, offsets, first handlers, targets

import { createCsrSource } from "../graph/input/csr";
import { createTypeError } from "../validation/errors";
import { addGraphIndexToError, BatchStorage } from "./storage";

/** "CFGB" */
const MAGIC = 0x42474643;
const VERSION = 1;
const HEADER_WORDS = 4;
const GRAPH_HEADER_WORDS = 4;

export function serializeBatch(storage: BatchStorage): ArrayBuffer {
  let wordCount = HEADER_WORDS;
  for (const { offsets, firstHandlers, targets } of storage.graphs.iterateGraphs()) {
    wordCount += GRAPH_HEADER_WORDS + offsets.length + firstHandlers.length + targets.length;
  }

  const words = new Int32Array(wordCount);
  let offset = HEADER_WORDS;
  for (const { entry, offsets, firstHandlers, targets } of storage.graphs.iterateGraphs()) {
    words[offset++] = offsets.length - 1;
    words[offset++] = targets.length;
    words[offset++] = entry;
    words[offset++] = Math.sign(firstHandlers.length);
    for (const array of [offsets, firstHandlers, targets]) {
      words.set(array, offset);
      offset += array.length;
    }
  }
  words.set([MAGIC, VERSION, storage.graphCount, computeChecksum(words)]);
  return words.buffer;
}

export function deserializeBatch(buffer: ArrayBufferLike | ArrayBufferView): BatchStorage {
  const words = toWords(buffer);
  const graphCount = validateHeader(words);
  const storage = new BatchStorage();
  let offset = HEADER_WORDS;
  const readWords = (count: number): Int32Array => {
    if (count >= 0 && count <= words.length - offset) {
      return words.subarray(offset, (offset += count));
    }
    throw createCorruptBufferError(`expected ${count} more words, got ${words.length - offset}`);
  };
  while (offset < words.length) {
    try {
      const [blockCount, edgeCount, entry, hasHandlers] = readWords(GRAPH_HEADER_WORDS);
      const offsets = readWords(blockCount + 1);
      const firstHandlers = hasHandlers ? readWords(blockCount) : undefined;
      storage.appendSource(createCsrSource(offsets, readWords(edgeCount), firstHandlers, entry));
    } catch (error) {
      throw addGraphIndexToError(storage.graphCount, error);
    }
  }
  if (storage.graphCount === graphCount) return storage;
  throw createCorruptBufferError(`expected ${graphCount} graphs, got ${storage.graphCount}`);
}

function toWords(buffer: ArrayBufferLike | ArrayBufferView): Int32Array {
  if (typeof buffer?.byteLength !== "number") {
    throw createTypeError("buffer", "an ArrayBuffer or a view of one", buffer);
  }
  const { byteLength } = buffer;
  if (byteLength === 0) throw new RangeError("buffer is empty, or has been transferred.");
  if (byteLength % 4 !== 0) {
    throw createCorruptBufferError(`expected a multiple of 4 bytes, got ${byteLength}`);
  }
  if (!ArrayBuffer.isView(buffer)) return new Int32Array(buffer);
  // A view need not be aligned.
  return new Int32Array(buffer.buffer.slice(buffer.byteOffset, buffer.byteOffset + byteLength));
}

/** Returns the number of graphs. */
function validateHeader(words: Int32Array): number {
  const [magic, version, graphCount, storedChecksum] = words;
  if (words.length < HEADER_WORDS || magic !== MAGIC) {
    throw new RangeError('buffer is not a batch: it does not start with a "CFGB" header.');
  }
  if (version !== VERSION) {
    throw new RangeError(
      `buffer has format version ${version}, but this release reads ${VERSION}.`,
    );
  }
  const checksum = computeChecksum(words);
  if (checksum === storedChecksum) return graphCount;
  throw createCorruptBufferError(`checksum mismatch: expected ${storedChecksum}, got ${checksum}`);
}

/** FNV-1a over the words after the header. A change to any one of them changes it. */
function computeChecksum(words: Int32Array): number {
  let hash = 0x811c9dc5 | 0;
  for (let index = HEADER_WORDS; index < words.length; index++) {
    hash = Math.imul(hash ^ words[index], 0x01000193);
  }
  return hash;
}

function createCorruptBufferError(reason: string): RangeError {
  return new RangeError(`buffer is corrupt or truncated (${reason}).`);
}
