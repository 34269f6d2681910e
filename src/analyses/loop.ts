import * as bindings from "../../bindings";
import { createInstanceId, defineInspection } from "../graph/inspection";
import { serializeBlock, serializeBlocks, type BlockJson } from "../graph/inspection";
import type { LoopQueries } from "./loop-queries";

export interface LoopJson {
  header: BlockJson;
  /** The header of the parent loop, or `null`. */
  parent: BlockJson | null;
  depth: number;
  blocks: BlockJson[];
  entries: BlockJson[];
  latches: BlockJson[];
  exitEdges: BlockJson[][];
}

const NO_LOOPS: readonly never[] = Object.freeze([]);

/**
 * One loop. Each list is frozen, and made on first use at about the cost of the edges of the blocks
 * in it. The first of its kind in a forest also builds an index, in linear time.
 */
export class Loop<Block = number> {
  static {
    defineInspection(this.prototype, "Loop");
  }

  private readonly instanceId = createInstanceId();
  readonly header: Block;
  /** 1 for an outermost loop. */
  readonly depth: number;
  readonly parent: Loop<Block> | undefined;
  readonly children: readonly Loop<Block>[];
  readonly #queries: LoopQueries<Block>;
  readonly #index: number;
  #blocks: readonly Block[] | undefined;
  #entries: readonly Block[] | undefined;
  #latches: readonly Block[] | undefined;
  #exitEdges: readonly (readonly [from: Block, to: Block])[] | undefined;

  private constructor(
    queries: LoopQueries<Block>,
    index: number,
    parent: Loop<Block> | undefined,
    children: readonly Loop<Block>[],
  ) {
    this.header = queries.cfg.blockMap.getBlock(bindings.getLoopHeader(queries.forest, index));
    this.depth = bindings.getLoopDepth(queries.forest, index);
    this.parent = parent;
    this.children = children;
    this.#queries = queries;
    this.#index = index;
  }

  /** A forest's loops, by index. @internal */
  static createAll<Block>(queries: LoopQueries<Block>): Loop<Block>[] {
    const parentByLoop = bindings.getLoopParents(queries.forest);
    const childrenByLoop = new Array<Loop<Block>[] | undefined>(parentByLoop.length);
    for (const parent of parentByLoop) if (parent >= 0) childrenByLoop[parent] ??= [];
    const loops: Loop<Block>[] = [];
    parentByLoop.forEach((parent, index) => {
      const children = childrenByLoop[index] ?? NO_LOOPS;
      loops.push(new Loop(queries, index, parent < 0 ? undefined : loops[parent], children));
      if (parent >= 0) childrenByLoop[parent]!.push(loops[index]);
    });
    childrenByLoop.forEach(Object.freeze);
    return loops;
  }

  /** The header, the loop's own blocks in the order of `cfg.blocks`, then those of each child. */
  get blocks(): readonly Block[] {
    return (this.#blocks ??= Object.freeze(this.#queries.collectBlocks(this.#index)));
  }

  /**
   * The members that are the graph's entry or have a reachable predecessor outside, header first.
   * More than one makes the loop irreducible.
   */
  get entries(): readonly Block[] {
    return (this.#entries ??= Object.freeze(this.#queries.collectEntries(this.#index)));
  }

  /** The members with an edge to the header, in the order of `cfg.blocks`. */
  get latches(): readonly Block[] {
    return (this.#latches ??= Object.freeze(this.#queries.collectLatches(this.#index)));
  }

  /** One pair for each edge, of either kind, from a member to a block outside. */
  get exitEdges(): readonly (readonly [from: Block, to: Block])[] {
    return (this.#exitEdges ??= Object.freeze(
      this.#queries.collectExitEdges(this.#index).map((edge) => Object.freeze(edge)),
    ));
  }

  /** Whether `block` is a member, also of a nested loop. Constant time. */
  contains(block: Block): boolean {
    return this.#queries.containsBlock(this.#index, block);
  }

  /** The loop with all its lists, as plain data to compare or snapshot. */
  toJSON(): LoopJson {
    const { blockMap } = this.#queries.cfg;
    return {
      header: serializeBlock(blockMap, this.header),
      parent: this.parent === undefined ? null : serializeBlock(blockMap, this.parent.header),
      depth: this.depth,
      blocks: serializeBlocks(blockMap, this.blocks),
      entries: serializeBlocks(blockMap, this.entries),
      latches: serializeBlocks(blockMap, this.latches),
      exitEdges: this.exitEdges.map((edge) => serializeBlocks(blockMap, edge)),
    };
  }
}
