import * as bindings from "../../bindings";
import { IntBuffer, type JaggedLists, type Rewrite } from "../../bindings";
import type { BlockIndexMap } from "../graph/block-index-map";
import { getGraphHandle, type Cfg } from "../graph/cfg";
import { serializeCfg, type CfgJson } from "../graph/cfg-json";
import { defineInspection, serializeBlocks } from "../graph/inspection";
import type { BlockJson, Serializable } from "../graph/inspection";
import { createRewrittenCfg } from "../graph/rewrite";
import { validateFunction } from "../validation/arguments";

/**
 * Joins `from` and `to` wherever `to` is the only successor of `from`, has no other predecessor,
 * is not the entry, has the same handlers, and `canMerge` agrees. O(blocks + edges).
 */
export function mergeBlocks<Block>(
  cfg: Cfg<Block>,
  canMerge: (from: Block, to: Block) => boolean = () => true,
): BlockMerge<Block> & Serializable<BlockMergeJson> {
  const graph = getGraphHandle(cfg);
  const { blockMap } = cfg;
  validateFunction("canMerge", canMerge);
  const candidates = bindings.collectMergeCandidates(graph);
  const pairs = IntBuffer.acquire();
  for (let index = 0; index < candidates.length; index += 2) {
    const from = candidates[index];
    const to = candidates[index + 1];
    if (!canMerge(blockMap.getBlock(from), blockMap.getBlock(to))) continue;
    pairs.push(from);
    pairs.push(to);
  }
  return new BlockMergeResult(cfg, bindings.mergeBlocks(graph, pairs));
}

export interface BlockMerge<Block = number> {
  readonly cfg: Cfg<Block>;
  /** Each sequence of two or more merged blocks, in execution order. The first is in `cfg`. */
  readonly chains: Block[][];
}

export interface BlockMergeJson {
  cfg: CfgJson;
  chains: BlockJson[][];
}

class BlockMergeResult<Block> implements BlockMerge<Block> {
  static {
    defineInspection(this.prototype, "BlockMerge");
  }

  readonly cfg: Cfg<Block>;
  readonly chains: Block[][];
  readonly #originalBlockMap: BlockIndexMap<Block>;

  constructor(original: Cfg<Block>, rewrite: Rewrite<JaggedLists>) {
    const { blockMap } = original;
    const { starts, items } = rewrite.changes;
    this.cfg = createRewrittenCfg(original, rewrite);
    this.chains = [];
    for (let chain = 0; chain < starts.length - 1; chain++) {
      this.chains.push(blockMap.toBlocks(items.slice(starts[chain], starts[chain + 1])));
    }
    this.#originalBlockMap = blockMap;
  }

  toJSON(): BlockMergeJson {
    const blockMap = this.#originalBlockMap;
    return {
      cfg: serializeCfg(blockMap, this.cfg),
      chains: this.chains.map((chain) => serializeBlocks(blockMap, chain)),
    };
  }
}
