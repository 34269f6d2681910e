import { Cfg, reachability } from "blockflow";
import type { FunctionGraph } from "blockflow/formats";

/** A function, and for each of its branches the successor to keep, in the order of folding. */
export interface FoldPlan {
  graph: FunctionGraph;
  branches: { block: number; keptTarget: number }[];
}

export interface Fold {
  graph: FunctionGraph;
  block: number;
  keptTarget: number;
  deadBlocks: number[];
}

/** Fibonacci hashing: pseudorandom values that are the same in every run. */
const hashInteger = (block: number): number => Math.imul(block + 1, 0x9e3779b1) >>> 8;

/** The graphs have no instructions, so a hash replaces the constants that an optimiser finds. */
export function planFolds(graph: FunctionGraph): FoldPlan {
  const branches = graph.successors.flatMap((targets, block) =>
    new Set(targets).size > 1
      ? [{ block, keptTarget: targets[hashInteger(block) % targets.length] }]
      : [],
  );
  return { graph, branches: branches.sort((a, b) => hashInteger(a.block) - hashInteger(b.block)) };
}

/** Folds the planned branches in order, skipping those that have become unreachable. */
export function applyFolds(plans: FoldPlan[]): {
  folds: Fold[];
  setupMs: number;
  foldingMs: number;
} {
  const start = performance.now();
  const states = plans.map(({ graph }) =>
    reachability(Cfg.fromSuccessors(graph.successors, graph)),
  );
  const setupEnd = performance.now();

  const folds: Fold[] = [];
  plans.forEach(({ graph, branches }, index) => {
    const live = states[index];
    for (const { block, keptTarget } of branches) {
      if (!live.isReachable(block)) continue;
      folds.push({ graph, block, keptTarget, deadBlocks: live.foldBranch(block, keptTarget) });
    }
  });
  return { folds, setupMs: setupEnd - start, foldingMs: performance.now() - setupEnd };
}
