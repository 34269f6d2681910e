import * as blockflow from "blockflow";
import type { LlvmGraph } from "../../test/support/corpus";
import {
  TOTAL_GROUP_INDEX,
  createGroupHeading,
  groupBySize,
  SMALLEST_GROUP_INDEX,
} from "../workloads/size-groups";
import { assertSameResult, loadBenchmarkCorpus } from "../workloads/corpus";
import { compileLlvmHarness, startHarness } from "../harness/native";
import {
  formatRatioTarget,
  formatDuration,
  type Options,
  type Report,
  formatComparison,
} from "../report/markdown";
import { runInterleaved } from "../harness/timing";
import { analyses, createAnalysisCases, type BatchColumn } from "../workloads/analyses";

const { analyzeBatch, Cfg, CfgBatch } = blockflow;

interface AnalysisResults {
  order: number[];
  components: number;
  idom: number[];
  ipdom?: number[];
  loopDepth: number[];
}

/** LLVM's search for loops takes successors last to first. */
const reverseSuccessors = (successors: number[][]): number[][] =>
  successors.map((targets) => targets.toReversed());

function computeSingleResults({ successors }: LlvmGraph): AnalysisResults {
  const cfg = Cfg.fromSuccessors(successors);
  const order = blockflow.reversePostorder(cfg);
  const components = blockflow.stronglyConnectedComponents(cfg);
  const [idom, ipdom] = [blockflow.dominators(cfg), blockflow.postDominators(cfg)].map((tree) =>
    cfg.blocks.map((block) => tree.idom(block) ?? -1),
  );
  const forest = blockflow.loops(Cfg.fromSuccessors(reverseSuccessors(successors)));
  return {
    order,
    components: new Set(order.map((block) => components.componentOf(block))).size,
    idom,
    ipdom,
    loopDepth: cfg.blocks.map((block) => forest.depth(block)),
  };
}

function computeBatchResults(graphs: LlvmGraph[]): AnalysisResults[] {
  const lists = graphs.map((graph) => graph.successors);
  const computeColumn = (name: BatchColumn, input = lists): number[][] => {
    const batch = CfgBatch.from(input);
    const [values, offsets] = [analyzeBatch(batch, [name])[name], batch.blockOffsets];
    return input.map((_, graph) => [...values.subarray(offsets[graph], offsets[graph + 1])]);
  };
  const [component, idom, ipdom] = [
    computeColumn("component"),
    computeColumn("idom"),
    computeColumn("ipdom"),
  ];
  const loopDepth = computeColumn("loopDepth", lists.map(reverseSuccessors));
  return computeColumn("reversePostorder").map((padded, graph) => {
    const order = padded.filter((block) => block >= 0);
    return {
      order,
      components: new Set(order.map((block) => component[graph][block])).size,
      idom: idom[graph],
      ipdom: ipdom[graph],
      loopDepth: loopDepth[graph],
    };
  });
}

function assertMatchesLlvm(graphs: LlvmGraph[], llvm: AnalysisResults[]): void {
  const batch = computeBatchResults(graphs);
  graphs.forEach((graph, index) => {
    // LLVM and blockflow connect an infinite loop to the virtual exit at different blocks.
    const normalizeResults = (results: AnalysisResults): AnalysisResults =>
      graph.expect.ipdom ? results : { ...results, ipdom: undefined };
    assertSameResult(
      normalizeResults(computeSingleResults(graph)),
      normalizeResults(llvm[index]),
      graph.name,
    );
    assertSameResult(
      normalizeResults(batch[index]),
      normalizeResults(llvm[index]),
      `${graph.name} in a batch`,
    );
  });
}

export default async function measureLlvm(options: Options): Promise<Report> {
  const harness = compileLlvmHarness("bench/baselines/time_llvm.cpp");
  if (!harness) return { tables: [], skipped: "no llvm-config, LLVM headers or C++ compiler" };

  const groups = groupBySize(loadBenchmarkCorpus("llvm", options));
  const sendRequest = startHarness(
    [harness],
    groups.map((group) => group.graphs),
  );
  assertMatchesLlvm(
    groups[TOTAL_GROUP_INDEX].graphs,
    await sendRequest<AnalysisResults[]>(TOTAL_GROUP_INDEX, "results"),
  );

  const baseline = `LLVM ${await sendRequest<string>(TOTAL_GROUP_INDEX, "version")}`;
  const rows = createGroupHeading(groups);
  const bars = [];
  for (const [name, analysis] of Object.entries(analyses)) {
    const benchmarkGroups = groups.map((group, index) => ({
      ...createAnalysisCases(analysis, group.graphs),
      llvm: () => sendRequest(index, name),
    }));
    const best = await runInterleaved(benchmarkGroups, 6);

    type Strategy = keyof (typeof best)[number];
    const getRatio = (strategy: Strategy, group = TOTAL_GROUP_INDEX): number =>
      best[group].llvm / best[group][strategy];
    const formatCells = (strategy: Strategy): string[] =>
      best.map((time, index) =>
        formatComparison(time[strategy], time.llvm, groups[index].blockCount),
      );
    const targets = [
      formatRatioTarget(4, getRatio("single")),
      formatRatioTarget(2, getRatio("single", SMALLEST_GROUP_INDEX), "up to 10"),
    ];
    const llvmCells = best.map((time, index) =>
      formatDuration(time.llvm / groups[index].blockCount),
    );
    rows.push(
      [analysis.label, "LLVM", ...llvmCells, ""],
      ["", "single calls", ...formatCells("single"), targets.join("; ")],
      ["", "batch", ...formatCells("batch"), formatRatioTarget(5, getRatio("batch"))],
      [
        "",
        "prepared batch",
        ...formatCells("prepared"),
        formatRatioTarget(7, getRatio("prepared")),
      ],
    );
    bars.push({ baseline, workload: analysis.label, ratio: getRatio("single") });
  }
  const caption = "Clang's graphs, time per block. In brackets: how many times as fast as LLVM.";
  return { baselines: [baseline], bars, tables: [{ caption, rows }] };
}
