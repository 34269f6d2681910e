import { Cfg, loops } from "blockflow";
import {
  adversarialGraphs,
  type GraphWithDeletions,
} from "../../test/support/generators/adversarial-graphs";
import {
  deletionGraphs,
  formerlyIrreducibleLoops,
  nestsAroundSwitch,
  worstCaseGraphs,
} from "../../test/support/generators/edit-sequences";
import { operations } from "../workloads/operations";
import {
  formatInteger,
  formatDuration,
  type Report,
  type Table,
  formatRatio,
  formatTargetStatus,
} from "../report/markdown";
import {
  type BenchmarkCase,
  mapValues,
  runInterleaved,
  createBenchmark,
  createBenchmarkWithSetup,
  sumBy,
} from "../harness/timing";
import { buildReachability, createDeletionCases } from "../workloads/analyses";

const SIZES = [2000, 200_000];
const SEQUENCE_SIZES = [1000, 10_000];
const MAX_GROWTH = 2500;

function createKillEdgeCase({ successors, deletions }: GraphWithDeletions): BenchmarkCase {
  return createDeletionCases([{ name: "", successors, deletions: deletions.flat() }]).deletions;
}

function createIsIrreducibleCase(graph: GraphWithDeletions): BenchmarkCase {
  return createBenchmarkWithSetup(() => {
    const state = buildReachability(graph);
    return () =>
      sumBy(
        graph.deletions,
        ([from, to]) => state.killEdge(from, to).length + Number(state.isIrreducible(to)),
      );
  });
}

function createExitEdgesCase({ successors }: GraphWithDeletions): BenchmarkCase {
  return createBenchmark(() =>
    sumBy(loops(Cfg.fromSuccessors(successors)).all, (loop) => loop.exitEdges.length),
  );
}

function createCases(graph: GraphWithDeletions): Record<string, BenchmarkCase> {
  return {
    killEdge: createKillEdgeCase(graph),
    ...mapValues(operations, (run) =>
      createBenchmark(() => run(Cfg.fromSuccessors(graph.successors))),
    ),
  };
}

const SEQUENCES = [
  { workload: "killEdge", families: deletionGraphs, createCase: createKillEdgeCase },
  {
    workload: "killEdge, isIrreducible",
    families: formerlyIrreducibleLoops,
    createCase: createIsIrreducibleCase,
  },
  {
    workload: "exitEdges of every loop",
    families: nestsAroundSwitch,
    createCase: createExitEdgesCase,
  },
  {
    workload: "killEdge, the known worst case",
    families: worstCaseGraphs,
    createCase: createKillEdgeCase,
  },
];

async function measureAdversarialGraphs(): Promise<Table> {
  const growth: Record<string, Record<string, number>> = {};
  for (const { name, build } of adversarialGraphs) {
    const [small, large] = await runInterleaved(SIZES.map(build).map(createCases), 0, 2);
    for (const workload in small) {
      const growthByShape = (growth[workload] ??= {});
      growthByShape[name] = Math.max(growthByShape[name] ?? 0, large[workload] / small[workload]);
    }
  }
  const rows = Object.entries(growth).map(([workload, growthByShape]) => {
    const ratios = Object.values(growthByShape);
    return [
      workload,
      ...ratios.map(formatInteger),
      formatTargetStatus(formatInteger(MAX_GROWTH), Math.max(...ratios) < MAX_GROWTH),
    ];
  });
  return {
    caption:
      `Time at ${formatInteger(SIZES[1])} blocks over time at ${formatInteger(SIZES[0])}, in the worse of the two ` +
      `successor orders. Linear growth is ${SIZES[1] / SIZES[0]}.`,
    rows: [["Workload", ...Object.keys(growth.killEdge), "Limit"], ...rows],
  };
}

async function measureSequences(): Promise<Table> {
  const rows = [
    [
      "Workload",
      "Shape",
      ...SEQUENCE_SIZES.map((size) => `${formatInteger(size)} blocks`),
      "Growth",
    ],
  ];
  for (const { workload, families, createCase } of SEQUENCES) {
    for (const { name, reversed, build } of families) {
      const benchmarkGroups = SEQUENCE_SIZES.map((size) => ({ time: createCase(build(size)) }));
      const [small, large] = (await runInterleaved(benchmarkGroups, 0)).map(({ time }) => time);
      const shape = reversed ? `${name}, reversed` : name;
      rows.push([
        workload,
        shape,
        formatDuration(small),
        formatDuration(large),
        formatRatio(large / small),
      ]);
    }
  }
  const linearGrowth = SEQUENCE_SIZES[1] / SEQUENCE_SIZES[0];
  return {
    caption: `Total time of a sequence of deletions or queries. Linear growth is ${linearGrowth}x.`,
    rows,
  };
}

export default async function measureGrowth(): Promise<Report> {
  return { tables: [await measureAdversarialGraphs(), await measureSequences()] };
}
