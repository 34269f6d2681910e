import type { Rewrite } from "../../bindings";
import { Cfg } from "./cfg";

/** The graph that a pass made of `original`. Its blocks keep their identity and order. */
export function createRewrittenCfg<Block>(
  original: Cfg<Block>,
  rewrite: Rewrite<unknown>,
): Cfg<Block> {
  const { graph, keptBlocks } = rewrite;
  const { blockMap } = original;
  return Cfg.fromHandle(graph, keptBlocks ? blockMap.restrictTo(keptBlocks) : blockMap);
}
