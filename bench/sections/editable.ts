import { Cfg, dominators } from "blockflow";
import type { GraphWithDeletions } from "../../test/support/generators/adversarial-graphs";
import {
  createShapeEdits,
  growthScenarios,
  hardShapes,
  highDegreeScenarios,
  playScenario,
  type EditScenario,
} from "../../test/support/generators/edit-scenarios";
import { compileLlvmHarness, startHarnessOnText } from "../harness/native";
import {
  createBenchmark,
  createBenchmarkWithSetup,
  runInterleaved,
  sumBy,
  type BenchmarkCase,
  type Workload,
} from "../harness/timing";
import {
  formatComparison,
  formatDuration,
  formatInteger,
  formatRatio,
  formatRatioTarget,
  formatTargetStatus,
} from "../report/markdown";
import type { Options, Report, Table } from "../report/markdown";
import { assertSameResult, loadBenchmarkCorpus } from "../workloads/corpus";
import { createEditableGraph, preparePlayback } from "../workloads/edit-playback";
import { formatEditTraces, generateEditTrace } from "../workloads/edit-traces";
import { groupBySize, TOTAL_GROUP_INDEX } from "../workloads/size-groups";

/** How many times as fast as LLVM an edit with its query must be, by size class. */
const TARGET_RATIOS = [2, 2.5, 5, 25];
const MAX_REBUILDS_PER_EDIT = 5;
const SHAPE_SIZE = 20_000;
const SHAPE_SIZES = [500, 25_000];
const TIMED_ROUND_COUNT = 24;
/** The most that the time of one step may grow from the small size to the large one. */
const MAX_STEP_GROWTH = 10;
/** How long consecutive passes run for one sample, here and in time_llvm_edits.cpp. */
const SAMPLE_MS = 5;

/** The nanoseconds of the fastest pass in a sample, which is the statistic of LLVM's harness. */
function measureBestPass(setUp: () => Workload): number {
  const sampleEnd = performance.now() + SAMPLE_MS;
  let bestMs = Infinity;
  do {
    const playTraces = setUp();
    const start = performance.now();
    playTraces();
    bestMs = Math.min(bestMs, performance.now() - start);
  } while (performance.now() < sampleEnd);
  return bestMs * 1e6;
}

async function compareWithLlvm(harness: string, options: Options): Promise<Report> {
  const rows = [
    ["Graphs", "Size", "Edits", "LLVM, in total", "LLVM, tree only", "blockflow", "Target"],
  ];
  let version = "";
  for (const corpus of ["llvm", "julia"] as const) {
    const graphs = loadBenchmarkCorpus(corpus, options).map((graph, index) => ({
      ...graph,
      trace: generateEditTrace(graph.successors, index),
    }));
    const groups = groupBySize(graphs).slice(0, TOTAL_GROUP_INDEX);
    const sendRequest = startHarnessOnText(
      [harness],
      groups.map((group) => formatEditTraces(group.graphs)),
    );
    version = await sendRequest<string>(0, "version");
    const setUps = groups.map((group) => preparePlayback(group.graphs));
    for (const [index, { label }] of groups.entries()) {
      assertSameResult(
        setUps[index]()(),
        await sendRequest(index, "checksum"),
        `${corpus}, ${label}`,
      );
    }
    for (const [index, group] of groups.entries()) {
      const cases = {
        blockflow: () => measureBestPass(setUps[index]),
        edits: () => sendRequest(index, "edits"),
        mutations: () => sendRequest(index, "mutations"),
      };
      const [best] = await runInterleaved([cases], 0.6, 2);
      const llvm = best.edits - best.mutations;
      const editCount = sumBy(group.graphs, ({ trace }) => trace.length);
      rows.push([
        corpus === "llvm" ? "Clang's" : "Julia's",
        group.label,
        formatInteger(editCount),
        formatDuration(best.edits / editCount),
        formatDuration(llvm / editCount),
        formatComparison(best.blockflow, llvm, editCount),
        formatRatioTarget(TARGET_RATIOS[index], llvm / best.blockflow),
      ]);
    }
  }
  const caption =
    "Time for an edit with its query. In brackets: how many times as fast as LLVM's tree.";
  return { baselines: [`LLVM ${version}`], tables: [{ caption, rows }] };
}

/** The time of the slowest edit with its query, over that of a new graph and tree with the query. */
async function measureSlowestEdit(shape: GraphWithDeletions): Promise<number> {
  const lastBlock = shape.successors.length - 1;
  const edits = createShapeEdits(shape, TIMED_ROUND_COUNT);
  const bestTimes = edits.map(() => Infinity);
  const playEdits: BenchmarkCase = () => {
    const graph = createEditableGraph(shape.successors);
    edits.forEach((applyEdit, index) => {
      const start = performance.now();
      applyEdit(graph);
      graph.dominates(1, lastBlock);
      bestTimes[index] = Math.min(bestTimes[index], (performance.now() - start) * 1e6);
    });
    return Math.max(...bestTimes);
  };
  const rebuild = createBenchmark(() =>
    Number(dominators(Cfg.fromSuccessors(shape.successors)).dominates(1, lastBlock)),
  );
  const [best] = await runInterleaved([{ playEdits, rebuild }], 0);
  return best.playEdits / best.rebuild;
}

/** How much the time of one edit grows between `SHAPE_SIZES`, with a single query after all of them. */
async function measureBatchGrowth(
  build: (blockCount: number) => GraphWithDeletions,
): Promise<number> {
  const groups = SHAPE_SIZES.map((size) => {
    const shape = build(size);
    const edits = createShapeEdits(shape, size >> 3);
    const playEdits = createBenchmarkWithSetup(() => {
      const graph = createEditableGraph(shape.successors);
      return () => {
        for (const applyEdit of edits) applyEdit(graph);
        return graph.idom(1) ?? 0;
      };
    });
    return { timePerEdit: async () => (await playEdits()) / edits.length };
  });
  const [small, large] = await runInterleaved(groups, 0, 2);
  return large.timePerEdit / small.timePerEdit;
}

async function measureHardShapes(): Promise<Table> {
  const worstByShape = new Map<string, [rebuildCount: number, growth: number]>();
  for (const { name, build } of hardShapes) {
    const [rebuildCount, growth] = worstByShape.get(name) ?? [0, 0];
    worstByShape.set(name, [
      Math.max(rebuildCount, await measureSlowestEdit(build(SHAPE_SIZE))),
      Math.max(growth, await measureBatchGrowth(build)),
    ]);
  }
  const rows = [...worstByShape].map(([name, [rebuildCount, growth]]) => [
    name,
    rebuildCount.toFixed(2),
    formatTargetStatus(String(MAX_REBUILDS_PER_EDIT), rebuildCount <= MAX_REBUILDS_PER_EDIT),
    ...formatGrowth(growth),
  ]);
  const [small, large] = SHAPE_SIZES.map(formatInteger);
  return {
    caption:
      `The slowest edit with its query at ${formatInteger(SHAPE_SIZE)} blocks, in rebuilds; and the growth of the time ` +
      `per edit from ${small} to ${large} blocks, with one query at the end. Each is the worse of the two successor orders.`,
    rows: [["Shape", "Slowest edit", "Limit", "Growth", "Limit"], ...rows],
  };
}

async function measureScenarios(
  subject: string,
  scenarios: EditScenario[],
  sizes: number[],
): Promise<Table> {
  const rows = [
    ["Edits", ...sizes.map((size) => `${formatInteger(size)} steps`), "Growth", "Limit"],
  ];
  for (const scenario of scenarios) {
    const times: number[] = [];
    for (const size of sizes) {
      const successors = scenario.createInitial(size);
      const playSteps = createBenchmarkWithSetup(() => {
        const graph = createEditableGraph(successors);
        return () => playScenario(graph, scenario, size);
      });
      // A pass of a million steps takes seconds, so there are only two, in case one is disturbed.
      const [best] = await runInterleaved([{ playSteps }], 0.1, 2);
      times.push(best.playSteps / size);
    }
    rows.push([scenario.name, ...times.map(formatDuration), ...formatGrowth(times[1] / times[0])]);
  }
  return { caption: `${subject}: time for one step with its two queries.`, rows };
}

function formatGrowth(growth: number): string[] {
  return [
    formatRatio(growth),
    formatTargetStatus(`${MAX_STEP_GROWTH}x`, growth <= MAX_STEP_GROWTH),
  ];
}

export default async function measureEditable(options: Options): Promise<Report> {
  const harness = compileLlvmHarness("bench/baselines/time_llvm_edits.cpp");
  const report: Report = harness
    ? await compareWithLlvm(harness, options)
    : { tables: [], skipped: "no llvm-config, LLVM headers or C++ compiler" };
  report.tables.push(
    await measureHardShapes(),
    await measureScenarios(
      "Growing a graph by one block a step",
      growthScenarios,
      [10_000, 1_000_000],
    ),
    await measureScenarios(
      "Editing a block of high degree, one edge a step",
      highDegreeScenarios,
      [1000, 100_000],
    ),
  );
  return report;
}
