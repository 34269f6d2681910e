import * as blockflow from "blockflow";
import { Cfg, dominators } from "blockflow";
import type { CorpusGraph, CpythonGraph } from "../../test/support/corpus";
import { createSeededRandom } from "../../test/support/generators/random";
import { TOTAL_GROUP_INDEX, groupBySize } from "../workloads/size-groups";
import { assertSameResult, loadBenchmarkCorpus } from "../workloads/corpus";
import { passes } from "../workloads/operations";
import {
  formatInteger,
  formatDuration,
  type Options,
  type Report,
  type Table,
  formatRatio,
} from "../report/markdown";
import { mapValues, runInterleaved, sumBy, createBenchmark } from "../harness/timing";

const buildCfg = ({ successors, handlers }: CorpusGraph): Cfg<number> =>
  Cfg.fromSuccessors(successors, { handlers });

const computeStackSize = (cfg: Cfg<number>, { peak, deltas }: CpythonGraph): number =>
  blockflow.stackDepth(cfg, (block) => ({ peak: peak[block], deltas: deltas[block] })).max;

async function measureCleanupPasses(graphs: CpythonGraph[]): Promise<Table> {
  for (const graph of graphs) {
    const cfg = buildCfg(graph);
    const cold = blockflow.coldBlocks(cfg).toSorted((a, b) => a - b);
    assertSameResult({ stackSize: computeStackSize(cfg, graph), cold }, graph.expect, graph.name);
  }
  const workloads: Record<string, typeof computeStackSize> = {
    ...passes,
    stackDepth: computeStackSize,
  };
  const groups = groupBySize(graphs).filter((group) => group.graphs.length > 0);
  const benchmarkGroups = groups.map((group) =>
    mapValues(workloads, (run) =>
      createBenchmark(() => sumBy(group.graphs, (graph) => run(buildCfg(graph), graph))),
    ),
  );
  const best = await runInterleaved(benchmarkGroups, 6);
  const rows = Object.keys(workloads).map((name) => [
    name,
    ...best.map((time, index) => formatDuration(time[name] / groups[index].blockCount)),
  ]);
  return {
    caption: "CPython's graphs, with their handlers, time per block.",
    rows: [["Pass", ...groups.map(({ label }) => label)], ...rows],
  };
}

interface FoldedGraph extends CorpusGraph {
  /** For each block, the successor that its branch is known to take. */
  taken: (number | undefined)[];
}

/** Each strategy visits the blocks in dominator order, folds branches, and counts the live blocks. */
const strategies: Record<string, (cfg: Cfg<number>, graph: FoldedGraph) => number> = {
  "A single pass": (cfg, { successors, taken }) => {
    const live = successors.map((_, block) => block === 0);
    return sumBy(dominators(cfg).order(), (block) => {
      if (!live[block]) return 0;
      const takenTarget = taken[block];
      if (takenTarget !== undefined) live[takenTarget] = true;
      else for (const target of successors[block]) live[target] = true;
      return 1;
    });
  },
  "With incremental reachability": (cfg, { taken }) => {
    const order = dominators(cfg).order();
    const state = blockflow.reachability(cfg);
    const deadBlockCount = sumBy(order, (block) => {
      const takenTarget = state.isReachable(block) ? taken[block] : undefined;
      return takenTarget === undefined ? 0 : state.foldBranch(block, takenTarget).length;
    });
    return order.length - deadBlockCount;
  },
  "With one separate search": (cfg, { successors, taken }) => {
    const folded = [...successors];
    for (const block of dominators(cfg).order()) {
      const takenTarget = taken[block];
      if (takenTarget !== undefined) folded[block] = [takenTarget];
    }
    return cfg.blockCount - blockflow.unreachableBlocks(Cfg.fromSuccessors(folded)).length;
  },
  "simplifyBranches, which also builds the new graph": (cfg, { taken }) =>
    blockflow.simplifyBranches(cfg, (block) => taken[block]).cfg.blockCount,
};

async function measureFoldingStrategies(graphs: CorpusGraph[]): Promise<Table> {
  const random = createSeededRandom(1);
  const pickTakenTarget = (targets: number[]): number | undefined =>
    targets.length > 1 && random(8) === 0 ? targets[random(targets.length)] : undefined;
  const foldedGraphs = graphs.map(({ name, successors }) => ({
    name,
    successors,
    taken: successors.map(pickTakenTarget),
  }));

  const results = mapValues(strategies, (run) =>
    foldedGraphs.map((graph) => run(buildCfg(graph), graph)),
  );
  const [singlePass, ...exact] = Object.keys(strategies);
  for (const strategy of exact)
    assertSameResult(results[strategy], results[exact[0]], `the live blocks of "${strategy}"`);
  const countMismatches = (strategy: string): number =>
    results[strategy].filter((liveBlockCount, graph) => liveBlockCount !== results[exact[0]][graph])
      .length;

  const groups = groupBySize(foldedGraphs);
  const benchmarkGroups = groups.map((group) =>
    mapValues(strategies, (run) =>
      createBenchmark(() => sumBy(group.graphs, (graph) => run(buildCfg(graph), graph))),
    ),
  );
  const best = await runInterleaved(benchmarkGroups, 6);
  const rows = Object.keys(strategies).map((strategy) => [
    strategy,
    ...best.map((time, index) => formatDuration(time[strategy] / groups[index].blockCount)),
    formatRatio(best[TOTAL_GROUP_INDEX][strategy] / best[TOTAL_GROUP_INDEX][singlePass]),
    `${countMismatches(strategy)} of ${formatInteger(foldedGraphs.length)}`,
  ]);
  return {
    caption: "Clang's graphs with one branch in eight folded, time per block.",
    rows: [["Strategy", ...groups.map(({ label }) => label), "Cost", "Incorrect graphs"], ...rows],
  };
}

export default async function measurePasses(options: Options): Promise<Report> {
  const cleanupTable = await measureCleanupPasses(loadBenchmarkCorpus("cpython", options));
  return {
    tables: [cleanupTable, await measureFoldingStrategies(loadBenchmarkCorpus("llvm", options))],
  };
}
