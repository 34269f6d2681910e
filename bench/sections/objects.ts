import { fileURLToPath } from "node:url";
import type { CorpusGraph } from "../../test/support/corpus";
import { createBlocks } from "../baselines/object-baseline.js";
import { runInFreshProcess } from "../harness/processes";
import { createBenchmark, mapValues, runInterleaved, sumBy } from "../harness/timing";
import {
  formatComparison,
  formatDuration,
  formatRatioTarget,
  type Options,
  type Report,
  type Table,
} from "../report/markdown";
import { createQueryFixture, queryLoops } from "../workloads/array-queries";
import { assertSameResult, loadBenchmarkCorpus } from "../workloads/corpus";
import { type Implementation, objectAnalyses } from "../workloads/object-analyses";
import { createGroupHeading, type GraphGroup, groupBySize } from "../workloads/size-groups";

type AnalysisName = keyof typeof objectAnalyses;
type Times = Record<Implementation, number>;

const MODULE_PATH = fileURLToPath(import.meta.url);
const ANALYSIS_NAMES = Object.keys(objectAnalyses) as AnalysisName[];

const FORMS = [
  ["entry", "from({ entry })"],
  ["blocks", "from({ blocks })"],
  ["getIndex", "from({ blocks, getIndex })"],
] as const;

const TARGETS = {
  "Reverse postorder": { entry: 1, blocks: 1, getIndex: 1.5 },
  Dominators: { entry: 2.5, blocks: 2.5, getIndex: 4 },
};

const loadGroups = (options: Options): GraphGroup[] =>
  groupBySize(loadBenchmarkCorpus("javascript", options)).filter(({ graphs }) => graphs.length > 0);

const findTotalIndex = (groups: GraphGroup[]): number =>
  groups.findIndex(({ label }) => label === "All");

function assertMatchesBaseline(graphs: CorpusGraph[]): void {
  for (const { name, successors } of graphs) {
    const blocks = createBlocks(successors);
    for (const implementations of Object.values(objectAnalyses)) {
      const results = mapValues(implementations, (analyze) =>
        analyze(blocks).map((block) => block?.id),
      );
      for (const [form] of FORMS)
        assertSameResult(results[form], results.baseline, `${name}, ${form}`);
    }
  }
}

async function measureWarm(groups: GraphGroup[]): Promise<Table> {
  const rows = createGroupHeading(groups);
  const inputs = groups.map(({ graphs }) =>
    graphs.map(({ successors }) => createBlocks(successors)),
  );
  for (const name of ANALYSIS_NAMES) {
    const benchmarkGroups = inputs.map((functions) =>
      mapValues(objectAnalyses[name], (analyze) =>
        createBenchmark(() => sumBy(functions, (blocks) => analyze(blocks).length)),
      ),
    );
    const best: Times[] = await runInterleaved(benchmarkGroups, 4);
    const total = best[findTotalIndex(groups)];
    const graphCounts = inputs.map(({ length }) => length);
    rows.push([
      name,
      "baseline",
      ...best.map((time, index) => formatDuration(time.baseline / graphCounts[index])),
      "",
    ]);
    for (const [form, label] of FORMS) {
      const cells = best.map((time, index) =>
        formatComparison(time[form], time.baseline, graphCounts[index]),
      );
      rows.push([
        "",
        label,
        ...cells,
        formatRatioTarget(TARGETS[name][form], total.baseline / total[form]),
      ]);
    }
  }
  return {
    caption: "Warm, time per function. In brackets: how many times as fast as the baseline.",
    rows,
  };
}

interface ColdPass {
  name: AnalysisName;
  implementation: Implementation;
  options: Options;
}

/** Runs in a new process: analyses each function once, and returns the nanoseconds of that pass. */
export function timeColdPass({ name, implementation, options }: ColdPass): number {
  const functions = loadBenchmarkCorpus("javascript", options).map(({ successors }) =>
    createBlocks(successors),
  );
  const analyze = objectAnalyses[name][implementation];
  const start = performance.now();
  const resultCount = sumBy(functions, (blocks) => analyze(blocks).length);
  const nanoseconds = (performance.now() - start) * 1e6;
  assertSameResult(resultCount, functions.flat().length, "the block count of a cold pass");
  return nanoseconds;
}

async function measureCold(graphCount: number, options: Options): Promise<Table> {
  const benchmarkGroups = ANALYSIS_NAMES.map((name) =>
    mapValues(
      objectAnalyses[name],
      (_, implementation) => () =>
        runInFreshProcess<number>(MODULE_PATH, "timeColdPass", { name, implementation, options }),
    ),
  );
  const rows = (await runInterleaved(benchmarkGroups, 6)).map((time, index) => [
    ANALYSIS_NAMES[index],
    formatDuration(time.baseline / graphCount),
    ...FORMS.map(([form]) => formatComparison(time[form], time.baseline, graphCount)),
  ]);
  return {
    caption: "Cold: each function analysed once in a new process, time per function.",
    rows: [["Workload", "baseline", ...FORMS.map(([, label]) => label)], ...rows],
  };
}

/** Runs in a new process, so that the queries are compiled for one block type, as in a real tool. */
export async function measureQueries(options: Options): Promise<Table> {
  const groups = loadGroups(options);
  const rows = createGroupHeading(groups);
  const inputs = groups.map(({ graphs }) =>
    graphs.map(({ successors }) => createQueryFixture(successors)),
  );
  const totalIndex = findTotalIndex(groups);
  for (const [name, { target, ...loops }] of Object.entries(queryLoops)) {
    assertSameResult(
      inputs[totalIndex].map(loops.blockflow),
      inputs[totalIndex].map(loops.arrays),
      name,
    );
    const benchmarkGroups = inputs.map((fixtures) =>
      mapValues(loops, (runLoop) => createBenchmark(() => sumBy(fixtures, runLoop))),
    );
    const best = await runInterleaved(benchmarkGroups, 1.5);
    const ratio = best[totalIndex].arrays / best[totalIndex].blockflow;
    const arrayCells = best.map((time, index) =>
      formatDuration(time.arrays / groups[index].blockCount),
    );
    const cells = best.map((time, index) =>
      formatComparison(time.blockflow, time.arrays, groups[index].blockCount),
    );
    rows.push(
      [name, "own arrays", ...arrayCells, ""],
      ["", "blockflow", ...cells, formatRatioTarget(target, ratio)],
    );
  }
  return {
    caption:
      "Queries, time per block. In brackets: how many times as fast as the program's own arrays.",
    rows,
  };
}

export default async function measureObjects(options: Options): Promise<Report> {
  const groups = loadGroups(options);
  const { graphs } = groups[findTotalIndex(groups)];
  assertMatchesBaseline(graphs);
  return {
    tables: [
      await measureWarm(groups),
      await measureCold(graphs.length, options),
      await runInFreshProcess<Table>(MODULE_PATH, "measureQueries", options),
    ],
  };
}
