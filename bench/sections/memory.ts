import { fileURLToPath } from "node:url";
import { Cfg, dominators, reachability } from "blockflow";
import { range, createSeededRandom } from "../../test/support/generators/random";
import {
  adversarialGraphs,
  type GraphWithDeletions,
} from "../../test/support/generators/adversarial-graphs";
import { assertSameResult } from "../workloads/corpus";
import { runInFreshProcess } from "../harness/processes";
import {
  formatDuration,
  formatMegabytes,
  type Report,
  type Table,
  formatRatio,
  formatTargetStatus,
} from "../report/markdown";
import {
  type BenchmarkCase,
  runInterleaved,
  sumBy,
  createBenchmarkWithSetup,
} from "../harness/timing";
import { analyses, buildReachability, type ReachabilityState } from "../workloads/analyses";

interface Usage {
  nanoseconds: number;
  peakBytes: number;
}

const getUsageSince = (start: number): Usage => ({
  nanoseconds: (performance.now() - start) * 1e6,
  peakBytes: process.resourceUsage().maxRSS * 1024,
});

function analyzeTemporaryGraph({
  successors,
  deletions: [[from, to]],
}: GraphWithDeletions): number {
  const cfg = Cfg.fromSuccessors(successors);
  return analyses.dominators.run(cfg) + reachability(cfg).killEdge(from, to).length;
}

export function measureManyGraphs(): Usage {
  const graphs = adversarialGraphs.map((family) => family.build(25));
  const [expected, start] = [sumBy(graphs, analyzeTemporaryGraph), performance.now()];
  for (let builtCount = 0; builtCount < 2e6; builtCount += graphs.length) {
    assertSameResult(sumBy(graphs, analyzeTemporaryGraph), expected, "a graph built again");
  }
  return getUsageSince(start);
}

/** A chain in which every block but the entry has four more edges, to random blocks nearby. */
export function measureHugeGraph(): Usage {
  const [blockCount, degree] = [1e7, 5];
  const random = createSeededRandom(1);
  const offsets = new Int32Array(blockCount + 1).map((_, block) => block * degree);
  const targets = new Int32Array(blockCount * degree).map((_, edge) => {
    if (edge < degree) return 1;
    const step = edge % degree === 0 ? 1 : random(200) - 100;
    return Math.min(Math.max(Math.floor(edge / degree) + step, 1), blockCount - 1);
  });

  const start = performance.now();
  const cfg = Cfg.fromCsr(offsets, targets);
  assertSameResult(
    dominators(cfg).dominates(1, blockCount - 1),
    true,
    "the huge graph's dominators",
  );
  const state = reachability(cfg);
  const deadBlockCount = sumBy(range(degree), () => state.killEdge(0, 1).length);
  assertSameResult(deadBlockCount, blockCount - 1, "the huge graph's deletions");
  return getUsageSince(start);
}

async function measurePeakMemory(): Promise<Table> {
  const modulePath = fileURLToPath(import.meta.url);
  const many = await runInFreshProcess<Usage>(modulePath, "measureManyGraphs");
  const huge = await runInFreshProcess<Usage>(modulePath, "measureHugeGraph");
  const formatUsage = (usage: Usage): string[] => [
    formatDuration(usage.nanoseconds),
    formatMegabytes(usage.peakBytes),
  ];
  const target = formatTargetStatus("200 MB", many.peakBytes < 200e6);
  return {
    caption: "Building, dominators, reachability and a deletion. The peak is the whole process's.",
    rows: [
      ["Graphs", "Time", "Peak memory", "Limit"],
      ["2 million of 25 blocks, in one synchronous loop", ...formatUsage(many), target],
      ["One of 10 million blocks and 50 million edges", ...formatUsage(huge), ""],
    ],
  };
}

async function measureInterleavedUse(): Promise<Table> {
  const fanIn = adversarialGraphs.find(({ name }) => name === "fan-in")!;
  const [large, tiny] = [fanIn.build(100_000), fanIn.build(10)];
  const GRAPH_COUNT = 8;

  async function measureRow<State>(
    label: string,
    stepCount: number,
    createState: (graph: GraphWithDeletions) => State,
    runStep: (states: State, step: number) => number,
  ): Promise<string[]> {
    const createScheduledCase = (
      schedule: (index: number) => [graph: number, step: number],
    ): BenchmarkCase =>
      createBenchmarkWithSetup(() => {
        const states = range(GRAPH_COUNT).map(() => createState(large));
        const operations = range(GRAPH_COUNT * stepCount).map(schedule);
        return () =>
          sumBy(
            operations,
            ([graph, step]) => runStep(states[graph], step) + analyzeTemporaryGraph(tiny),
          );
      });
    const sequential = createScheduledCase((index) => [
      Math.floor(index / stepCount),
      index % stepCount,
    ]);
    const interleaved = createScheduledCase((index) => [
      index % GRAPH_COUNT,
      Math.floor(index / GRAPH_COUNT),
    ]);
    const [best] = await runInterleaved([{ sequential, interleaved }], 2);
    const ratio = best.interleaved / best.sequential;
    const cells = [best.sequential, best.interleaved].map((time) =>
      formatDuration(time / (GRAPH_COUNT * stepCount)),
    );
    return [label, ...cells, formatRatio(ratio), formatTargetStatus("1.5x", ratio < 1.5)];
  }

  const deleteEdge = (state: ReachabilityState, step: number): number =>
    state.killEdge(...large.deletions[step]).length;
  const buildCfg = ({ successors }: GraphWithDeletions): Cfg<number> =>
    Cfg.fromSuccessors(successors);
  return {
    caption: "Eight graphs of 100,000 blocks, with a tiny one built and analysed after each step.",
    rows: [
      ["Step", "Sequential", "Interleaved", "Ratio", "Limit"],
      await measureRow("killEdge", 5000, buildReachability, deleteEdge),
      await measureRow("dominators", 4, buildCfg, analyses.dominators.run),
    ],
  };
}

export default async function measureMemory(): Promise<Report> {
  // The peaks come first: a new process's peak starts at the size of the one that started it.
  return { tables: [await measurePeakMemory(), await measureInterleavedUse()] };
}
