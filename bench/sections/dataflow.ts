import { fileURLToPath } from "node:url";
import { Cfg, computeLiveness, placePhis } from "blockflow";
import type { VariablesGraph } from "../../test/support/corpus";
import { hashSets } from "../../test/support/hash-sets";
import { findReachable } from "../../test/support/oracles/search";
import { transposeLists } from "../../test/support/reference-graph";
import { compileLlvmHarness, startHarnessOnText } from "../harness/native";
import { runInFreshProcess } from "../harness/processes";
import { createBenchmark, mapValues, runInterleaved, sumBy } from "../harness/timing";
import { formatComparison, formatDuration, formatTargetStatus } from "../report/markdown";
import type { Options, Report, Table } from "../report/markdown";
import { assertSameResult, loadBenchmarkCorpus } from "../workloads/corpus";
import { createObjectFunction, livenessSolvers } from "../workloads/object-liveness";
import { createGroupHeading, groupBySize, TOTAL_GROUP_INDEX } from "../workloads/size-groups";
import type { GraphGroup } from "../workloads/size-groups";

export { measureDataflowGrowth } from "../workloads/dataflow-growth";

const MODULE_PATH = fileURLToPath(import.meta.url);

interface IndexedFunction extends VariablesGraph {
  cfg: Cfg;
}

/** By the name of the harness's request. There is one target for each size class. */
const ANALYSES = {
  liveness: {
    label: "Liveness",
    targets: [1.5, 2, 2, 3],
    run: ({ cfg, uses, defs, variableCount }: IndexedFunction) =>
      computeLiveness(cfg, { uses, defs, variableCount }).getLiveIn(0).length,
  },
  phis: {
    label: "Phi placement",
    targets: [1.5, 2, 4, 6],
    run: ({ cfg, uses, defs, variableCount }: IndexedFunction) =>
      placePhis(cfg, { uses, defs, variableCount }).getVariables(0).length,
  },
};

const OBJECT_ROWS = [
  { name: "callbacks", label: "computeLiveness", targets: [3, 3, 3, 3] },
  { name: "callbacksWithCfg", label: "Cfg.from and computeLiveness", targets: [] },
  { name: "lattice", label: "solveDataflow", targets: [1, 1, 1, 1] },
] as const;

function formatWorkload({ graphs }: GraphGroup<VariablesGraph>): string {
  const lines = graphs.flatMap(({ successors, variableCount, uses, defs }) => [
    `${successors.length} ${variableCount}`,
    ...successors.map((targets, block) =>
      [targets, uses[block], defs[block]].flatMap((list) => [list.length, ...list]).join(" "),
    ),
  ]);
  return [graphs.length, ...lines].join("\n");
}

function computeHashes(input: IndexedFunction): number[] {
  const { blocks } = input.cfg;
  const liveness = computeLiveness(input.cfg, input);
  const phis = placePhis(input.cfg, input);
  return [
    hashSets(blocks.map((block) => liveness.getLiveIn(block))),
    hashSets(blocks.map((block) => liveness.getLiveOut(block))),
    hashSets(blocks.map((block) => phis.getVariables(block))),
  ];
}

function formatBaselineCells(groups: GraphGroup[], times: number[]): string[] {
  return [...times.map((time, index) => formatDuration(time / groups[index].blockCount)), ""];
}

function formatResultCells(
  groups: GraphGroup[],
  times: number[],
  baselineTimes: number[],
  targets: readonly number[],
): string[] {
  const isMet = targets.every((target, index) => baselineTimes[index] / times[index] >= target);
  const targetList = [...new Set(targets)].length === 1 ? [targets[0]] : targets;
  return [
    ...times.map((time, index) =>
      formatComparison(time, baselineTimes[index], groups[index].blockCount),
    ),
    targets.length > 0 ? formatTargetStatus(`${targetList.join("x, ")}x`, isMet) : "",
  ];
}

export async function measureAgainstLlvm(options: Options): Promise<Report> {
  const harness = compileLlvmHarness("bench/baselines/time_llvm_dataflow.cpp");
  if (!harness) return { tables: [], skipped: "no llvm-config, LLVM headers or C++ compiler" };
  const functions = loadBenchmarkCorpus("variables", options).map((graph) =>
    Object.assign(graph, { cfg: Cfg.fromSuccessors(graph.successors) }),
  );
  const groups = groupBySize(functions);
  const sendRequest = startHarnessOnText([harness], groups.map(formatWorkload));
  const expectedHashes = await sendRequest<number[][]>(TOTAL_GROUP_INDEX, "results");
  functions.forEach((input, index) =>
    assertSameResult(computeHashes(input), expectedHashes[index], input.name),
  );

  const baseline = `LLVM ${await sendRequest<string>(TOTAL_GROUP_INDEX, "version")}`;
  const rows = createGroupHeading(groups);
  const bars = [];
  for (const [request, { label, targets, run }] of Object.entries(ANALYSES)) {
    const benchmarkGroups = groups.map(({ graphs }, index) => ({
      blockflow: createBenchmark(() => sumBy(graphs, run)),
      llvm: () => sendRequest(index, request),
    }));
    const best = await runInterleaved(benchmarkGroups, 6);
    const times = best.map((time) => time.blockflow);
    const llvmTimes = best.map((time) => time.llvm);
    rows.push(
      [label, "LLVM", ...formatBaselineCells(groups, llvmTimes)],
      ["", "blockflow", ...formatResultCells(groups, times, llvmTimes, targets)],
    );
    bars.push({
      baseline,
      workload: label,
      ratio: llvmTimes[TOTAL_GROUP_INDEX] / times[TOTAL_GROUP_INDEX],
    });
  }
  const caption = "Clang's functions, time per block. In brackets: how many times as fast as LLVM.";
  return { baselines: [baseline], bars, tables: [{ caption, rows }] };
}

/** A backward state of `solveDataflow` covers only the blocks with a path to an exit. */
function canAllBlocksExit({ successors }: VariablesGraph): boolean {
  const exits = [...successors.keys()].filter((block) => successors[block].length === 0);
  return findReachable(transposeLists(successors), exits).size === successors.length;
}

export async function measureAgainstSets(options: Options): Promise<Table> {
  const graphs = loadBenchmarkCorpus("variables", options).filter(canAllBlocksExit);
  const functions = graphs.map((graph) => Object.assign(graph, createObjectFunction(graph)));
  for (const input of functions) {
    for (const solve of Object.values(livenessSolvers)) {
      const getLiveIn = solve(input);
      const liveIn = input.blocks.map((block) => Array.from(getLiveIn(block), ({ id }) => id));
      assertSameResult(hashSets(liveIn), input.expect.liveInHash, input.name);
    }
  }

  const groups = groupBySize(functions).slice(0, TOTAL_GROUP_INDEX);
  const benchmarkGroups = groups.map((group) =>
    mapValues(livenessSolvers, (solve) =>
      createBenchmark(() =>
        sumBy(group.graphs, (input) => [...solve(input)(input.blocks[0])].length),
      ),
    ),
  );
  const best = await runInterleaved(benchmarkGroups, 4);
  const baselineTimes = best.map((time) => time.baseline);
  const rows = OBJECT_ROWS.map(({ name, label, targets }) => {
    const times = best.map((time) => time[name]);
    return ["", label, ...formatResultCells(groups, times, baselineTimes, targets)];
  });
  return {
    caption:
      "Blocks and variables as objects, time per block. In brackets: how many times as fast as " +
      "the hand-written worklist.",
    rows: [
      ...createGroupHeading(groups),
      ["Liveness", "worklist with Sets", ...formatBaselineCells(groups, baselineTimes)],
      ...rows,
    ],
  };
}

/** Each table has its own process, so that it is compiled for one type of block, as a real tool is. */
export default async function measureDataflow(options: Options): Promise<Report> {
  const report = await runInFreshProcess<Report>(MODULE_PATH, "measureAgainstLlvm", options);
  report.tables.push(
    await runInFreshProcess<Table>(MODULE_PATH, "measureAgainstSets", options),
    await runInFreshProcess<Table>(MODULE_PATH, "measureDataflowGrowth", options),
  );
  return report;
}
