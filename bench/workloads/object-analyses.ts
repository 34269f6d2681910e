// Analyses of a program's own block objects, by the hand-written baseline and by blockflow.
import { Cfg, dominators, reversePostorder } from "blockflow";
import {
  type Block,
  computeDominators,
  computeReversePostorder,
} from "../baselines/object-baseline.js";

/** Analyses one function. `blocks[0]` is its entry, and every block is reachable. */
export type ObjectAnalysis = (blocks: Block[]) => (Block | undefined)[];

/** The baseline, and blockflow by each form of `Cfg.from`. */
export type Implementation = "baseline" | "entry" | "blocks" | "getIndex";

const successors = (block: Block): Block[] => block.successors;
const getIndex = (block: Block): number => block.id;

const buildFromEntry = (blocks: Block[]): Cfg<Block> => Cfg.from({ entry: blocks[0], successors });
const buildFromBlocks = (blocks: Block[]): Cfg<Block> => Cfg.from({ blocks, successors });
const buildWithGetIndex = (blocks: Block[]): Cfg<Block> =>
  Cfg.from({ blocks, getIndex, successors });

function collectIdoms(cfg: Cfg<Block>, blocks: Block[]): (Block | undefined)[] {
  const tree = dominators(cfg);
  return blocks.map((block) => tree.idom(block));
}

export const objectAnalyses = {
  "Reverse postorder": {
    baseline: (blocks) => computeReversePostorder(blocks[0]),
    entry: (blocks) => reversePostorder(buildFromEntry(blocks)),
    blocks: (blocks) => reversePostorder(buildFromBlocks(blocks)),
    getIndex: (blocks) => reversePostorder(buildWithGetIndex(blocks)),
  },
  Dominators: {
    baseline: (blocks) => {
      const getIdom = computeDominators(blocks[0]);
      return blocks.map((block) => getIdom(block));
    },
    entry: (blocks) => collectIdoms(buildFromEntry(blocks), blocks),
    blocks: (blocks) => collectIdoms(buildFromBlocks(blocks), blocks),
    getIndex: (blocks) => collectIdoms(buildWithGetIndex(blocks), blocks),
  },
} satisfies Record<string, Record<Implementation, ObjectAnalysis>>;
