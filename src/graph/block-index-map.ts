import { IntBuffer, NONE } from "../../bindings";
import { isIndex, validateIterable } from "../validation/arguments";
import { createIndexError, createRangeError, createTypeError } from "../validation/errors";
import { Interner } from "./interner";

/** Translates between users' blocks and the indices that the kernels use. Immutable. */
export class BlockIndexMap<Block> {
  readonly blockCount: number;
  /** `undefined` if each block is its own index. It must not be changed. */
  readonly blocks: Block[] | undefined;
  private interner: Interner<Block> | undefined;
  private readonly getUserIndex: ((block: Block) => number) | undefined;

  /**
   * @param interner A table of `blocks`, if there is one already.
   * @param getUserIndex The user's `getIndex`, which makes a table unnecessary.
   */
  constructor(
    blockCount: number,
    blocks?: Block[],
    interner?: Interner<Block>,
    getUserIndex?: (block: Block) => number,
  ) {
    this.blockCount = blockCount;
    this.blocks = blocks;
    this.interner = interner;
    this.getUserIndex = getUserIndex;
  }

  /** Whether each block is its own index. */
  get isIdentity(): boolean {
    return this.blocks === undefined;
  }

  /** The block's index, or `NONE`. It may run user code, so call it before a binding. */
  findIndex(block: Block): number {
    if (this.blocks !== undefined) return this.lookUpIndex(this.blocks, block);
    return isIndex(block, this.blockCount) ? block | 0 : NONE;
  }

  private lookUpIndex(blocks: Block[], block: Block): number {
    const { getUserIndex } = this;
    if (getUserIndex !== undefined && block != null) {
      const index = getUserIndex(block);
      if (isIndex(index, blocks.length) && block === blocks[index]) return index | 0;
      // The block is unknown, or the user has renumbered it since the graph was built.
    }
    return (this.interner ??= new Interner(blocks)).findIndex(block);
  }

  /** The block's index. If it is not in the graph, throws an error about the parameter `name`. */
  getIndex(block: Block, name?: string): number {
    const index = this.findIndex(block);
    if (index === NONE) throw this.createUnknownBlockError(name ?? "block", block);
    return index;
  }

  /** The indices of the iterable parameter `name`, for a binding. */
  toIndices(blocks: Iterable<Block>, name: string): IntBuffer {
    validateIterable(name, blocks);
    const indices = IntBuffer.acquire();
    for (const block of blocks) {
      const index = this.findIndex(block);
      if (index === NONE) throw this.createUnknownBlockError(`${name}[${indices.length}]`, block);
      indices.push(index);
    }
    return indices;
  }

  getBlock(index: number): Block {
    return this.blocks === undefined ? (index as Block) : this.blocks[index];
  }

  /** As `getBlock`, with `undefined` for a negative index, which is a kernel's "no block". */
  getBlockOrUndefined(index: number): Block | undefined {
    return index < 0 ? undefined : this.getBlock(index);
  }

  /** A new array of all blocks, in order. */
  copyBlocks(): Block[] {
    if (this.blocks !== undefined) return this.blocks.slice();
    const indices = new Array<number>(this.blockCount);
    for (let index = 0; index < indices.length; index++) indices[index] = index;
    return indices as Block[];
  }

  /** The blocks with these indices. It takes ownership of `indices`, and may return that array. */
  toBlocks(indices: number[]): Block[] {
    return this.blocks === undefined ? (indices as Block[]) : selectBlocks(this.blocks, indices);
  }

  /** One pair of blocks for each `from, to` in `endpoints`. */
  toEdges(endpoints: readonly number[]): [from: Block, to: Block][] {
    const edges: [Block, Block][] = [];
    for (let index = 0; index < endpoints.length; index += 2) {
      edges.push([this.getBlock(endpoints[index]), this.getBlock(endpoints[index + 1])]);
    }
    return edges;
  }

  /** The map of a graph that has only `keptBlocks`, which are ascending. It takes ownership. */
  restrictTo(keptBlocks: number[]): BlockIndexMap<Block> {
    return new BlockIndexMap(keptBlocks.length, this.toBlocks(keptBlocks));
  }

  /** The map of a graph that also has `newBlocks`. An error calls each of them `name`. */
  append(newBlocks: readonly Block[], name: string): BlockIndexMap<Block> {
    const { blockCount } = this;
    if (newBlocks.length === 0) return this;
    if (this.isIdentity && newBlocks.every((block, index) => block === blockCount + index)) {
      return new BlockIndexMap(blockCount + newBlocks.length);
    }
    const interner = new Interner(this.copyBlocks());
    newBlocks.forEach((block, index) => {
      if (block == null) throw createTypeError(name, "a block", block);
      if (interner.intern(block) === blockCount + index) return;
      throw createRangeError(name, "a block that is not in the graph yet", block);
    });
    return new BlockIndexMap(interner.values.length, interner.values, interner);
  }

  /** The error for a parameter `name` whose value, `block`, is not in the graph. */
  createUnknownBlockError(name: string, block: Block): Error {
    if (this.blocks === undefined) return createIndexError(name, block, this.blockCount);
    return createRangeError(name, "a block of this graph", block);
  }
}

/** The elements of `blocks` at `indices`. */
export function selectBlocks<Block>(blocks: readonly Block[], indices: number[]): Block[] {
  const result = new Array<Block>(indices.length);
  for (let index = 0; index < indices.length; index++) result[index] = blocks[indices[index]];
  return result;
}
