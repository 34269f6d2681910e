// The `blocks` option of `Cfg.from`.

import { NONE } from "../../../bindings";
import { validateIterable } from "../../validation/arguments";
import { createNumberError, createTypeError, formatValue } from "../../validation/errors";
import { validateBlockCount } from "../../validation/limits";
import { Interner } from "../interner";

/** Copies `listedBlocks`, and checks that each is a block and is at `getIndex`, if that is given. */
export function copyListedBlocks<Block>(
  listedBlocks: Iterable<Block> | undefined,
  getIndex: ((block: Block) => number) | undefined,
): Block[] {
  const source: Block[] = Array.isArray(listedBlocks) ? listedBlocks : collectBlocks(listedBlocks);
  const blockCount = source.length;
  if (blockCount > 0) validateBlockCount(blockCount);
  const blocks = new Array<Block>(blockCount);
  for (let position = 0; position < blockCount; position++) {
    const block = source[position];
    if (block === undefined || block === null) throw createMissingBlockError(position, block);
    const index = getIndex === undefined ? position : getIndex(block);
    if (index !== position) throw createWrongIndexError(position, index);
    blocks[position] = block;
  }
  return blocks;
}

/** A table that takes ownership of `blocks`, which must be distinct. */
export function internListedBlocks<Block>(blocks: Block[]): Interner<Block> {
  const interner = new Interner(blocks);
  const duplicate = interner.findDuplicate();
  if (duplicate === NONE) return interner;
  throw new RangeError(`blocks must be distinct, got ${formatValue(blocks[duplicate])} twice.`);
}

function collectBlocks<Block>(listedBlocks: Iterable<Block> | undefined): Block[] {
  validateIterable("blocks", listedBlocks);
  const blocks: Block[] = [];
  for (const block of listedBlocks!) validateBlockCount(blocks.push(block));
  return blocks;
}

function createMissingBlockError(position: number, block: unknown): Error {
  return createTypeError(`blocks[${position}]`, "a block", block);
}

function createWrongIndexError(position: number, index: unknown): Error {
  return createNumberError(`getIndex(blocks[${position}])`, String(position), index);
}
