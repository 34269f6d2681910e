// Every public function that takes a whole graph, for the sections that run them all.
import * as blockflow from "blockflow";
import { type Cfg, dominators, type EntriesOption, reachability } from "blockflow";
import { sumBy } from "../harness/timing";
import { analyses, type BatchColumn, type Operation } from "./analyses";

/** Simulates constant propagation: every eighth block takes its first successor. */
const getTakenSuccessor = <Block>(cfg: Cfg<Block>, block: Block): Block | undefined =>
  cfg.indexOf(block) % 8 === 7 ? cfg.successors(block)[0] : undefined;

const getMiddleBlock = <Block>(cfg: Cfg<Block>): Block => cfg.blocks[cfg.blockCount >> 1];

/** Returns a `createBlock` callback for a graph whose blocks are numbers or objects. */
function createBlockFactory<Block>(cfg: Cfg<Block>): () => Block {
  let nextNumber = cfg.blockCount;
  return () => (typeof cfg.entry === "number" ? nextNumber++ : {}) as Block;
}

const getTwoEntries = <Block>(cfg: Cfg<Block>): EntriesOption<Block> => ({
  entries: [cfg.entry, getMiddleBlock(cfg)],
});

export const passes = {
  simplifyBranches: (cfg) =>
    blockflow.simplifyBranches(cfg, (block) => getTakenSuccessor(cfg, block)).cfg.blockCount,
  removeUnreachable: (cfg) => blockflow.removeUnreachable(cfg).cfg.blockCount,
  removeEmptyBlocks: (cfg) =>
    blockflow.removeEmptyBlocks(
      cfg,
      (block) => cfg.indexOf(block) % 4 !== 0 && cfg.successors(block).length === 1,
    ).cfg.blockCount,
  mergeBlocks: (cfg) => blockflow.mergeBlocks(cfg).cfg.blockCount,
  splitCriticalEdges: (cfg) =>
    blockflow.splitCriticalEdges(cfg, createBlockFactory(cfg)).cfg.blockCount,
  insertPreheaders: (cfg) =>
    blockflow.insertPreheaders(cfg, createBlockFactory(cfg)).cfg.blockCount,
  coldBlocks: (cfg) => blockflow.coldBlocks(cfg).length,
} satisfies Record<string, Operation>;

export const operations: Record<string, Operation> = {
  "the graph alone": (cfg) => cfg.edgeCount,
  filterEdges: (cfg) => cfg.filterEdges((from, to) => from !== to).edgeCount,
  preorder: (cfg) => blockflow.preorder(cfg).length,
  postorder: (cfg) => blockflow.postorder(cfg).length,
  reversePostorder: analyses.reversePostorder.run,
  "reversePostorder, two entries": (cfg) =>
    blockflow.reversePostorder(cfg, getTwoEntries(cfg)).length,
  breadthFirst: (cfg) => blockflow.breadthFirst(cfg).length,
  unreachableBlocks: (cfg) => blockflow.unreachableBlocks(cfg).length,
  findReachable: (cfg) => blockflow.findReachable(cfg, [cfg.entry]).length,
  "findReachable, backward": (cfg) =>
    blockflow.findReachable(cfg, [getMiddleBlock(cfg)], { direction: "backward" }).length,
  findShortestPath: (cfg) =>
    blockflow.findShortestPath(cfg, cfg.entry, getMiddleBlock(cfg))?.length ?? 0,
  stronglyConnectedComponents: analyses.components.run,
  "topologicalOrder, or its cycle": (cfg) => {
    try {
      return blockflow.topologicalOrder(cfg).length;
    } catch (error) {
      if (error instanceof blockflow.CycleError) return error.cycle.length;
      throw error;
    }
  },
  dominators: analyses.dominators.run,
  "dominators, two entries": (cfg) => Number(dominators(cfg, getTwoEntries(cfg)).has(cfg.entry)),
  "dominators, order": (cfg) => dominators(cfg).order().length,
  "dominators, dominates on each block": (cfg) => {
    const tree = dominators(cfg);
    return sumBy(cfg.blocks, (block) => Number(tree.dominates(cfg.entry, block)));
  },
  "dominators, one frontier": (cfg) => dominators(cfg).frontier(getMiddleBlock(cfg)).length,
  "dominators, one iteratedFrontier": (cfg) =>
    dominators(cfg).iteratedFrontier([getMiddleBlock(cfg)]).length,
  postDominators: analyses.postDominators.run,
  "controlDependence, one block": (cfg) =>
    blockflow.controlDependence(cfg).controllersOf(getMiddleBlock(cfg)).length,
  loops: analyses.loops.run,
  "loops, two entries": (cfg) => blockflow.loops(cfg, getTwoEntries(cfg)).depth(cfg.entry),
  "loops, the outermost ones' lists": (cfg) =>
    sumBy(
      blockflow.loops(cfg).roots,
      ({ blocks, entries, latches, exitEdges }) =>
        blocks.length + entries.length + latches.length + exitEdges.length,
    ),
  reachability: (cfg) => Number(reachability(cfg).isReachable(cfg.entry)),
  "reachability, isIrreducible": (cfg) =>
    Number(reachability(cfg).isIrreducible(getMiddleBlock(cfg))),
  "reachability, clone, toCfg": (cfg) => reachability(cfg).clone().toCfg().edgeCount,
  "reachability, foldBranch": (cfg) => {
    const state = reachability(cfg);
    for (const block of cfg.blocks) {
      const taken = getTakenSuccessor(cfg, block);
      if (taken !== undefined) state.foldBranch(block, taken);
    }
    return Number(state.isReachable(getMiddleBlock(cfg)));
  },
  ...passes,
  stackDepth: (cfg) =>
    blockflow.stackDepth(cfg, (block) => ({ peak: 1, deltas: cfg.successors(block).map(() => 0) }))
      .max,
};

/** The columns of `analyzeBatch` that compute the same result as an operation. */
export const batchColumns: Record<string, BatchColumn[] | undefined> = {
  "the graph alone": [],
  reversePostorder: ["reversePostorder"],
  unreachableBlocks: ["reachable"],
  stronglyConnectedComponents: ["component"],
  dominators: ["idom"],
  postDominators: ["ipdom"],
  loops: ["loopDepth", "loopHeader"],
  "reachability, isIrreducible": ["irreducible"],
};
