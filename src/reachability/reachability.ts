import * as bindings from "../../bindings";
import { EdgeKindCode, type ReachabilityHandle, type Rewrite } from "../../bindings";
import type { BlockIndexMap } from "../graph/block-index-map";
import { getGraphHandle, type Cfg } from "../graph/cfg";
import { serializeCfg, type CfgJson } from "../graph/cfg-json";
import { createAbsentEdgeError, formatEdge } from "../graph/edge-errors";
import { encodeEdgeKind, type EdgeKind } from "../graph/edge-kind";
import { createInstanceId, defineInspection } from "../graph/inspection";
import { serializeBlocks, type BlockJson } from "../graph/inspection";
import { createRewrittenCfg } from "../graph/rewrite";
import { DeletionEventQueue, type ReachabilityCallbacks } from "./deletion-events";

/** What is still live, without the means to change it. */
export interface LiveView<Block = number> {
  /** Whether a path of live edges leads from the entry to `block`. Constant time. */
  isReachable(block: Block): boolean;
  /**
   * Whether `from` is reachable and still has such an edge; of either kind, if `kind` is left out.
   * O(log degree).
   */
  isEdgeLive(from: Block, to: Block, kind?: EdgeKind): boolean;
  /**
   * Whether `block` is reachable and lies on a cycle that remains when edges to dominators are
   * dropped, in the graph as it is now. After a deletion into that loop it may cost its edges.
   */
  isIrreducible(block: Block): boolean;
}

/** The live blocks and edges, and the other blocks in block order. */
export interface ReachabilityJson extends CfgJson {
  unreachableBlocks: BlockJson[];
}

/**
 * Keeps track of which blocks are reachable while edges are deleted, exactly, on any graph. `cfg`
 * itself does not change. Initialisation takes near-linear time.
 */
export function reachability<Block>(
  cfg: Cfg<Block>,
  callbacks?: ReachabilityCallbacks<Block>,
): Reachability<Block> {
  return new Reachability(cfg, bindings.createReachabilityState(getGraphHandle(cfg)), callbacks);
}

export class Reachability<Block = number> implements LiveView<Block> {
  static {
    defineInspection(this.prototype, "Reachability");
  }

  private readonly instanceId = createInstanceId();
  readonly #cfg: Cfg<Block>;
  readonly #blockMap: BlockIndexMap<Block>;
  readonly #state: ReachabilityHandle;
  readonly #eventQueue: DeletionEventQueue<Block> | undefined;

  /** @internal */
  constructor(
    cfg: Cfg<Block>,
    state: ReachabilityHandle,
    callbacks: ReachabilityCallbacks<Block> | undefined,
  ) {
    this.#cfg = cfg;
    this.#blockMap = cfg.blockMap;
    this.#state = state;
    this.#eventQueue = callbacks === undefined ? undefined : new DeletionEventQueue(callbacks);
  }

  isReachable(block: Block): boolean {
    return bindings.isReachable(this.#state, this.#blockMap.getIndex(block));
  }

  isEdgeLive(from: Block, to: Block, kind?: EdgeKind): boolean {
    const source = this.#blockMap.getIndex(from, "from");
    const target = this.#blockMap.getIndex(to, "to");
    const kindCode = kind === undefined ? EdgeKindCode.Either : encodeEdgeKind(kind);
    return bindings.isEdgeLive(this.#state, source, target, kindCode);
  }

  isIrreducible(block: Block): boolean {
    return bindings.isIrreducible(this.#state, this.#blockMap.getIndex(block));
  }

  /**
   * Deletes one edge from `from` to `to`, and returns the blocks that became unreachable. It does
   * nothing if no such edge is live.
   *
   * It costs O(log degree) plus the edges of those blocks; in an irreducible loop, at worst the
   * edges of that loop.
   * @throws {RangeError} if the graph never had such an edge.
   */
  killEdge(from: Block, to: Block, kind: EdgeKind = "successor"): Block[] {
    const source = this.#blockMap.getIndex(from, "from");
    const target = this.#blockMap.getIndex(to, "to");
    const kindCode = encodeEdgeKind(kind);
    const removedEdges = this.#eventQueue?.hasEdgeListener ? [] : undefined;
    const deadBlocks = bindings.killEdge(this.#state, source, target, kindCode, removedEdges);
    if (deadBlocks === undefined) throw createMissingEdgeError(this.#cfg, from, to, kind);
    return this.reportDeletion(deadBlocks, removedEdges);
  }

  /**
   * Deletes every successor edge of `from` but one to `keep`, and returns the blocks that became
   * unreachable. Handlers stay. It does nothing in an unreachable block. It costs what `killEdge`
   * does, and the number of edges that `from` had at first.
   * @throws {RangeError} if `keep` never was a successor, or `from` is live and that edge is not.
   */
  foldBranch(from: Block, keep: Block): Block[] {
    const source = this.#blockMap.getIndex(from, "from");
    const target = this.#blockMap.getIndex(keep, "keep");
    const removedEdges = this.#eventQueue?.hasEdgeListener ? [] : undefined;
    const deadBlocks = bindings.foldBranch(this.#state, source, target, removedEdges);
    if (deadBlocks === undefined) throw createMissingEdgeError(this.#cfg, from, keep, "successor");
    return this.reportDeletion(deadBlocks, removedEdges);
  }

  /** An independent copy, with only the callbacks given here. O(blocks + edges). */
  clone(callbacks?: ReachabilityCallbacks<Block>): Reachability<Block> {
    return new Reachability(this.#cfg, bindings.cloneReachabilityState(this.#state), callbacks);
  }

  /** The live blocks and edges, in their old order. Near-linear time. */
  toCfg(): Cfg<Block> {
    return createRewrittenCfg(this.#cfg, this.buildLiveSubgraph());
  }

  /** The current state, as plain data to compare or snapshot. */
  toJSON(): ReachabilityJson {
    const unreachableBlocks = this.#cfg.blocks.filter((block) => !this.isReachable(block));
    return {
      ...serializeCfg(this.#blockMap, this.toCfg()),
      unreachableBlocks: serializeBlocks(this.#blockMap, unreachableBlocks),
    };
  }

  /** @internal */
  buildLiveSubgraph(): Rewrite<number[]> {
    return bindings.buildLiveSubgraph(this.#cfg.graph, this.#state);
  }

  private reportDeletion(deadIndices: number[], removedEdges: number[] | undefined): Block[] {
    const deadBlocks = this.#blockMap.toBlocks(deadIndices);
    this.#eventQueue?.dispatchEvents(deadBlocks, this.#blockMap.toBlocks(removedEdges ?? []));
    return deadBlocks;
  }
}

function createMissingEdgeError<Block>(
  cfg: Cfg<Block>,
  from: Block,
  to: Block,
  kind: EdgeKind,
): RangeError {
  const originalTargets = kind === "successor" ? cfg.successors(from) : cfg.handlers(from);
  if (!originalTargets.includes(to)) return createAbsentEdgeError(cfg, from, to, kind);
  return new RangeError(`The ${formatEdge(from, to, kind)} was already deleted.`);
}
