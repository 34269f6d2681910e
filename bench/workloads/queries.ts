import * as blockflow from "blockflow";
import type { Cfg } from "blockflow";

/** A query about one block, or about two. */
export type Query<Block> = (block: Block, other: Block) => unknown;

/** Runs every analysis on `cfg`, and returns the queries that users call in loops. */
export function createQueries<Block>(cfg: Cfg<Block>): Record<string, Query<Block>> {
  const components = blockflow.stronglyConnectedComponents(cfg);
  const tree = blockflow.dominators(cfg);
  const control = blockflow.controlDependence(cfg);
  const forest = blockflow.loops(cfg);
  const state = blockflow.reachability(cfg);
  const forwarding = blockflow.removeEmptyBlocks(cfg, () => false);
  const stack = blockflow.stackDepth(cfg, (block) => ({
    peak: 1,
    deltas: cfg.successors(block).map(() => 0),
  }));
  return {
    "the loop alone": (block) => block,
    indexOf: (block) => cfg.indexOf(block),
    successors: (block) => cfg.successors(block),
    handlers: (block) => cfg.handlers(block),
    predecessors: (block) => cfg.predecessors(block),
    componentOf: (block) => components.componentOf(block),
    inCycle: (block) => components.inCycle(block),
    members: (block) => components.members(cfg.indexOf(block) % components.count),
    cycle: (block) => components.cycle(cfg.indexOf(block) % components.count),
    findCycle: (block) => components.findCycle(block),
    getSuccessors: (block) => components.getSuccessors(cfg.indexOf(block) % components.count),
    has: (block) => tree.has(block),
    idom: (block) => tree.idom(block),
    dominates: (block, other) => tree.dominates(block, other),
    children: (block) => tree.children(block),
    commonDominator: (block, other) => tree.commonDominator(block, other),
    frontier: (block) => tree.frontier(block),
    iteratedFrontier: (block, other) => tree.iteratedFrontier([block, other]),
    controllersOf: (block) => control.controllersOf(block),
    loopOf: (block) => forest.loopOf(block),
    depth: (block) => forest.depth(block),
    "contains, with loopOf": (block, other) => forest.loopOf(block)?.contains(other),
    isReachable: (block) => state.isReachable(block),
    isIrreducible: (block) => state.isIrreducible(block),
    "isEdgeLive, with successors": (block) =>
      cfg.successors(block).some((to) => state.isEdgeLive(block, to)),
    forward: (block) => forwarding.forward(block),
    at: (block) => stack.at(block),
  };
}
