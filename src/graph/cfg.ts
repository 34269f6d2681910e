import * as bindings from "../../bindings";
import { IntBuffer, NONE, type GraphHandle } from "../../bindings";
import { validateFunction, validateOptions } from "../validation/arguments";
import { createTypeError } from "../validation/errors";
import { BlockIndexMap } from "./block-index-map";
import { serializeCfg, type CfgJson } from "./cfg-json";
import type { EdgeKind } from "./edge-kind";
import { readCallbacks, type GraphDescription } from "./input/callbacks";
import { readCsr } from "./input/csr";
import { readEdges } from "./input/edges";
import { readSuccessors, type HandlerLists, type SuccessorLists } from "./input/successors";
import { createInstanceId, defineInspection } from "./inspection";

export interface EntryOption {
  /** Defaults to block 0. */
  readonly entry?: number;
}

export interface SuccessorOptions extends EntryOption {
  /** For each block, the targets of its exception edges. */
  readonly handlers?: HandlerLists;
}

/**
 * An immutable control-flow graph over the caller's own blocks. There is nothing to dispose.
 *
 * The constructors copy their input in O(blocks + edges). They throw a `TypeError` or `RangeError`
 * for a wrong value, an empty graph, or more than 12 million blocks or 60 million edges. Every
 * query but `indexOf`, here and on results, throws for a block that is not in the graph.
 */
export class Cfg<Block = number> {
  static {
    defineInspection(this.prototype, "Cfg");
  }

  private readonly instanceId = createInstanceId();
  readonly #graph: GraphHandle;
  readonly #blockMap: BlockIndexMap<Block>;
  #blocks: readonly Block[] | undefined;
  #transposedGraph: GraphHandle | undefined;

  private constructor(graph: GraphHandle, blockMap: BlockIndexMap<Block>) {
    this.#graph = graph;
    this.#blockMap = blockMap;
  }

  /** Blocks are 0 to `successors.length - 1`, and `successors[b]` lists where block `b` may go. */
  static fromSuccessors(successors: SuccessorLists, options?: SuccessorOptions): Cfg<number> {
    if (options !== undefined) validateOptions("options", options);
    return Cfg.fromHandle(readSuccessors(successors, options?.handlers, options?.entry));
  }

  /** Blocks are 0 to `blockCount - 1`. Each block's successors keep the order of `edges`. */
  static fromEdges(
    blockCount: number,
    edges: Iterable<readonly [from: number, to: number] | ArrayLike<number>>,
    options?: EntryOption,
  ): Cfg<number> {
    return Cfg.fromHandle(readEdges(blockCount, edges, getEntryOption(options)));
  }

  /** Block `b` has the successors in `targets` from `offsets[b]` up to `offsets[b + 1]`. */
  static fromCsr(
    offsets: ArrayLike<number>,
    targets: ArrayLike<number>,
    options?: EntryOption,
  ): Cfg<number> {
    return Cfg.fromHandle(readCsr(offsets, targets, getEntryOption(options)));
  }

  /**
   * Blocks are any values but `undefined` and `null`. `successors` and `handlers` run once for each
   * block.
   */
  static from<Block>(description: GraphDescription<Block>): Cfg<Block> {
    const { graph, blockMap } = readCallbacks(description);
    return new Cfg(graph, blockMap);
  }

  /** Without `blockMap`, each block is its own index. @internal */
  static fromHandle<Block = number>(
    graph: GraphHandle,
    blockMap?: BlockIndexMap<Block>,
  ): Cfg<Block> {
    return new Cfg(graph, blockMap ?? new BlockIndexMap(bindings.getBlockCount(graph)));
  }

  /** @internal */
  get graph(): GraphHandle {
    return this.#graph;
  }

  /** The graph with its edges reversed. The first use is an operation. @internal */
  get transposedGraph(): GraphHandle {
    return (this.#transposedGraph ??= bindings.transposeGraph(this.#graph));
  }

  /** @internal */
  get blockMap(): BlockIndexMap<Block> {
    return this.#blockMap;
  }

  get entry(): Block {
    return this.#blockMap.getBlock(bindings.getEntry(this.#graph));
  }

  /** The `blocks` option as given, then the other blocks as they were found. Frozen. */
  get blocks(): readonly Block[] {
    return (this.#blocks ??= Object.freeze(this.#blockMap.copyBlocks()));
  }

  get blockCount(): number {
    return this.#blockMap.blockCount;
  }

  /** Edges of both kinds, counting parallel edges one by one. */
  get edgeCount(): number {
    return bindings.getEdgeCount(this.#graph);
  }

  /** The block's index in `blocks`, or -1. */
  indexOf(block: Block): number {
    return this.#blockMap.findIndex(block);
  }

  /** The targets of the block's successor edges, in the order given. */
  successors(block: Block): Block[] {
    const blockMap = this.#blockMap;
    return bindings.getSuccessors(this.#graph, blockMap.getIndex(block), blockMap.blocks);
  }

  /** The targets of the block's handler edges, in the order given. */
  handlers(block: Block): Block[] {
    const blockMap = this.#blockMap;
    return blockMap.toBlocks(bindings.getHandlers(this.#graph, blockMap.getIndex(block)));
  }

  /**
   * One item for each edge of either kind into `block`, in the order of `blocks`, unreachable ones
   * included. The first call costs O(blocks + edges).
   */
  predecessors(block: Block): Block[] {
    const blockMap = this.#blockMap;
    const index = blockMap.getIndex(block);
    return bindings.getSuccessors(
      this.#transposedGraph ?? this.transposedGraph,
      index,
      blockMap.blocks,
    );
  }

  /** The same blocks, with only the edges that `predicate` accepts. It runs once for each edge. */
  filterEdges(predicate: (from: Block, to: Block, kind: EdgeKind) => boolean): Cfg<Block> {
    validateFunction("predicate", predicate);
    const graph = this.#graph;
    const blockMap = this.#blockMap;
    const targets = IntBuffer.acquire();
    for (let index = 0, edge = 0; index < blockMap.blockCount; index++) {
      const from = blockMap.getBlock(index);
      const firstHandler = bindings.getFirstHandler(graph, index);
      for (const endEdge = bindings.getEndEdge(graph, index); edge < endEdge; edge++) {
        const target = bindings.getEdgeTarget(graph, edge);
        const kind = edge < firstHandler ? "successor" : "handler";
        targets.push(predicate(from, blockMap.getBlock(target), kind) ? target : NONE);
      }
    }
    return new Cfg(bindings.retargetEdges(graph, targets), blockMap);
  }

  /** The entry, and each block with its edges, as plain data to compare or snapshot. */
  toJSON(): CfgJson {
    return serializeCfg(this.#blockMap, this);
  }
}

/** The graph behind a function's parameter `cfg`, which must be a `Cfg`. @internal */
export function getGraphHandle<Block>(cfg: Cfg<Block>): GraphHandle {
  if (cfg instanceof Cfg) return cfg.graph;
  const factory = "toCfg" in Object(cfg) ? "its toCfg()" : "Cfg.from";
  throw createTypeError("cfg", `a Cfg, such as ${factory} returns`, cfg);
}

function getEntryOption(options: SuccessorOptions | undefined): number | undefined {
  if (options === undefined) return undefined;
  validateOptions("options", options);
  if (options.handlers === undefined) return options.entry;
  throw new TypeError("options.handlers is supported only by Cfg.fromSuccessors and Cfg.from.");
}
