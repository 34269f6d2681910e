// The result of a bit-vector problem, in the two formats of `BlockSetsField`.

import { BlockSetsField, NONE, SetEntry, STRIP_SHIFT } from "../assembly/layout";
import { NULL_ADDRESS, persistResult, readArrayField, readField } from "./runtime";
import type { Address, RecordHandle } from "./runtime";
import type { NullAddress } from "./runtime/address";
import { getArrayStart, getRecordStart, getWords } from "./runtime/handle";

/** The start or the end of a block. */
export const enum BlockSide {
  In,
  Out,
}

/** Two sets of facts for each block. Every list is ascending. */
export interface IndexSets {
  hasFact(block: number, side: BlockSide, fact: number): boolean;
  collectFacts(block: number, side: BlockSide): number[];
  /** The blocks whose `in` set has `fact`. */
  collectBlocks(fact: number, blockCount: number): number[];
}

/** Ends the operation. Returns `undefined` if the result exceeds `MAX_SET_ENTRY_COUNT`. */
export function takeBlockSets(sets: Address<"BlockSets"> | NullAddress): IndexSets | undefined {
  if (sets === NULL_ADDRESS) return undefined;
  const bytesPerSet = readField(sets, BlockSetsField.DenseBytesPerSet);
  if (bytesPerSet === NONE) return new SparseSets(persistResult(sets));
  return new DenseSets(readArrayField(sets, BlockSetsField.Words), bytesPerSet);
}

/** No kernel reads a result again, and a small one is cheaper to copy than to persist and evict. */
class DenseSets implements IndexSets {
  constructor(
    private readonly words: readonly number[],
    private readonly bytesPerSet: number,
  ) {}

  hasFact(block: number, side: BlockSide, fact: number): boolean {
    const bit = 8 * (2 * block + side) * this.bytesPerSet + fact;
    return hasBit(this.words[bit >> 5], bit);
  }

  collectFacts(block: number, side: BlockSide): number[] {
    const { words, bytesPerSet } = this;
    const facts: number[] = [];
    for (
      let index = 0, byte = (2 * block + side) * bytesPerSet;
      index < bytesPerSet;
      index++, byte++
    ) {
      appendBits(facts, (words[byte >> 2] >> (8 * (byte & 3))) & 0xff, 8 * index);
    }
    return facts;
  }

  collectBlocks(fact: number, blockCount: number): number[] {
    const blocks: number[] = [];
    for (let block = 0; block < blockCount; block++) {
      if (this.hasFact(block, BlockSide.In, fact)) blocks.push(block);
    }
    return blocks;
  }
}

const WORDS_PER_STRIP = SetEntry.Out - SetEntry.In;

class SparseSets implements IndexSets {
  constructor(private readonly handle: RecordHandle<"BlockSets">) {}

  /** O(log strips). */
  hasFact(block: number, side: BlockSide, fact: number): boolean {
    const words = getWords(this.handle);
    const entries = this.getFieldStart(BlockSetsField.Words);
    const offsets = this.getFieldStart(BlockSetsField.EntryOffsets);
    const start = this.getFieldStart(BlockSetsField.Starts) + block;
    const strip = fact >> STRIP_SHIFT;
    const getEntry = (index: number): number => entries + words[offsets + index];
    const index = findPartitionPoint(
      words[start],
      words[start + 1],
      (middle) => words[getEntry(middle) + SetEntry.Strip] < strip,
    );
    if (index === words[start + 1] || words[getEntry(index) + SetEntry.Strip] !== strip)
      return false;
    return hasStripBit(words, getEntry(index) + side * WORDS_PER_STRIP, fact);
  }

  collectFacts(block: number, side: BlockSide): number[] {
    const words = getWords(this.handle);
    const entries = this.getFieldStart(BlockSetsField.Words);
    const offsets = this.getFieldStart(BlockSetsField.EntryOffsets);
    const start = this.getFieldStart(BlockSetsField.Starts) + block;
    const facts: number[] = [];
    for (let index = words[start]; index < words[start + 1]; index++) {
      const entry = entries + words[offsets + index];
      const firstFact = words[entry + SetEntry.Strip] << STRIP_SHIFT;
      for (let word = 0; word < WORDS_PER_STRIP; word++) {
        appendBits(facts, words[entry + side * WORDS_PER_STRIP + word], firstFact + 32 * word);
      }
    }
    return facts;
  }

  /** Scans the entries of the fact's strip, which are consecutive. */
  collectBlocks(fact: number): number[] {
    const words = getWords(this.handle);
    const entries = this.getFieldStart(BlockSetsField.Words);
    const end = entries + words[entries - 1];
    const strip = fact >> STRIP_SHIFT;
    const firstIndex = findPartitionPoint(
      0,
      (end - entries) / SetEntry.Size,
      (index) => words[entries + index * SetEntry.Size + SetEntry.Strip] < strip,
    );
    const blocks: number[] = [];
    let entry = entries + firstIndex * SetEntry.Size;
    for (; entry < end && words[entry + SetEntry.Strip] === strip; entry += SetEntry.Size) {
      if (hasStripBit(words, entry + SetEntry.In, fact)) blocks.push(words[entry + SetEntry.Block]);
    }
    return blocks.sort((a, b) => a - b);
  }

  private getFieldStart(field: BlockSetsField): number {
    return getArrayStart(getWords(this.handle), getRecordStart(this.handle), field);
  }
}

/** The first index in [`low`, `high`) for which `isBefore` is false, or `high`. A binary search. */
function findPartitionPoint(
  low: number,
  high: number,
  isBefore: (index: number) => boolean,
): number {
  while (low < high) {
    const middle = (low + high) >> 1;
    if (isBefore(middle)) low = middle + 1;
    else high = middle;
  }
  return low;
}

function hasBit(word: number, bit: number): boolean {
  return (word & (1 << (bit & 31))) !== 0;
}

function hasStripBit(words: Int32Array, start: number, fact: number): boolean {
  return hasBit(words[start + ((fact >> 5) % WORDS_PER_STRIP)], fact);
}

/** Appends `firstFact + i` for each set bit `i` of `bits`. */
function appendBits(facts: number[], bits: number, firstFact: number): void {
  for (; bits !== 0; bits &= bits - 1) facts.push(firstFact + 31 - Math.clz32(bits & -bits));
}
