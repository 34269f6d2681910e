import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { Cfg, loops, structureControlFlow } from "blockflow";
import { assertStructuredProgram } from "../../test/support/assertions/structured-program";
import type { CorpusGraph } from "../../test/support/corpus";
import { adversarialGraphs } from "../../test/support/generators/adversarial-graphs";
import { nestedGraphs } from "../../test/support/generators/nested-graphs";
import { countStatements } from "../../test/support/oracles/structured-program";
import { createReferenceGraph } from "../../test/support/reference-graph";
import { countPlainLabels } from "../baselines/plain-labels";
import {
  createBenchmark,
  IS_QUICK_RUN,
  runInterleaved,
  sumBy,
  type BenchmarkCase,
} from "../harness/timing";
import {
  formatComparison,
  formatDuration,
  formatInteger,
  formatRatio,
  formatRatioTarget,
  type Options,
  type Report,
  type Table,
} from "../report/markdown";
import { getPackageVersions, loadBenchmarkCorpus } from "../workloads/corpus";
import {
  createGroupHeading,
  groupBySize,
  TOTAL_GROUP_INDEX,
  type GraphGroup,
} from "../workloads/size-groups";

/** By size class. */
const TARGET_RATIOS = [30, 50, 80, 100];
const ROUND_COUNT = IS_QUICK_RUN ? 1 : 2;
const RENDER_TIMEOUT_MS = 3000;
const GROWTH_SIZES = [2000, 20_000];

type PlainGraph = Omit<CorpusGraph, "name">;

async function startRelooper(): Promise<Worker> {
  const worker = new Worker("./bench/baselines/time-relooper.js");
  await once(worker, "message");
  return worker;
}

async function timeRender(
  worker: Worker,
  graph: PlainGraph,
  signal?: AbortSignal,
): Promise<number> {
  worker.postMessage(graph.successors);
  return (await once(worker, "message", { signal }))[0];
}

/** The graphs that Binaryen renders in time, and a worker that they have warmed up. */
async function filterRenderable(graphs: CorpusGraph[]): Promise<[CorpusGraph[], Worker]> {
  const renderable: CorpusGraph[] = [];
  let worker = await startRelooper();
  for (const graph of graphs) {
    try {
      await timeRender(worker, graph, AbortSignal.timeout(RENDER_TIMEOUT_MS));
      renderable.push(graph);
    } catch {
      await worker.terminate();
      worker = await startRelooper();
    }
  }
  return [renderable, worker];
}

function createStructureCase(graphs: PlainGraph[]): BenchmarkCase {
  const structureGraph = ({ successors, handlers }: PlainGraph): number =>
    structureControlFlow(Cfg.fromSuccessors(successors, handlers && { handlers })).body.length;
  return createBenchmark(() => sumBy(graphs, structureGraph));
}

/** Alternates the two sides, and returns their times for each of `groups`. */
async function timeGroups(
  worker: Worker,
  groups: GraphGroup[],
): Promise<Record<"blockflow" | "binaryen", number>[]> {
  const cases = groups.map((group) => ({ blockflow: createStructureCase(group.graphs) }));
  const groupTimes = groups.map(() => Infinity);
  const renderTimes = new Map<PlainGraph, number>();
  for (let round = 0; round < ROUND_COUNT; round++) {
    for (const graph of groups[TOTAL_GROUP_INDEX].graphs) {
      // The second call finds the caches warm.
      const times = [await timeRender(worker, graph), await timeRender(worker, graph)];
      renderTimes.set(graph, Math.min(renderTimes.get(graph) ?? Infinity, ...times));
    }
    (await runInterleaved(cases, 2)).forEach(({ blockflow }, index) => {
      groupTimes[index] = Math.min(groupTimes[index], blockflow);
    });
  }
  return groups.map((group, index) => ({
    blockflow: groupTimes[index],
    binaryen: sumBy(group.graphs, (graph) => renderTimes.get(graph)!),
  }));
}

async function measureSpeed(allGraphs: CorpusGraph[]): Promise<Table> {
  const [graphs, worker] = await filterRenderable(allGraphs);
  const groups = groupBySize(graphs);
  const best = await timeGroups(worker, groups);
  await worker.terminate();

  const targets = TARGET_RATIOS.map((target, index) =>
    formatRatioTarget(target, best[index].binaryen / best[index].blockflow),
  );
  const baselineCells = best.map((time, index) =>
    formatDuration(time.binaryen / groups[index].blockCount),
  );
  const cells = best.map((time, index) =>
    formatComparison(time.blockflow, time.binaryen, groups[index].blockCount),
  );
  return {
    caption:
      "Clang's graphs, time per block. In brackets: how many times as fast as Binaryen, which also " +
      `builds its own IR. Graphs left out: ${allGraphs.length - graphs.length}.`,
    rows: [
      ...createGroupHeading(groups),
      ["Structuring", "Binaryen", ...baselineCells, ""],
      ["", "blockflow", ...cells, targets.join("; ")],
    ],
  };
}

function countLabels(graphs: CorpusGraph[]): Table {
  const results = graphs.map(({ successors }) => {
    const cfg = Cfg.fromSuccessors(successors);
    const program = structureControlFlow(cfg);
    assertStructuredProgram(createReferenceGraph(successors), program);
    return { cfg, isReducible: loops(cfg).isReducible, counts: countStatements(program.body) };
  });
  const reducible = results.filter((result) => result.isReducible);
  const createRow = (label: string, rowResults: typeof results, plainCell: string): string[] => [
    label,
    formatInteger(rowResults.length),
    ...(["code", "loop", "block"] as const).map((kind) =>
      formatInteger(sumBy(rowResults, ({ counts }) => counts[kind])),
    ),
    plainCell,
  ];
  const plainCount = sumBy(reducible, ({ cfg }) => countPlainLabels(cfg));
  return {
    caption: "The labels that Clang's graphs need.",
    rows: [
      ["Input", "Graphs", "Blocks", "Loops", "Labels", "Labels of the plain algorithm"],
      createRow("Reducible", reducible, formatInteger(plainCount)),
      createRow("All", results, ""),
    ],
  };
}

async function measureGrowth(): Promise<Table> {
  const worstByShape = new Map<string, number[]>();
  for (const { name, build } of [...adversarialGraphs, ...nestedGraphs]) {
    const cases = GROWTH_SIZES.map((size) => ({ blockflow: createStructureCase([build(size)]) }));
    const times = (await runInterleaved(cases, 0)).map(({ blockflow }) => blockflow);
    if (times[1] > (worstByShape.get(name)?.[1] ?? 0)) worstByShape.set(name, times);
  }
  return {
    caption: "Hard shapes, in the slower of the two successor orders. Linear growth is 10x.",
    rows: [
      ["Shape", ...GROWTH_SIZES.map((size) => `${formatInteger(size)} blocks`), "Growth"],
      ...[...worstByShape].map(([name, [small, large]]) => [
        name,
        formatDuration(small),
        formatDuration(large),
        formatRatio(large / small),
      ]),
    ],
  };
}

export default async function measureStructure(options: Options): Promise<Report> {
  const graphs = loadBenchmarkCorpus("llvm", options);
  return {
    baselines: getPackageVersions("binaryen"),
    tables: [await measureSpeed(graphs), countLabels(graphs), await measureGrowth()],
  };
}
