import { readFileSync } from "node:fs";
import { join } from "node:path";
import { writeHeapSnapshot } from "node:v8";
import { analyzeBatch, Cfg, CfgBatch } from "blockflow";
import { readHeapSnapshot } from "../../examples/heap-retainers/snapshot";
import { range, createSeededRandom } from "../../test/support/generators/random";
import { toCsr, toEdgeList } from "../workloads/graph-conversions";
import { type GraphGroup, createGroup, groupBySize } from "../workloads/size-groups";
import { assertSameResult, loadBenchmarkCorpus, createTempDirectory } from "../workloads/corpus";
import { batchColumns, operations } from "../workloads/operations";
import { createQueries } from "../workloads/queries";
import {
  formatInteger,
  formatDecimal,
  type Options,
  type Report,
  type Table,
} from "../report/markdown";
import {
  type BenchmarkCase,
  mapValues,
  runInterleaved,
  sumBy,
  createBenchmark,
} from "../harness/timing";

const MAX_GRAPH_COUNT = 400;
const MAX_QUERIES_PER_GRAPH = 100;

interface KeyedBlock {
  successors: KeyedBlock[];
}

/** Each converts a graph to one input form, untimed, and returns the call that builds a `Cfg`. */
const constructors = {
  arrays: (successors) => () => Cfg.fromSuccessors(successors),
  edges: (successors) => {
    const edges = toEdgeList(successors);
    return () => Cfg.fromEdges(successors.length, edges);
  },
  CSR: (successors) => {
    const [offsets, targets] = toCsr(successors);
    return () => Cfg.fromCsr(offsets, targets);
  },
  objects: (successors) => {
    const blocks = successors.map((): KeyedBlock => ({ successors: [] }));
    blocks.forEach((block, from) => (block.successors = successors[from].map((to) => blocks[to])));
    return () => Cfg.from({ blocks, successors: (block) => block.successors });
  },
} satisfies Record<string, (successors: number[][]) => () => Cfg<unknown>>;

/** This process's own heap, before it has read any corpus. */
function createHeapSnapshotGroup(): GraphGroup {
  const file = writeHeapSnapshot(join(createTempDirectory(), "bench.heapsnapshot"));
  const { offsets, targets } = readHeapSnapshot(readFileSync(file, "utf8"));
  const successors = range(offsets.length - 1).map((node) => [
    ...targets.subarray(offsets[node], offsets[node + 1]),
  ]);
  return createGroup(`Heap snapshot, ${formatInteger(successors.length)}`, [
    { name: "heap", successors },
  ]);
}

function createCorpusGroups(options: Options): GraphGroup[] {
  const [smallGroup, mediumGroup] = groupBySize(loadBenchmarkCorpus("llvm", options)).map(
    ({ label, graphs }) => {
      const stride = Math.ceil(graphs.length / MAX_GRAPH_COUNT);
      return createGroup(
        label,
        graphs.filter((_, index) => index % stride === 0),
      );
    },
  );
  const [largestGraph] = loadBenchmarkCorpus("julia", options).sort(
    (a, b) => b.successors.length - a.successors.length,
  );
  return [
    smallGroup,
    mediumGroup,
    createGroup(`Largest function, ${formatInteger(largestGraph.successors.length)}`, [
      largestGraph,
    ]),
  ];
}

/** One column of the table of functions: a cell for each operation, then for `fromBuffer`. */
async function measureFunctionColumn({ label, graphs, blockCount }: GraphGroup): Promise<string[]> {
  const lists = graphs.map((graph) => graph.successors);
  const builders = mapValues(constructors, (prepare) => lists.map<() => Cfg<unknown>>(prepare));
  const benchmarkGroups = Object.entries(operations).map(
    ([name, run]): Record<string, BenchmarkCase> => {
      const workloads = mapValues(
        builders,
        (builds) => () => sumBy(builds, (build) => run(build())),
      );
      for (const workload of Object.values(workloads))
        assertSameResult(workload(), workloads.arrays(), `${name}, ${label}`);
      const columns = batchColumns[name];
      const runBatch = (): number =>
        Object.keys(analyzeBatch(CfgBatch.from(lists), columns!)).length;
      return {
        ...mapValues(workloads, createBenchmark),
        ...(columns && { batch: createBenchmark(runBatch) }),
      };
    },
  );
  const { buffer } = CfgBatch.from(lists);
  benchmarkGroups.push({ batch: createBenchmark(() => CfgBatch.fromBuffer(buffer).graphCount) });
  return (await runInterleaved(benchmarkGroups, 0)).map((best) =>
    Object.values(best)
      .map((time) => formatDecimal(time / blockCount))
      .join(" / "),
  );
}

/** One column of the table of queries, whose arguments are random blocks. */
async function measureQueryColumn({ graphs }: GraphGroup, names: string[]): Promise<string[]> {
  const random = createSeededRandom(1);
  const getQueryCount = ({ length }: number[][]): number => Math.min(length, MAX_QUERIES_PER_GRAPH);
  const fixturesByBlockType = mapValues(
    { numbers: constructors.arrays, objects: constructors.objects },
    (prepare) =>
      graphs.map(({ successors }) => {
        const cfg: Cfg<unknown> = prepare(successors)();
        const blocks = range(getQueryCount(successors) + 1).map(
          () => cfg.blocks[random(cfg.blockCount)],
        );
        return { queries: createQueries(cfg), blocks };
      }),
  );
  const benchmarkGroups = names.map((name) =>
    mapValues(fixturesByBlockType, (fixtures) => {
      const cases = fixtures.map(({ queries, blocks }) => ({ query: queries[name], blocks }));
      return createBenchmark(() =>
        sumBy(cases, ({ query, blocks }) => {
          let resultCount = 0;
          for (let index = 1; index < blocks.length; index++) {
            if (query(blocks[index], blocks[index - 1]) !== undefined) resultCount++;
          }
          return resultCount;
        }),
      );
    }),
  );
  const callCount = sumBy(graphs, ({ successors }) => getQueryCount(successors));
  const best = await runInterleaved(benchmarkGroups, 0);
  return best.map(
    ({ numbers, objects }) =>
      `${formatDecimal(numbers / callCount)} / ${formatDecimal(objects / callCount)}`,
  );
}

export default async function measureApi(options: Options): Promise<Report> {
  const heap = createHeapSnapshotGroup();
  const groups = [...createCorpusGroups(options), heap];

  async function measureTable(
    caption: string,
    [heading, ...names]: string[],
    measureColumn: (group: GraphGroup, names: string[]) => Promise<string[]>,
  ): Promise<Table> {
    const rows = [heading, ...names].map((name) => [name]);
    for (const group of groups) {
      [group.label, ...(await measureColumn(group, names))].forEach((cell, row) =>
        rows[row].push(cell),
      );
    }
    return { caption, rows };
  }

  const functions = await measureTable(
    `Nanoseconds per block, from ${Object.keys(constructors).join(" / ")} / a batch, where there is one.`,
    ["Function", ...Object.keys(operations), "CfgBatch.fromBuffer"],
    measureFunctionColumn,
  );
  const queries = await measureTable(
    "Nanoseconds per query, where the blocks are numbers / objects.",
    ["Query", ...Object.keys(createQueries(Cfg.fromSuccessors([[]])))],
    measureQueryColumn,
  );
  return { tables: [functions, queries] };
}
