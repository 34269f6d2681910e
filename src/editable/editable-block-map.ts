import { NONE } from "../../bindings";
import { BlockIndexMap } from "../graph/block-index-map";
import { Interner } from "../graph/interner";
import { isIndex } from "../validation/arguments";
import { createRangeError, createTypeError } from "../validation/errors";

/**
 * Translates between users' blocks and the indices of an editable graph. A new block has the next
 * index, and a removed one leaves a gap until `compact`. It never runs user code: a `getIndex`
 * knows nothing of new blocks, and could edit the graph between two lookups.
 */
export class EditableBlockMap<Block> {
  /** The number of indices in use, those of removed blocks included. */
  indexCount: number;
  removedCount = 0;
  /** `indexCount` while each block is its own index and none has been removed, and otherwise 0. */
  private identityCount: number;
  /** `undefined` while each block is its own index. */
  private interner: Interner<Block> | undefined = undefined;
  private removedIndices: Set<number> | undefined = undefined;
  /** An integer above every block so far, or `undefined` once a block has not been a number. */
  private nextNumber: number | undefined;
  /** The result of `getSnapshot`, until a block is added or removed. */
  private snapshot: BlockIndexMap<Block> | undefined;

  constructor(source: BlockIndexMap<Block>) {
    this.indexCount = source.blockCount;
    this.nextNumber = this.identityCount = source.isIdentity ? source.blockCount : 0;
    this.snapshot = source;
    if (source.isIdentity) return;
    this.interner = new Interner(source.copyBlocks());
    for (const block of this.interner.values) this.reserveNumber(block);
  }

  /** The block's index, or `NONE`. */
  findIndex(block: Block): number {
    const { interner } = this;
    let index = NONE;
    if (interner !== undefined) index = interner.findIndex(block);
    else if (isIndex(block, this.indexCount)) index = block | 0;
    return this.removedIndices?.has(index) ? NONE : index;
  }

  /** The block's index. If it is not in the graph, throws an error about the parameter `name`. */
  getIndex(block: Block, name: string): number {
    return isIndex(block, this.identityCount) ? block | 0 : this.lookUpIndex(block, name);
  }

  getBlock(index: number): Block {
    return this.interner === undefined ? (index as Block) : this.interner.values[index];
  }

  /** As `getBlock`, with `undefined` for a negative index, which is a kernel's "no block". */
  getBlockOrUndefined(index: number): Block | undefined {
    return index < 0 ? undefined : this.getBlock(index);
  }

  /** The blocks with these indices. It takes ownership of `indices`, and may return that array. */
  toBlocks(indices: number[]): Block[] {
    const blocks = this.interner?.values;
    return blocks === undefined ? (indices as Block[]) : indices.map((index) => blocks[index]);
  }

  /** Checks the parameter `newBlock`, and returns it or its default. */
  validateNewBlock(newBlock: Block | undefined): Block {
    if (newBlock === undefined && Number.isSafeInteger(this.nextNumber))
      return this.nextNumber as Block;
    if (newBlock != null && this.findIndex(newBlock) === NONE) return newBlock;
    throw createNewBlockError(newBlock);
  }

  /** Gives the next index to a block from `validateNewBlock`, and returns the block. */
  append(block: Block): Block {
    if (this.identityCount > 0 && block === this.identityCount)
      this.nextNumber = ++this.identityCount;
    else this.registerBlock(block);
    this.indexCount++;
    this.snapshot = undefined;
    return block;
  }

  /** Removes the block with this index. `getBlock` still returns it, until `compact`. */
  remove(index: number): void {
    (this.removedIndices ??= new Set()).add(index);
    this.removedCount++;
    this.identityCount = 0;
    this.snapshot = undefined;
  }

  /** Renumbers the blocks in order, without gaps. */
  compact(): void {
    this.interner = new Interner(this.renumberBlocks().blocks);
    this.indexCount = this.interner.values.length;
    this.removedIndices = undefined;
    this.removedCount = 0;
  }

  /** An immutable map of the blocks, renumbered as by `compact`. */
  getSnapshot(): BlockIndexMap<Block> {
    return (this.snapshot ??= this.createSnapshot());
  }

  private createSnapshot(): BlockIndexMap<Block> {
    if (this.identityCount > 0) return new BlockIndexMap(this.identityCount);
    const { blocks, newIndices } = this.renumberBlocks();
    return new BlockIndexMap(
      blocks.length,
      blocks,
      undefined,
      createIndexLookup(this.interner, newIndices),
    );
  }

  /** The blocks that remain, and by old index their new one, or `NONE`. */
  private renumberBlocks(): { blocks: Block[]; newIndices: number[] } {
    const blocks = new Array<Block>(this.indexCount - this.removedCount);
    const newIndices = new Array<number>(this.indexCount).fill(0);
    for (const index of this.removedIndices ?? []) newIndices[index] = NONE;
    for (let index = 0, blockCount = 0; index < newIndices.length; index++) {
      if (newIndices[index] === NONE) continue;
      newIndices[index] = blockCount;
      blocks[blockCount++] = this.getBlock(index);
    }
    return { blocks, newIndices };
  }

  private reserveNumber(block: Block): void {
    if (typeof block !== "number") this.nextNumber = undefined;
    else if (this.nextNumber !== undefined && block >= this.nextNumber)
      this.nextNumber = Math.floor(block) + 1;
  }

  private registerBlock(block: Block): void {
    if (this.interner === undefined && block !== this.indexCount) {
      this.interner = new Interner(new BlockIndexMap<Block>(this.indexCount).copyBlocks());
      this.identityCount = 0;
    }
    this.interner?.append(block);
    this.reserveNumber(block);
  }

  private lookUpIndex(block: Block, name: string): number {
    const index = this.findIndex(block);
    if (index !== NONE) return index;
    const isWrongType = this.interner === undefined && typeof block !== "number";
    throw (isWrongType ? createTypeError : createRangeError)(name, "a block of this graph", block);
  }
}

function createNewBlockError(newBlock: unknown): Error {
  if (newBlock == null) return createTypeError("newBlock", "a block", newBlock);
  return createRangeError("newBlock", "a block that is not in this graph yet", newBlock);
}

/**
 * A `getIndex` for a snapshot. It shares `interner`, so that `toCfg` hashes no block again. The
 * snapshot checks each result, so later changes to `interner` do no harm.
 */
function createIndexLookup<Block>(
  interner: Interner<Block> | undefined,
  newIndices: number[],
): (block: Block) => number {
  return (block) => {
    const index = interner === undefined ? block : interner.findIndex(block);
    return isIndex(index, newIndices.length) ? newIndices[index] : NONE;
  };
}
