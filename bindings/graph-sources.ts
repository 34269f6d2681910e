// Copies users' arrays into the arrays of a graph record, in one pass that also checks them.

import { NONE } from "../assembly/layout";
import { isIndex, isList, MAX_EDGE_COUNT } from "./input-checks";

/** A graph in one of the forms that users give. */
export interface GraphSource {
  readonly blockCount: number;
  readonly entry: number;
  readonly hasHandlers: boolean;
  /** The number of edges to allocate for at first. */
  readonly estimatedEdgeCount: number;
  /**
   * Writes the record's three arrays, which start at the given indices of `words`. Returns the
   * number of edges, or `NONE` if the input is invalid. If that number exceeds `edgeCapacity`, the
   * arrays are incomplete.
   */
  writeEdges(
    words: Int32Array,
    offsetsStart: number,
    firstHandlersStart: number,
    targetsStart: number,
    edgeCapacity: number,
  ): number;
}

/** One list of successors for each block, and optionally one of handlers. */
export class SuccessorListSource implements GraphSource {
  constructor(
    readonly blockCount: number,
    readonly entry: number,
    readonly successors: ArrayLike<unknown>,
    readonly handlers: ArrayLike<unknown> | undefined,
  ) {}

  get hasHandlers(): boolean {
    return this.handlers !== undefined;
  }

  /** Counting the edges would cost a second pass, and real code has far fewer than this. */
  get estimatedEdgeCount(): number {
    return 4 * this.blockCount + 256;
  }

  writeEdges(
    words: Int32Array,
    offsetsStart: number,
    firstHandlersStart: number,
    targetsStart: number,
    edgeCapacity: number,
  ): number {
    const { successors, handlers, blockCount } = this;
    let edgeCount = 0;
    for (let block = 0; block < blockCount; block++) {
      // Nearly every block has one successor or two, unpredictably. Those get a branchless loop
      // with no call in it, so that V8 can hoist its checks. `appendList` takes the block where
      // that loop stops, which is the last at the latest.
      for (; handlers === undefined && block < blockCount - 1; block++) {
        const list = successors[block];
        if (!Array.isArray(list)) break;
        const length = list.length;
        if ((length - 1) >>> 0 > 1 || edgeCount + 2 > edgeCapacity) break;
        const first: unknown = list[0];
        const last: unknown = list[length - 1];
        if (!isIndex(first, blockCount) || !isIndex(last, blockCount)) break;
        words[targetsStart + edgeCount] = first;
        words[targetsStart + edgeCount + 1] = last;
        edgeCount += length;
        words[offsetsStart + block + 1] = edgeCount;
      }
      edgeCount = this.appendList(successors[block], words, targetsStart, edgeCount, edgeCapacity);
      if (edgeCount === NONE) return NONE;
      if (handlers !== undefined) {
        words[firstHandlersStart + block] = edgeCount;
        const list = block < handlers.length ? handlers[block] : undefined;
        if (list != null) {
          edgeCount = this.appendList(list, words, targetsStart, edgeCount, edgeCapacity);
          if (edgeCount === NONE) return NONE;
        }
      }
      words[offsetsStart + block + 1] = edgeCount;
    }
    return edgeCount;
  }

  /** Writes `list` after `edgeCount` edges if it fits. Returns the new count, or `NONE`. */
  private appendList(
    list: unknown,
    words: Int32Array,
    targetsStart: number,
    edgeCount: number,
    edgeCapacity: number,
  ): number {
    if (!isList(list)) return NONE;
    const length = list.length;
    const newEdgeCount = edgeCount + length;
    if (newEdgeCount > edgeCapacity) return newEdgeCount > MAX_EDGE_COUNT ? NONE : newEdgeCount;
    for (let index = 0; index < length; index++) {
      const target = list[index];
      if (!isIndex(target, this.blockCount)) return NONE;
      words[targetsStart + edgeCount + index] = target;
    }
    return newEdgeCount;
  }
}

/** Compressed sparse rows. The arrays may be longer than the counts say. */
export class CsrSource implements GraphSource {
  constructor(
    readonly blockCount: number,
    readonly edgeCount: number,
    readonly entry: number,
    readonly offsets: ArrayLike<number>,
    readonly targets: ArrayLike<number>,
    readonly firstHandlers: ArrayLike<number> | undefined,
  ) {}

  get hasHandlers(): boolean {
    return this.firstHandlers !== undefined;
  }

  get estimatedEdgeCount(): number {
    return this.edgeCount;
  }

  writeEdges(
    words: Int32Array,
    offsetsStart: number,
    firstHandlersStart: number,
    targetsStart: number,
    edgeCapacity: number,
  ): number {
    const { blockCount, edgeCount, offsets, targets, firstHandlers } = this;
    if (edgeCount > edgeCapacity) return edgeCount;
    if (offsets[0] !== 0) return NONE;
    let firstEdge = 0;
    for (let block = 0; block < blockCount; block++) {
      const endEdge = offsets[block + 1];
      if (!isIndex(endEdge, edgeCount + 1) || endEdge < firstEdge) return NONE;
      if (firstHandlers !== undefined) {
        const firstHandler = firstHandlers[block];
        if (firstHandler < firstEdge || firstHandler > endEdge) return NONE;
        words[firstHandlersStart + block] = firstHandler;
      }
      words[offsetsStart + block + 1] = firstEdge = endEdge;
    }
    if (firstEdge !== edgeCount) return NONE;
    for (let edge = 0; edge < edgeCount; edge++) {
      const target = targets[edge];
      if (!isIndex(target, blockCount)) return NONE;
      words[targetsStart + edge] = target;
    }
    return edgeCount;
  }
}
