import type { JuliaGraph } from "../../test/support/corpus";
import { sortNumbers } from "../../test/support/reference-graph";
import { TOTAL_GROUP_INDEX, createGroupHeading, groupBySize } from "../workloads/size-groups";
import { assertSameResult, loadBenchmarkCorpus } from "../workloads/corpus";
import { findProgram, startHarness } from "../harness/native";
import {
  formatRatioTarget,
  formatDuration,
  type Options,
  type Report,
  formatComparison,
} from "../report/markdown";
import { runInterleaved, sumBy } from "../harness/timing";
import {
  createDeletionCases,
  countDeletions,
  buildReachability,
  toDeletionGraph,
} from "../workloads/analyses";

/** Compares each deletion with the corpus, and the number of dead blocks with the installed Julia. */
function assertDeletions(graph: JuliaGraph, juliaDeadBlockCount: number): void {
  const state = buildReachability(graph);
  const { kills } = graph.expect;
  const actual = kills.map(([from, to]) => sortNumbers(state.killEdge(from, to)));
  const expected = kills.map(([, , deadBlocks]) => sortNumbers(deadBlocks));
  assertSameResult(
    [actual, sumBy(actual, (deadBlocks) => deadBlocks.length)],
    [expected, juliaDeadBlockCount],
    graph.name,
  );
}

export default async function measureJulia(options: Options): Promise<Report> {
  const julia = findProgram("JULIA", "julia");
  if (!julia) return { tables: [], skipped: "Julia is not on the PATH, and JULIA is not set" };

  const graphs = loadBenchmarkCorpus("julia", options);
  const groups = groupBySize(graphs.map(toDeletionGraph));
  const sendRequest = startHarness(
    [julia, "--startup-file=no", "bench/baselines/time_deletions.jl"],
    groups.map((group) => group.graphs),
  );
  const deadBlockCounts = await sendRequest<number[]>(TOTAL_GROUP_INDEX, "results");
  graphs.forEach((graph, index) => assertDeletions(graph, deadBlockCounts[index]));

  const benchmarkGroups = groups.map((group, index) => ({
    ...createDeletionCases(group.graphs),
    juliaSetUp: () => sendRequest(index, "setUp"),
    juliaDeletions: () => sendRequest(index, "deletions"),
  }));
  const best = await runInterleaved(benchmarkGroups, 25);

  const blocks = groups.map((group) => group.blockCount);
  const deletionCounts = groups.map((group) => countDeletions(group.graphs));
  const setUps = best.map((time) => ({ actual: time.setUp, baseline: time.juliaSetUp }));
  const deletions = best.map((time) => ({ actual: time.deletions, baseline: time.juliaDeletions }));
  const both = best.map((time) => ({
    actual: time.setUp + time.deletions,
    baseline: time.juliaSetUp + time.juliaDeletions,
  }));

  const getRatio = ({ actual, baseline }: (typeof both)[number]): number => baseline / actual;
  const formatRows = (
    workload: string,
    pairs: typeof both,
    unitCounts: number[],
    target: string,
  ): string[][] => [
    [
      workload,
      "Julia",
      ...pairs.map(({ baseline }, index) => formatDuration(baseline / unitCounts[index])),
      "",
    ],
    [
      "",
      "blockflow",
      ...pairs.map(({ actual, baseline }, index) =>
        formatComparison(actual, baseline, unitCounts[index]),
      ),
      target,
    ],
  ];
  const minClassRatio = Math.min(...both.slice(0, TOTAL_GROUP_INDEX).map(getRatio));
  const baseline = `Julia ${await sendRequest<string>(TOTAL_GROUP_INDEX, "version")}`;
  return {
    baselines: [baseline],
    bars: [
      {
        baseline,
        workload: "Edge deletions",
        ratio: getRatio(deletions[TOTAL_GROUP_INDEX]),
      },
      {
        baseline,
        workload: "Reachability set-up",
        ratio: getRatio(setUps[TOTAL_GROUP_INDEX]),
      },
    ],
    tables: [
      {
        caption: "Julia's graphs. In brackets: how many times as fast as Julia.",
        rows: [
          ...createGroupHeading(groups),
          ...formatRows(
            "Set-up, per block",
            setUps,
            blocks,
            formatRatioTarget(6, getRatio(setUps[TOTAL_GROUP_INDEX])),
          ),
          ...formatRows(
            "Per deletion",
            deletions,
            deletionCounts,
            formatRatioTarget(14, getRatio(deletions[TOTAL_GROUP_INDEX])),
          ),
          ...formatRows(
            "Both, per block",
            both,
            blocks,
            formatRatioTarget(4, minClassRatio, "in each class"),
          ),
        ],
      },
    ],
  };
}
