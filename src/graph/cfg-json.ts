import type { Adjacency } from "./edge-kind";
import { serializeBlock, serializeBlocks, type BlockJson, type BlockLookup } from "./inspection";

export interface CfgJson {
  entry: BlockJson;
  /** In block order. `handlers` is absent where a block has none. */
  blocks: { block: BlockJson; successors: BlockJson[]; handlers?: BlockJson[] }[];
}

/** `blockMap` labels the blocks. It may be that of the graph from which `cfg` derives. @internal */
export function serializeCfg<Block>(
  blockMap: BlockLookup<Block>,
  cfg: Adjacency<Block> & { entry: Block; blocks: readonly Block[] },
): CfgJson {
  const blocks = cfg.blocks.map((block) => {
    const handlers = serializeBlocks(blockMap, cfg.handlers(block));
    return {
      block: serializeBlock(blockMap, block),
      successors: serializeBlocks(blockMap, cfg.successors(block)),
      ...(handlers.length > 0 && { handlers }),
    };
  });
  return { entry: serializeBlock(blockMap, cfg.entry), blocks };
}
