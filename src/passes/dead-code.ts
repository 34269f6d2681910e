import * as bindings from "../../bindings";
import type { Rewrite } from "../../bindings";
import { dominators } from "../analyses/dominators";
import type { BlockIndexMap } from "../graph/block-index-map";
import { getGraphHandle, type Cfg } from "../graph/cfg";
import { serializeCfg, type CfgJson } from "../graph/cfg-json";
import { defineInspection, serializeBlocks } from "../graph/inspection";
import type { BlockJson, Serializable } from "../graph/inspection";
import { createRewrittenCfg } from "../graph/rewrite";
import type { ReachabilityCallbacks } from "../reachability/deletion-events";
import { reachability, type LiveView } from "../reachability/reachability";
import { validateFunction } from "../validation/arguments";
import { createRangeError, formatValue } from "../validation/errors";

/** Removes the blocks that the entry does not reach by edges of either kind. O(blocks + edges). */
export function removeUnreachable<Block>(
  cfg: Cfg<Block>,
): DeadCodeRemoval<Block> & Serializable<DeadCodeRemovalJson> {
  return new DeadCodeRemovalResult(cfg, bindings.removeUnreachable(getGraphHandle(cfg)));
}

/**
 * Visits each block that is still live, in the order of `dominators(cfg).order()`. Where `decide`
 * returns the successor that is taken, the block's other successor edges are deleted. The result
 * lacks exactly what is unreachable then. It costs dominators, and one `foldBranch` for each fold.
 * @throws {RangeError} if `decide` returns a block that is not a successor.
 */
export function simplifyBranches<Block>(
  cfg: Cfg<Block>,
  decide: (block: Block, live: LiveView<Block>) => Block | undefined,
  callbacks?: ReachabilityCallbacks<Block>,
): DeadCodeRemoval<Block> & Serializable<DeadCodeRemovalJson> {
  const state = reachability(cfg, callbacks);
  validateFunction("decide", decide);
  const live: LiveView<Block> = {
    isReachable: (block) => state.isReachable(block),
    isEdgeLive: (from, to, kind) => state.isEdgeLive(from, to, kind),
    isIrreducible: (block) => state.isIrreducible(block),
  };
  for (const block of dominators(cfg).order()) {
    if (!state.isReachable(block)) continue;
    const taken = decide(block, live);
    if (taken === undefined) continue;
    if (cfg.indexOf(taken) < 0) {
      const name = `The result of decide for block ${formatValue(block)}`;
      throw createRangeError(name, "one of its successors or undefined", taken);
    }
    state.foldBranch(block, taken);
  }
  return new DeadCodeRemovalResult(cfg, state.buildLiveSubgraph());
}

export interface DeadCodeRemoval<Block = number> {
  readonly cfg: Cfg<Block>;
  /** In the order of the old graph's blocks. */
  readonly removedBlocks: Block[];
  /** One pair wherever a block `to` that remains has lost `from` as a predecessor. */
  readonly removedEdges: [from: Block, to: Block][];
}

export interface DeadCodeRemovalJson {
  cfg: CfgJson;
  removedBlocks: BlockJson[];
  removedEdges: BlockJson[][];
}

class DeadCodeRemovalResult<Block> implements DeadCodeRemoval<Block> {
  static {
    defineInspection(this.prototype, "DeadCodeRemoval");
  }

  readonly cfg: Cfg<Block>;
  readonly removedBlocks: Block[];
  readonly removedEdges: [from: Block, to: Block][];
  readonly #originalBlockMap: BlockIndexMap<Block>;

  constructor(original: Cfg<Block>, rewrite: Rewrite<number[]>) {
    const { blockMap } = original;
    this.cfg = createRewrittenCfg(original, rewrite);
    this.removedBlocks = blockMap.toBlocks(rewrite.removedBlocks);
    this.removedEdges = blockMap.toEdges(rewrite.changes);
    this.#originalBlockMap = blockMap;
  }

  toJSON(): DeadCodeRemovalJson {
    const blockMap = this.#originalBlockMap;
    return {
      cfg: serializeCfg(blockMap, this.cfg),
      removedBlocks: serializeBlocks(blockMap, this.removedBlocks),
      removedEdges: this.removedEdges.map((edge) => serializeBlocks(blockMap, edge)),
    };
  }
}
