import { GraphField, NONE, type BatchColumn } from "../assembly/layout";
import { getBlockCount, type GraphHandle } from "./graph";
import type { GraphSource } from "./graph-sources";
import { getGraphRecordSize, writeGraphRecord } from "./graph-writer";
import { toAddress } from "./runtime/address";
import { getArrayStart, getRecordSize, getRecordStart, getWords } from "./runtime/handle";
import { allocateScratch, heap } from "./runtime/heap";
import { copyArrayField } from "./runtime/results";
import { ANALYSIS_SCRATCH_FACTOR, beginOperation } from "./runtime/segment-cache";

const MIN_CHUNK_WORDS = 1 << 10;
/** Unless one graph needs more. A chunk of this size is analysed within the processor's cache. */
const MAX_CHUNK_WORDS = 1 << 14;

/** Contiguous graph records, which one kernel call analyses. */
interface GraphChunk {
  readonly words: Int32Array;
  /** The number of words in use. */
  length: number;
  blockCount: number;
}

/** One graph of a `GraphStore`, as views of the store's memory. */
export interface StoredGraph {
  readonly entry: number;
  readonly offsets: Int32Array;
  /** Empty in a graph without handlers. */
  readonly firstHandlers: Int32Array;
  readonly targets: Int32Array;
}

/** A column to compute, and the array for its values, with one element for each stored block. */
export interface ColumnRequest {
  readonly column: BatchColumn;
  readonly values: Int32Array;
}

/** A batch's graphs, in ordinary memory. Only the chunk being analysed is in Wasm memory. */
export class GraphStore {
  /** The size of all graphs, in words. */
  wordCount = 0;
  private readonly chunks: GraphChunk[] = [];

  /** Returns false, and appends nothing, if `source` is invalid. */
  appendSource(source: GraphSource): boolean {
    let edgeCapacity = source.estimatedEdgeCount;
    for (;;) {
      const chunk = this.findChunk(getGraphRecordSize(source, edgeCapacity));
      const edgeCount = writeGraphRecord(source, chunk.words, chunk.length, edgeCapacity);
      if (edgeCount === NONE) return false;
      if (edgeCount <= edgeCapacity) {
        this.commitRecord(chunk, getGraphRecordSize(source, edgeCount), source.blockCount);
        return true;
      }
      edgeCapacity = edgeCount;
    }
  }

  appendGraph(graph: GraphHandle): void {
    const size = getRecordSize(graph);
    const chunk = this.findChunk(size);
    const words = getWords(graph);
    const start = getRecordStart(graph);
    for (let index = 0; index < size; index++) {
      chunk.words[chunk.length + index] = words[start + index];
    }
    this.commitRecord(chunk, size, getBlockCount(graph));
  }

  /** Fills each request's `values`. Columns that are requested together share their search. */
  analyzeGraphs(requests: readonly ColumnRequest[]): void {
    const columnMask = requests.reduce((mask, { column }) => mask | (1 << column), 0);
    let blockOffset = 0;
    for (const { words, length, blockCount } of this.chunks) {
      const kernels = beginOperation(ANALYSIS_SCRATCH_FACTOR * length);
      const start = allocateScratch(length);
      heap.set(words.subarray(0, length), start);
      const result = kernels.analyzeGraphs(toAddress(start), blockCount, columnMask);
      for (const { column, values } of requests) {
        copyArrayField(result, column, values, blockOffset);
      }
      blockOffset += blockCount;
    }
  }

  *iterateGraphs(): Generator<StoredGraph> {
    for (const { words, length } of this.chunks) {
      for (let start = 0; start < length; start += 1 + words[start]) {
        yield {
          entry: words[start + 1 + GraphField.Entry],
          offsets: viewArrayField(words, start, GraphField.Offsets),
          firstHandlers: viewArrayField(words, start, GraphField.FirstHandlers),
          targets: viewArrayField(words, start, GraphField.Targets),
        };
      }
    }
  }

  /** The last chunk if it has `requiredWords` free, or else a new one. */
  private findChunk(requiredWords: number): GraphChunk {
    const { chunks } = this;
    if (chunks.length > 0) {
      const last = chunks[chunks.length - 1];
      if (last.length + requiredWords <= last.words.length) return last;
      if (last.length === 0) chunks.pop();
    }
    const preferredWords = Math.min(MIN_CHUNK_WORDS + 2 * this.wordCount, MAX_CHUNK_WORDS);
    const words = new Int32Array(Math.max(requiredWords, preferredWords));
    const chunk = { words, length: 0, blockCount: 0 };
    chunks.push(chunk);
    return chunk;
  }

  private commitRecord(chunk: GraphChunk, size: number, blockCount: number): void {
    chunk.length += size;
    chunk.blockCount += blockCount;
    this.wordCount += size;
  }
}

function viewArrayField(words: Int32Array, recordStart: number, field: number): Int32Array {
  const start = getArrayStart(words, recordStart, field);
  return words.subarray(start, start + words[start - 1]);
}
