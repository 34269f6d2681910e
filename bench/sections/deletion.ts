import { Cfg, dominators } from "blockflow";
import type { JuliaGraph } from "../../test/support/corpus";
import { createGroup } from "../workloads/size-groups";
import { assertSameResult, loadBenchmarkCorpus } from "../workloads/corpus";
import {
  formatInteger,
  formatDuration,
  type Options,
  type Report,
  formatRatio,
} from "../report/markdown";
import { runInterleaved, sumBy, createBenchmarkWithSetup } from "../harness/timing";
import {
  analyses,
  createDeletionCases,
  countDeletions,
  buildReachability,
  toDeletionGraph,
} from "../workloads/analyses";

/** The speed-ups that Julia's developers reported for this algorithm, by graph size. */
const REPORTED_SPEEDUPS = [
  { size: 6, speedup: 5 },
  { size: 25, speedup: 15 },
  { size: 134, speedup: 57 },
  { size: 49_500, speedup: 2669 },
];
const MAX_RECOMPUTATION_COUNT = 16;

/** The graphs within a fifth of `size`, or else the nearest one. */
function selectBySize(size: number, graphs: JuliaGraph[]): JuliaGraph[] {
  const getSizeDifference = (graph: JuliaGraph): number => Math.abs(graph.successors.length - size);
  const maxDifference = Math.max(size / 5, Math.min(...graphs.map(getSizeDifference)));
  return graphs.filter((graph) => getSizeDifference(graph) <= maxDifference);
}

/** The graph after each of its deletions, or after evenly spaced ones if there are many. */
function collectEditedGraphs(graph: JuliaGraph): number[][][] {
  const { kills } = graph.expect;
  const stride = Math.ceil(kills.length / MAX_RECOMPUTATION_COUNT);
  const successors = [...graph.successors];
  const state = buildReachability(graph);
  return kills.flatMap(([from, to], step) => {
    successors[from] = successors[from].toSpliced(successors[from].indexOf(to), 1);
    state.killEdge(from, to);
    if (step % stride !== 0) return [];
    const tree = dominators(Cfg.fromSuccessors(successors));
    const mismatchIndex = successors.findIndex(
      (_, block) => state.isReachable(block) !== tree.has(block),
    );
    assertSameResult(mismatchIndex, -1, graph.name);
    return [[...successors]];
  });
}

export default async function measureDeletion(options: Options): Promise<Report> {
  const corpus = loadBenchmarkCorpus("julia", options).filter(
    (graph) => graph.expect.kills.length > 0,
  );
  const rows = [["Blocks", "Graphs", "killEdge", "dominators", "Ratio", "Julia reported"]];
  for (const { size, speedup } of REPORTED_SPEEDUPS) {
    const { graphs, blockCount } = createGroup("", selectBySize(size, corpus));
    const [deletionGraphs, edited] = [
      graphs.map(toDeletionGraph),
      graphs.flatMap(collectEditedGraphs),
    ];
    const recompute = createBenchmarkWithSetup(() => {
      const cfgs = edited.map((successors) => Cfg.fromSuccessors(successors));
      return () => sumBy(cfgs, analyses.dominators.run);
    });
    const [best] = await runInterleaved(
      [{ deletions: createDeletionCases(deletionGraphs).deletions, recompute }],
      2,
    );

    const [deletionTime, tree] = [
      best.deletions / countDeletions(deletionGraphs),
      best.recompute / edited.length,
    ];
    rows.push([
      ...[blockCount / graphs.length, graphs.length].map(formatInteger),
      ...[deletionTime, tree].map(formatDuration),
      formatRatio(tree / deletionTime),
      `${formatRatio(speedup)} at ${formatInteger(size)} blocks`,
    ]);
  }
  return { tables: [{ caption: "Julia's graphs and deletions, time per deletion.", rows }] };
}
