import * as bindings from "../../bindings";
import { IntBuffer, UNREACHED, type DominatorTreeHandle } from "../../bindings";
import type { IntervalsHandle, JoinEdgeIndexHandle, ParentIndexHandle } from "../../bindings";
import type { BlockIndexMap } from "../graph/block-index-map";
import { getGraphHandle, type Cfg } from "../graph/cfg";
import { createInstanceId, defineInspection } from "../graph/inspection";
import { serializeBlock, type BlockJson } from "../graph/inspection";
import { validateOptions } from "../validation/arguments";
import { readEntries, type EntriesArgument } from "./entries";

export interface ExitOptions<Block> {
  /**
   * Where the function ends. A block that reaches none of these is outside the tree.
   *
   * The default is every block with no successors, whatever its handlers, and one block of each
   * infinite loop that leads nowhere else: the one that a depth-first search finishes first.
   */
  readonly exits?: Iterable<Block>;
}

export interface DominatorTreeJson {
  kind: "dominators" | "postDominators";
  /** The blocks in the tree, in block order. `idom` is `null` at the top. */
  blocks: { block: BlockJson; idom: BlockJson | null }[];
}

/**
 * The dominator tree of the reachable blocks. With `entries`, its root is a virtual entry, which
 * appears as `undefined`. Near-linear time on every graph.
 */
export function dominators<Block>(
  cfg: Cfg<Block>,
  options?: EntriesArgument<Block>,
): DominatorTree<Block> {
  const entries = readEntries(cfg, options);
  return new DominatorTree(cfg, bindings.computeDominatorTree(cfg.graph, entries), "dominators");
}

/**
 * The post-dominator tree of all blocks, reachable or not. Its root is a virtual exit, which
 * appears as `undefined`. Near-linear time on every graph.
 */
export function postDominators<Block>(
  cfg: Cfg<Block>,
  options?: ExitOptions<Block>,
): DominatorTree<Block> {
  const graph = getGraphHandle(cfg);
  if (options !== undefined) validateOptions("options", options);
  const exits = options?.exits;
  const exitIndices = exits === undefined ? undefined : cfg.blockMap.toIndices(exits, "exits");
  const tree = bindings.computePostDominatorTree(graph, exitIndices);
  return new DominatorTree(cfg, tree, "postDominators");
}

/**
 * Dominators or post-dominators. `has` and `idom` are ready at once; each other query builds its
 * index on first use, in linear time.
 */
export class DominatorTree<Block = number> {
  static {
    defineInspection(this.prototype, "DominatorTree");
  }

  private readonly instanceId = createInstanceId();
  readonly #cfg: Cfg<Block>;
  readonly #blockMap: BlockIndexMap<Block>;
  readonly #tree: DominatorTreeHandle;
  readonly #kind: DominatorTreeJson["kind"];
  #intervals: IntervalsHandle | undefined;
  /** A plain copy of the intervals, which makes `dominates` as fast as a program's own arrays. */
  #subtreeBounds: number[] | undefined;
  #parentIndex: ParentIndexHandle | undefined;
  #joinEdgeIndex: JoinEdgeIndexHandle | undefined;

  /** @internal */
  constructor(cfg: Cfg<Block>, tree: DominatorTreeHandle, kind: DominatorTreeJson["kind"]) {
    this.#cfg = cfg;
    this.#blockMap = cfg.blockMap;
    this.#tree = tree;
    this.#kind = kind;
  }

  /** Whether `block` is in the tree: it is reachable or, for post-dominators, reaches an exit. */
  has(block: Block): boolean {
    const index = this.#blockMap.getIndex(block);
    return bindings.getImmediateDominator(this.#tree, index) !== UNREACHED;
  }

  /** The immediate dominator; `undefined` at the top of the tree and outside it. */
  idom(block: Block): Block | undefined {
    const blockMap = this.#blockMap;
    const index = blockMap.getIndex(block);
    return blockMap.getBlockOrUndefined(bindings.getImmediateDominator(this.#tree, index));
  }

  /** Reflexive, and false if either block is outside the tree. Constant time. */
  dominates(dominator: Block, block: Block): boolean {
    const blockMap = this.#blockMap;
    const dominatorIndex = blockMap.getIndex(dominator, "dominator");
    const blockIndex = blockMap.getIndex(block);
    const bounds = this.#subtreeBounds ?? this.cacheSubtreeBounds();
    const position = bounds[2 * blockIndex];
    return bounds[2 * dominatorIndex] <= position && position < bounds[2 * dominatorIndex + 1];
  }

  /** The blocks that `block` immediately dominates, as in `order()`. O(their number). */
  children(block: Block): Block[] {
    const blockMap = this.#blockMap;
    const index = blockMap.getIndex(block);
    return blockMap.toBlocks(bindings.collectChildren(this.getIntervals(), index));
  }

  /** The nearest block that dominates both, if there is one. O(log blocks). */
  commonDominator(a: Block, b: Block): Block | undefined {
    const blockMap = this.#blockMap;
    const first = blockMap.getIndex(a, "a");
    const second = blockMap.getIndex(b, "b");
    const intervals = this.getIntervals();
    const parentIndex = (this.#parentIndex ??= bindings.buildParentIndex(this.#tree, intervals));
    const dominator = bindings.findCommonDominator(intervals, parentIndex, first, second);
    return blockMap.getBlockOrUndefined(dominator);
  }

  /**
   * The tree's preorder, with children by decreasing postorder number. Every dominator comes first
   * and, in a reducible graph, every edge but a back edge points forwards.
   */
  order(): Block[] {
    return this.#blockMap.toBlocks(bindings.getTreePreorder(this.getIntervals()));
  }

  /**
   * The blocks where the dominance of `block` ends: it dominates a predecessor of each, and does
   * not strictly dominate them. In the order of `cfg.blocks`; O(log edges) for each.
   */
  frontier(block: Block): Block[] {
    const index = this.#blockMap.getIndex(block);
    const indices = IntBuffer.acquire();
    indices.push(index);
    return this.computeFrontier(indices, false);
  }

  /**
   * The frontiers of `blocks`, their frontiers, and so on: where SSA puts the phi nodes of a
   * variable that `blocks` assign. In the order of `cfg.blocks`; O(log edges) for each block given
   * and each edge into the result, however large the graph.
   *
   * It assumes that an exception leaves at the end of a block. To build SSA form for a graph with
   * handlers, use `placePhis`, which allows for an exception at any point.
   */
  iteratedFrontier(blocks: Iterable<Block>): Block[] {
    return this.computeFrontier(this.#blockMap.toIndices(blocks, "blocks"), true);
  }

  /** Each block's immediate dominator, as plain data to compare or snapshot. */
  toJSON(): DominatorTreeJson {
    const { blockMap, blocks } = this.#cfg;
    const serializeNode = (block: Block): DominatorTreeJson["blocks"][number] => {
      const idom = this.idom(block);
      return {
        block: serializeBlock(blockMap, block),
        idom: idom === undefined ? null : serializeBlock(blockMap, idom),
      };
    };
    return {
      kind: this.#kind,
      blocks: blocks.filter((block) => this.has(block)).map(serializeNode),
    };
  }

  private computeFrontier(blocks: IntBuffer, isIterated: boolean): Block[] {
    const cfg = this.#cfg;
    const intervals = this.getIntervals();
    const joinEdges = (this.#joinEdgeIndex ??= bindings.buildJoinEdgeIndex(
      this.#kind === "dominators" ? cfg.graph : cfg.transposedGraph,
      this.#tree,
      intervals,
    ));
    return cfg.blockMap.toBlocks(
      bindings.computeFrontier(intervals, joinEdges, blocks, isIterated),
    );
  }

  private cacheSubtreeBounds(): number[] {
    return (this.#subtreeBounds = bindings.copySubtreeBounds(this.getIntervals()));
  }

  private getIntervals(): IntervalsHandle {
    return (this.#intervals ??= bindings.computePreorderIntervals(this.#tree));
  }
}
