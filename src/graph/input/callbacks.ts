import { createGraphFromBuffers, IntBuffer, NONE, type GraphHandle } from "../../../bindings";
import { isIndex, isIterable, validateFunction, validateOptions } from "../../validation/arguments";
import { createTypeError, formatValue } from "../../validation/errors";
import { validateBlockCount, validateEdgeCount } from "../../validation/limits";
import { BlockIndexMap } from "../block-index-map";
import type { Interner } from "../interner";
import { copyListedBlocks, internListedBlocks } from "./listed-blocks";

/** A graph in the caller's own terms. Blocks are compared as a `Map` compares its keys. */
export interface GraphDescription<Block> {
  /** Defaults to the first of `blocks`. */
  readonly entry?: Block;
  /** Blocks to include, in this order, whether or not the entry reaches them. */
  readonly blocks?: Iterable<Block>;
  /**
   * The block's index in `blocks`, which must then list every block. It is checked, and saves a hash
   * table, both while the graph is built and in every later query. It is called without `this`.
   */
  readonly getIndex?: (this: void, block: Block) => number;
  readonly successors: (block: Block) => Iterable<Block>;
  /** The targets of a block's exception edges. */
  readonly handlers?: (block: Block) => Iterable<Block> | undefined | null;
}

/** The user's `getIndex`, or else a table that numbers blocks as they appear. */
type IndexSource<Block> = ((block: Block) => number) | Interner<Block>;

/** Finds every block, and calls back for the edges of each once. @internal */
export function readCallbacks<Block>(description: GraphDescription<Block>): {
  graph: GraphHandle;
  blockMap: BlockIndexMap<Block>;
} {
  validateOptions("description", description);
  const { entry, blocks: listedBlocks, getIndex } = description;
  validateFunction("successors", description.successors);
  const hasHandlers = description.handlers !== undefined;
  if (hasHandlers) validateFunction("handlers", description.handlers);
  if (getIndex !== undefined) validateFunction("getIndex", getIndex);

  const isListed = listedBlocks !== undefined || getIndex !== undefined;
  const blocks = isListed ? copyListedBlocks(listedBlocks, getIndex) : entry == null ? [] : [entry];
  const interner = getIndex === undefined ? internListedBlocks(blocks) : undefined;
  const indexSource = getIndex ?? interner!;
  const entryIndex = entry === undefined ? 0 : findIndex(indexSource, blocks, entry, 0);
  if (entryIndex === NONE) throw createUnlistedBlockError(indexSource, "entry", entry!);
  validateBlockCount(blocks.length);

  const endEdges = IntBuffer.acquire();
  const targets = IntBuffer.acquire();
  const firstHandlers = hasHandlers ? IntBuffer.acquire() : undefined;
  for (let index = 0; index < blocks.length; index++) {
    const successors = description.successors(blocks[index]);
    appendTargets(targets, indexSource, blocks, index, "successors", successors);
    if (firstHandlers !== undefined) {
      firstHandlers.push(targets.length);
      const handlers = description.handlers!(blocks[index]);
      if (handlers != null)
        appendTargets(targets, indexSource, blocks, index, "handlers", handlers);
    }
    endEdges.push(targets.length);
  }
  return {
    graph: createGraphFromBuffers(entryIndex, endEdges, firstHandlers, targets),
    blockMap: new BlockIndexMap(blocks.length, blocks, interner, getIndex),
  };
}

/**
 * `NONE` for `undefined`, for `null` and, with `getIndex`, for a block that is not listed. An
 * interner appends a new block to `blocks`; comparing with `likelyIndex` first often saves its search.
 */
function findIndex<Block>(
  indexSource: IndexSource<Block>,
  blocks: Block[],
  block: Block,
  likelyIndex: number,
): number {
  if (block === undefined || block === null) return NONE;
  if (typeof indexSource === "function") {
    const index = indexSource(block);
    return isIndex(index, blocks.length) && block === blocks[index] ? index : NONE;
  }
  if (likelyIndex < blocks.length && block === blocks[likelyIndex]) return likelyIndex;
  return indexSource.intern(block);
}

/** Appends the indices of `list`, which the callback `name` returned for `blocks[source]`. */
function appendTargets<Block>(
  targets: IntBuffer,
  indexSource: IndexSource<Block>,
  blocks: Block[],
  source: number,
  name: string,
  list: Iterable<Block>,
): void {
  if (!Array.isArray(list)) return appendIterable(targets, indexSource, blocks, source, name, list);
  const firstEdge = targets.length;
  const length = list.length;
  validateEdgeCount(firstEdge + length);
  const items = targets.extend(length);
  for (let position = 0; position < length; position++) {
    const index = findIndex(indexSource, blocks, list[position], source + 1);
    if (index === NONE) {
      throw createUnlistedBlockError(
        indexSource,
        formatCall(name, blocks[source], position),
        list[position],
      );
    }
    items[firstEdge + position] = index;
  }
}

/** As `appendTargets`. The iterable may never end, so the limits are checked for each item. */
function appendIterable<Block>(
  targets: IntBuffer,
  indexSource: IndexSource<Block>,
  blocks: Block[],
  source: number,
  name: string,
  list: Iterable<Block>,
): void {
  if (!isIterable(list)) {
    throw createTypeError(formatCall(name, blocks[source]), "an array or another iterable", list);
  }
  const firstEdge = targets.length;
  for (const target of list) {
    const index = findIndex(indexSource, blocks, target, source + 1);
    if (index === NONE) {
      const call = formatCall(name, blocks[source], targets.length - firstEdge);
      throw createUnlistedBlockError(indexSource, call, target);
    }
    validateEdgeCount(targets.length + 1);
    targets.push(index);
  }
}

/** Names a callback's result for `block`, or the item at `position` in it. */
function formatCall(name: string, block: unknown, position?: number): string {
  return `${name}(${formatValue(block)})${position === undefined ? "" : `[${position}]`}`;
}

function createUnlistedBlockError<Block>(
  indexSource: IndexSource<Block>,
  name: string,
  block: Block,
): Error {
  if (block == null || typeof indexSource !== "function")
    return createTypeError(name, "a block", block);
  return new RangeError(
    `${name} must be one of blocks, got ${formatValue(block)}, ` +
      `for which getIndex returned ${formatValue(indexSource(block))}.`,
  );
}
