import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { bundleForBrowser } from "../harness/browser";
import { formatDuration, type Report, formatTargetStatus } from "../report/markdown";
import { type BenchmarkCase, runInterleaved, createBenchmark } from "../harness/timing";

const FIRST_ANALYSIS = `
  if (dominators(Cfg.fromSuccessors([[1, 2], [3], [3], []])).idom(3) !== 0) process.exit(1);`;

const LOADERS = [
  { name: "import", type: "module", load: `import { Cfg, dominators } from "blockflow";` },
  { name: "require", type: "commonjs", load: `const { Cfg, dominators } = require("blockflow");` },
];

const createNodeCase = (type: string, code: string): BenchmarkCase =>
  createBenchmark(
    () => execFileSync(process.execPath, [`--input-type=${type}`, "--eval", code]).length,
  );

export default async function measureStartup(): Promise<Report> {
  const benchmarkGroups = LOADERS.map(({ type, load }) => ({
    empty: createNodeCase(type, "0"),
    loaded: createNodeCase(type, load + FIRST_ANALYSIS),
  }));
  const startupRows = (await runInterleaved(benchmarkGroups, 5)).map(({ empty, loaded }, index) => [
    `${LOADERS[index].name} and a first analysis, beyond Node's own ${formatDuration(empty)}`,
    formatDuration(loaded - empty),
    formatTargetStatus("15 ms", loaded - empty < 15e6),
  ]);

  const bytes = gzipSync(
    await bundleForBrowser(fileURLToPath(import.meta.resolve("blockflow"))),
  ).length;
  const sizeRow = [
    "The whole core with its Wasm, minified and gzipped",
    `${(bytes / 1000).toFixed(1)} kB`,
    formatTargetStatus("60 kB", bytes <= 60_000),
  ];
  const rows = [["Cost", "Measured", "Limit"], sizeRow, ...startupRows];
  return { tables: [{ caption: "Bundle size and start-up time.", rows }] };
}
