import { Cfg, findReachable, findShortestPath } from "blockflow";
import { createSeededRandom, range } from "../../test/support/generators/random";
import { findReachableWithSet, findShortestPathWithMap } from "../baselines/set-search";
import { createBenchmark, mapValues, runInterleaved, sumBy } from "../harness/timing";
import { formatDuration, formatInteger, formatRatio, formatRatioTarget } from "../report/markdown";
import { formatTargetStatus, type Report, type Table } from "../report/markdown";
import { assertSameResult } from "../workloads/corpus";
import {
  createImportLists,
  createObjectGraph,
  createStringGraph,
} from "../workloads/module-graphs";
import { LEAF_MODULE_COUNT, type ModuleGraph } from "../workloads/module-graphs";

const MODULE_COUNT = 50_000;
const SMALL_MODULE_COUNT = 100;
const TARGET_RATIO = 3;
const MAX_LOCAL_SLOWDOWN = 1.5;
const PATH_COUNT = 10;
const LOCAL_SEARCH_COUNT = 1000;

const GRAPH_FORMS = { objects: createObjectGraph, strings: createStringGraph } as Record<
  string,
  (importLists: number[][]) => ModuleGraph<unknown>
>;

const buildCfg = ({ modules, getImports }: ModuleGraph<unknown>): Cfg<unknown> =>
  Cfg.from({ blocks: modules, successors: getImports });

/** A query with its implementations, each of which runs once for each of `modules`. */
interface Query {
  name: string;
  modules: unknown[];
  blockflow(module: unknown): unknown[];
  handWritten(module: unknown): unknown[] | Set<unknown>;
}

function createQueries(graph: ModuleGraph<unknown>, cfg: Cfg<unknown>): Query[] {
  const { modules, getImports, getImporters } = graph;
  const random = createSeededRandom(1);
  return [
    {
      name: "findReachable, from the entry",
      modules: [cfg.entry],
      blockflow: (root) => findReachable(cfg, [root]),
      handWritten: (root) => findReachableWithSet(root, getImports),
    },
    {
      name: "findReachable, backward from a leaf",
      modules: modules.slice(-1),
      blockflow: (root) => findReachable(cfg, [root], { direction: "backward" }),
      handWritten: (root) => findReachableWithSet(root, getImporters),
    },
    {
      name: "findShortestPath, to a random module",
      modules: range(PATH_COUNT).map(() => modules[1 + random(modules.length - 1)]),
      blockflow: (to) => findShortestPath(cfg, cfg.entry, to)!,
      handWritten: (to) => findShortestPathWithMap(cfg.entry, to, getImports)!,
    },
  ];
}

const getSize = (result: unknown[] | Set<unknown>): number =>
  Array.isArray(result) ? result.length : result.size;

async function measureWholeGraphSearches(): Promise<Table> {
  const importLists = createImportLists(MODULE_COUNT);
  const rows = [["Modules", "Query", "blockflow", "Hand-written", "Ratio", "Target"]];
  for (const [form, createGraph] of Object.entries(GRAPH_FORMS)) {
    const graph = createGraph(importLists);
    const cfg = buildCfg(graph);
    const queries = createQueries(graph, cfg);
    const toIndices = (result: Iterable<unknown>): number[] =>
      Array.from(result, (module) => cfg.indexOf(module));

    const benchmarkGroups = queries.map(({ name, modules, blockflow, handWritten }) => {
      for (const module of modules) {
        assertSameResult(toIndices(blockflow(module)), toIndices(handWritten(module)), name);
      }
      return mapValues({ blockflow, handWritten }, (search) =>
        createBenchmark(() => sumBy(modules, (module) => getSize(search(module)))),
      );
    });
    const build = createBenchmark(() => buildCfg(graph).edgeCount);
    const best = await runInterleaved<string>([...benchmarkGroups, { build }], 2);

    queries.forEach(({ name, modules }, index) => {
      const { blockflow, handWritten } = best[index];
      const times = [blockflow, handWritten].map((time) => formatDuration(time / modules.length));
      const ratio = handWritten / blockflow;
      rows.push([form, name, ...times, formatRatio(ratio), formatRatioTarget(TARGET_RATIO, ratio)]);
    });
    rows.push([form, "Cfg.from, once", formatDuration(best[queries.length].build), "", "", ""]);
  }
  const edgeCount = sumBy(importLists, (imports) => imports.length);
  return {
    caption: `${formatInteger(MODULE_COUNT)} modules with ${formatInteger(edgeCount)} imports, time per search.`,
    rows,
  };
}

async function measureLocalSearches(): Promise<Table> {
  const moduleCounts = [SMALL_MODULE_COUNT, MODULE_COUNT];
  const sizeHeadings = moduleCounts.map((count) => `Of ${formatInteger(count)}`);
  const rows = [["Modules", "Query", ...sizeHeadings, "Growth", "Limit"]];
  const repetitions = range(LOCAL_SEARCH_COUNT);
  for (const [form, createGraph] of Object.entries(GRAPH_FORMS)) {
    const benchmarkGroups = moduleCounts.map((moduleCount) => {
      const graph = createGraph(createImportLists(moduleCount));
      const cfg = buildCfg(graph);
      const [from, to] = [graph.modules.at(-LEAF_MODULE_COUNT), graph.modules.at(-1)];
      assertSameResult(findReachable(cfg, [from]).length, LEAF_MODULE_COUNT, "the leaf modules");
      const searches: Record<string, () => number> = {
        findReachable: () => findReachable(cfg, [from]).length,
        "the same, hand-written": () => findReachableWithSet(from, graph.getImports).size,
        findShortestPath: () => findShortestPath(cfg, from, to)!.length,
        "the same path, hand-written": () =>
          findShortestPathWithMap(from, to, graph.getImports)!.length,
      };
      return mapValues(searches, (search) => createBenchmark(() => sumBy(repetitions, search)));
    });
    const [small, large] = await runInterleaved(benchmarkGroups, 1);
    for (const name in small) {
      const times = [small, large].map((best) => formatDuration(best[name] / LOCAL_SEARCH_COUNT));
      const growth = large[name] / small[name];
      const status = formatTargetStatus(`${MAX_LOCAL_SLOWDOWN}x`, growth < MAX_LOCAL_SLOWDOWN);
      rows.push([form, name, ...times, formatRatio(growth), name.startsWith("find") ? status : ""]);
    }
  }
  return { caption: `A search that visits ${LEAF_MODULE_COUNT} modules, time per search.`, rows };
}

export default async function measurePaths(): Promise<Report> {
  return { tables: [await measureWholeGraphSearches(), await measureLocalSearches()] };
}
