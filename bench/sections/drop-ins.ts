import { alg } from "@dagrejs/graphlib";
import rtsaoScc from "@rtsao/scc";
import { alg as compatAlg } from "blockflow/compat/graphlib";
import compatRtsaoScc from "blockflow/compat/rtsao-scc";
import compatScc from "blockflow/compat/strongly-connected-components";
import compatToposort from "blockflow/compat/toposort";
import scc from "strongly-connected-components";
import toposort from "toposort";
import { range, createSeededRandom, toShuffled } from "../../test/support/generators/random";
import { toEdgeList, toGraphlib, toAdjacencyMap } from "../workloads/graph-conversions";
import { assertSameResult, getPackageVersions } from "../workloads/corpus";
import {
  formatRatioTarget,
  formatInteger,
  type Report,
  formatComparison,
} from "../report/markdown";
import { runInterleaved, sumBy, createBenchmark } from "../harness/timing";

const SIZES = [20, 1000, 100_000];
/** Each sample covers many small graphs, so that the branch predictor cannot memorise one. */
const NODES_PER_SAMPLE = 10_000;

/**
 * Like a graph of modules: each node depends on three earlier ones, which keeps it shallow enough
 * for the originals' recursion. If `isCyclic`, four of every twenty nodes also form a cycle.
 */
function createDependencyGraph(size: number, isCyclic: boolean, seed: number): number[][] {
  const random = createSeededRandom(seed);
  const labels = toShuffled(range(size), random);
  const successors = labels.map((): number[] => []);
  labels.forEach((label, node) => {
    const targets = node === 0 ? [] : range(3).map(() => random(node));
    if (isCyclic && node % 20 < 4) targets.push(node % 20 === 3 ? node - 3 : node + 1);
    successors[label] = [...new Set(targets)].map((target) => labels[target]);
  });
  return successors;
}

type Converter<Input> = (successors: number[][], names: string[]) => Input;

const toNamedEdges: Converter<[string, string][]> = (successors, names) =>
  toEdgeList(successors).map(([from, to]) => [names[from], names[to]]);

const createInputs = <Input>(isCyclic: boolean, convert: Converter<Input>): Input[][] =>
  SIZES.map((size) => {
    const names = range(size).map((node) => `module-${node}`);
    const seeds = range(Math.ceil(NODES_PER_SAMPLE / size));
    return seeds.map((seed) => convert(createDependencyGraph(size, isCyclic, seed + 1), names));
  });

async function measureRow<Input>(
  label: string,
  target: number,
  inputsBySize: Input[][],
  original: (input: Input) => unknown,
  compat: (input: Input) => unknown,
): Promise<string[]> {
  for (const input of inputsBySize.flat()) assertSameResult(compat(input), original(input), label);
  const benchmarkGroups = inputsBySize.map((graphs) => ({
    original: createBenchmark(() => sumBy(graphs, (input) => Number(Boolean(original(input))))),
    compat: createBenchmark(() => sumBy(graphs, (input) => Number(Boolean(compat(input))))),
  }));
  const best = await runInterleaved(benchmarkGroups, 3);
  const cells = best.map((time, size) =>
    formatComparison(time.compat, time.original, inputsBySize[size].length),
  );
  const minRatio = Math.min(...best.map((time) => time.original / time.compat));
  return [label, ...cells, formatRatioTarget(target, minRatio, "at each size")];
}

export default async function measureDropIns(): Promise<Report> {
  const toLists: Converter<number[][]> = (successors) => successors;
  const rows = [
    ["Function", ...SIZES.map((size) => `${formatInteger(size)} nodes`), "Target"],
    await measureRow("toposort", 3, createInputs(false, toNamedEdges), toposort, compatToposort),
    await measureRow(
      "strongly-connected-components",
      2.5,
      createInputs(true, toLists),
      scc,
      compatScc,
    ),
    await measureRow(
      "@rtsao/scc",
      1.5,
      createInputs(true, toAdjacencyMap),
      rtsaoScc,
      compatRtsaoScc,
    ),
  ];
  const [acyclic, cyclic] = [createInputs(false, toGraphlib), createInputs(true, toGraphlib)];
  for (const name of ["topsort", "isAcyclic", "tarjan", "findCycles"] as const) {
    const graphs = name === "topsort" || name === "isAcyclic" ? acyclic : cyclic;
    const target = name === "topsort" ? 2 : 1;
    rows.push(await measureRow(`graphlib ${name}`, target, graphs, alg[name], compatAlg[name]));
  }
  const rooted = cyclic.map((graphs) => graphs.map((graph) => ({ graph, roots: graph.sources() })));
  for (const name of ["preorder", "postorder"] as const) {
    rows.push(
      await measureRow(
        `graphlib ${name}`,
        1,
        rooted,
        ({ graph, roots }) => alg[name](graph, roots),
        ({ graph, roots }) => compatAlg[name](graph, roots),
      ),
    );
  }
  const caption = "blockflow's time per call. In brackets: how many times as fast as the original.";
  return {
    baselines: getPackageVersions(
      ...["toposort", "strongly-connected-components", "@rtsao/scc", "@dagrejs/graphlib"],
    ),
    tables: [{ caption, rows }],
  };
}
