import { alg } from "@dagrejs/graphlib";
import rtsaoScc from "@rtsao/scc";
import * as blockflow from "blockflow";
import dominatorsPackage from "dominators";
import scc from "strongly-connected-components";
import toposort from "toposort";
import type { CorpusGraph } from "../../test/support/corpus";
import { range } from "../../test/support/generators/random";
import { toEdgeList, toGraphlib, toAdjacencyMap } from "../workloads/graph-conversions";
import { TOTAL_GROUP_INDEX, createGroupHeading, groupBySize } from "../workloads/size-groups";
import { assertSameResult, loadBenchmarkCorpus, getPackageVersions } from "../workloads/corpus";
import {
  formatRatioTarget,
  formatDuration,
  type Options,
  type Report,
  formatComparison,
} from "../report/markdown";
import { mapValues, runInterleaved, sumBy, createBenchmark } from "../harness/timing";

const { Cfg } = blockflow;

/** Converts a graph to an implementation's input form, untimed, and returns the call to time. */
type Implementation<Result> = (successors: number[][]) => () => Result[];

interface Comparison<Result> {
  label: string;
  prepareInput?(successors: number[][]): number[][];
  implementations: Record<string, Implementation<Result>>;
  /** Converts a result to a canonical form, which is equal for all correct results. */
  normalizeResult(result: Result[], successors: number[][]): unknown;
}

const createGraphlibImplementation =
  <Result>(run: (graph: ReturnType<typeof toGraphlib>) => Result[]): Implementation<Result> =>
  (successors) => {
    const graph = toGraphlib(successors, range(successors.length).map(String));
    return () => run(graph);
  };

/** blockflow returns each block's component; the packages list each component's blocks. */
const components: Comparison<number | Iterable<number | string>> = {
  label: "Components",
  implementations: {
    blockflow: (successors) => () => {
      const sccs = blockflow.stronglyConnectedComponents(Cfg.fromSuccessors(successors));
      return successors.map((_, block) => sccs.componentOf(block));
    },
    "strongly-connected-components": (successors) => () => scc(successors).components,
    "@rtsao/scc": (successors) => {
      const graph = toAdjacencyMap(successors, range(successors.length));
      return () => rtsaoScc(graph);
    },
    "@dagrejs/graphlib": createGraphlibImplementation(alg.tarjan),
  },
  normalizeResult(result) {
    const componentByBlock: number[] = [];
    result.forEach((item, index) => {
      if (typeof item === "number") componentByBlock[index] = item;
      else for (const block of item) componentByBlock[Number(block)] = index;
    });
    const lastMember = new Map(componentByBlock.map((component, block) => [component, block]));
    return componentByBlock.map((component) => lastMember.get(component));
  },
};

function keepForwardEdges(successors: number[][], order: (number | string)[]): number[][] {
  const indexByBlock = new Map(order.map((block, index) => [Number(block), index]));
  return successors.map((targets, from) =>
    targets.filter((to) => indexByBlock.get(from)! < indexByBlock.get(to)!),
  );
}

const topologicalOrder: Comparison<number | string> = {
  label: "Topological order",
  prepareInput: (successors) =>
    keepForwardEdges(successors, blockflow.reversePostorder(Cfg.fromSuccessors(successors))),
  implementations: {
    blockflow: (successors) => () => blockflow.topologicalOrder(Cfg.fromSuccessors(successors)),
    toposort: (successors) => {
      const [nodes, edges] = [range(successors.length), toEdgeList(successors)];
      return () => toposort.array(nodes, edges);
    },
    "@dagrejs/graphlib": createGraphlibImplementation(alg.topsort),
  },
  normalizeResult: (order, successors) => [order.length, keepForwardEdges(successors, order)],
};

const dominators: Comparison<number | null | undefined> = {
  label: "Dominators",
  implementations: {
    blockflow: (successors) => () => {
      const tree = blockflow.dominators(Cfg.fromSuccessors(successors));
      return successors.map((_, block) => tree.idom(block));
    },
    // Its recursive mode is the faster one, and the default mode of `lt` is wrong on some graphs.
    "dominators (lt)": (successors) => () => dominatorsPackage.lt(successors, 0, false),
    "dominators (iterative)": (successors) => () =>
      dominatorsPackage.iterative(successors, 0, false),
  },
  normalizeResult: (idoms) => idoms.map((idom) => idom ?? -1),
};

type Calls = Record<string, () => unknown[]>;

function createVerifiedCalls(
  comparison: Comparison<unknown>,
  { name, successors: original }: CorpusGraph,
): Calls {
  const successors = comparison.prepareInput?.(original) ?? original;
  const calls = mapValues(comparison.implementations, (implementation) =>
    implementation(successors),
  );
  const results = mapValues(calls, (call) => comparison.normalizeResult(call(), successors));
  for (const baseline in results)
    assertSameResult(results.blockflow, results[baseline], `${name}, against ${baseline}`);
  return calls;
}

export default async function measurePackages(options: Options): Promise<Report> {
  // The `dominators` package's `lt` throws on unreachable blocks.
  const graphs = loadBenchmarkCorpus("llvm", options).filter(
    ({ expect }) => expect.idom.lastIndexOf(-1) === 0,
  );
  const groups = groupBySize(graphs);
  const rows = createGroupHeading(groups);
  const bars = [];
  for (const comparison of [components, topologicalOrder, dominators] as Comparison<unknown>[]) {
    const callsByGraph = new Map(
      graphs.map((graph) => [graph, createVerifiedCalls(comparison, graph)]),
    );
    const benchmarkGroups = groups.map((group) =>
      mapValues(comparison.implementations, (_, name) => {
        const calls = group.graphs.map((graph) => callsByGraph.get(graph)![name]);
        return createBenchmark(() => sumBy(calls, (call) => call().length));
      }),
    );
    const best = await runInterleaved(benchmarkGroups, 6);

    const baselines = Object.keys(comparison.implementations).filter(
      (name) => name !== "blockflow",
    );
    const fastest = best.map((time) => Math.min(...baselines.map((baseline) => time[baseline])));
    const ratio = fastest[TOTAL_GROUP_INDEX] / best[TOTAL_GROUP_INDEX].blockflow;
    baselines.forEach((baseline, row) => {
      const cells = best.map((time, index) =>
        formatDuration(time[baseline] / groups[index].blockCount),
      );
      rows.push([row === 0 ? comparison.label : "", baseline, ...cells, ""]);
    });
    const cells = best.map((time, index) =>
      formatComparison(time.blockflow, fastest[index], groups[index].blockCount),
    );
    rows.push(["", "blockflow", ...cells, formatRatioTarget(4, ratio)]);
    bars.push({ baseline: "the fastest npm package", workload: comparison.label, ratio });
  }
  const caption =
    "Clang's graphs, time per block. In brackets: how many times as fast as the fastest package.";
  const baselines = getPackageVersions(
    ...["dominators", "@dagrejs/graphlib", "strongly-connected-components"],
    ...["toposort", "@rtsao/scc"],
  );
  return { baselines, bars, tables: [{ caption, rows }] };
}
