import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import {
  fromCfg,
  type FunctionGraph,
  readDot,
  readJson,
  readLlvm,
  toCfg,
  writeDot,
  writeJson,
} from "blockflow/formats";
import { createBenchmark, runInterleaved, sumBy, type Workload } from "../harness/timing";
import {
  formatDecimal,
  formatDuration,
  formatMegabytes,
  formatRatio,
  formatRatioTarget,
  type Options,
  type Report,
} from "../report/markdown";
import { assertSameResult, createTempDirectory, loadBenchmarkCorpus } from "../workloads/corpus";

const MIN_DOT_BYTES = 4e6;
/** Compiler output, which is repeated up to `MIN_DOT_BYTES`. */
const DOT_FILES_BY_WRITER = {
  LLVM: [
    "samples/files/retry.dot-cfg.dot",
    "test/fixtures/probe.dot-cfg.dot",
    "test/fixtures/labels.dot-cfg.dot",
    "test/fixtures/dead_code.dot-cfg-only.dot",
    "test/fixtures/wide.dot-cfg-only.dot",
  ],
  GCC: [
    "samples/files/flow.gcc-cfg.dot",
    "test/fixtures/except.gcc-cfg.dot",
    "test/fixtures/jumps.gcc-rtl-bbro.dot",
  ],
};

const countBlocks = (graphs: FunctionGraph[]): number =>
  sumBy(graphs, ({ successors }) => successors.length);

const getEdgeCounts = (graphs: FunctionGraph[]): number[] =>
  graphs.map(({ successors }) => successors.flat().length);

async function measureThroughput(options: Options): Promise<Report> {
  const graphs = loadBenchmarkCorpus("llvm", options)
    .filter(({ successors }, index) => index % 8 === 0 && successors.length <= 500)
    .map(({ name, successors }) => ({ name, successors }));
  const cfgs = graphs.map(toCfg);
  const formatAsJson = (): string => graphs.map(writeJson).join("");
  const formatAsDot = (): string => graphs.map((graph) => writeDot(graph)).join("");
  const [json, dot] = [formatAsJson(), formatAsDot()];
  assertSameResult(readJson(json), graphs, "JSON round trip");
  assertSameResult(getEdgeCounts(readDot(dot)), getEdgeCounts(graphs), "DOT round trip");

  const blockCount = countBlocks(graphs);
  const cases: [name: string, workload: Workload, blockCount: number, text?: string][] = [
    ["toCfg", () => sumBy(graphs, (graph) => toCfg(graph).edgeCount), blockCount],
    ["fromCfg", () => countBlocks(cfgs.map((cfg) => fromCfg(cfg))), blockCount],
    ["writeJson", () => formatAsJson().length, blockCount, json],
    ["readJson", () => readJson(json).length, blockCount, json],
    ["writeDot", () => formatAsDot().length, blockCount, dot],
    ["readDot", () => readDot(dot).length, blockCount, dot],
  ];
  if (options.ll) {
    const ll = readFileSync(options.ll, "utf8");
    cases.push(["readLlvm", () => readLlvm(ll).length, countBlocks(readLlvm(ll)), ll]);
  }

  const benchmarkGroups = cases.map(([, workload]) => ({ time: createBenchmark(workload) }));
  const rows = (await runInterleaved(benchmarkGroups, 3)).map(({ time }, index) => {
    const [name, , blockCount, text] = cases[index];
    const throughput = text ? formatDecimal((text.length / time) * 1e3) : "";
    return [name, formatDuration(time / blockCount), throughput];
  });
  const caption =
    "Every eighth of Clang's graphs, up to 500 blocks. JSON and DOT are read as we write them.";
  return {
    skipped: options.ll ? undefined : "readLlvm needs --ll",
    tables: [{ caption, rows: [["Function", "Time per block", "MB of text per second"], ...rows] }],
  };
}

/** Returns the number of nodes that Graphviz's `gc` finds in all the graphs of `file`. */
function countNodesWithGc(file: string): number {
  const totalLine = spawnSync("gc", ["-n", file], { encoding: "utf8" })
    .stdout.trim()
    .split("\n")
    .at(-1)!;
  return parseInt(totalLine);
}

async function compareWithGc(): Promise<Report> {
  const { stderr = "" } = spawnSync("dot", ["-V"], { encoding: "utf8" });
  const version = /version (\S+)/.exec(stderr)?.[1];
  if (!version) return { tables: [], skipped: "Graphviz is not on the PATH" };

  const directory = createTempDirectory();
  const inputs = Object.entries(DOT_FILES_BY_WRITER).map(([writer, paths]) => {
    const sample = paths.map((path) => readFileSync(path, "utf8")).join("");
    const text = sample.repeat(Math.ceil(MIN_DOT_BYTES / sample.length));
    const file = join(directory, `${writer}.dot`);
    writeFileSync(file, text);
    assertSameResult(countBlocks(readDot(text)), countNodesWithGc(file), `${writer}'s DOT`);
    return { file, label: `${writer}, ${formatMegabytes(text.length)}` };
  });
  const benchmarkGroups = inputs.map(({ file }) => ({
    baseline: createBenchmark(() => countNodesWithGc(file)),
    actual: createBenchmark(() => countBlocks(readDot(readFileSync(file, "utf8")))),
  }));
  const rows = (await runInterleaved(benchmarkGroups, 3)).map(({ actual, baseline }, index) => [
    inputs[index].label,
    formatDuration(baseline),
    formatDuration(actual),
    formatRatio(baseline / actual),
    formatRatioTarget(1, baseline / actual),
  ]);
  const caption =
    "Reading a file of repeated compiler output. Graphviz's `gc` parses it and counts the nodes.";
  return {
    baselines: [`Graphviz ${version}`],
    tables: [{ caption, rows: [["DOT file", "gc", "readDot", "Ratio", "Target"], ...rows] }],
  };
}

export default async function measureFormats(options: Options): Promise<Report> {
  const reports = [await measureThroughput(options), await compareWithGc()];
  return {
    tables: reports.flatMap(({ tables }) => tables),
    baselines: reports.flatMap(({ baselines = [] }) => baselines),
    skipped: reports.flatMap(({ skipped }) => skipped ?? []).join("; ") || undefined,
  };
}
