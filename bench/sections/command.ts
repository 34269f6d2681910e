import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { appendFileSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { assertSameResult, loadBenchmarkCorpus, createTempDirectory } from "../workloads/corpus";
import { findProgram } from "../harness/native";
import {
  formatRatioTarget,
  formatDuration,
  formatMegabytes,
  type Options,
  type Report,
  formatRatio,
  formatTargetStatus,
} from "../report/markdown";
import {
  type BenchmarkCase,
  IS_QUICK_RUN,
  runInterleaved,
  createBenchmark,
} from "../harness/timing";

const ANALYZE_ARGUMENTS = ["dist/cli.cjs", "analyze", "--json"];
const NDJSON_BYTES = IS_QUICK_RUN ? 1e8 : 1e9;

/** Makes the command write its peak memory to standard error as it exits. */
const PEAK_MEMORY_HOOK = `data:text/javascript,
  import { isMainThread } from "node:worker_threads";
  if (isMainThread) process.on("exit", () => console.error(process.resourceUsage().maxRSS));`;

function runProgram(program: string, ...flags: string[]): { stdout: Buffer; stderr: Buffer } {
  const result = spawnSync(program, flags, { maxBuffer: Infinity });
  if (result.status !== 0) throw new Error(`${program} failed: ${result.error ?? result.stderr}`);
  return result;
}

/** Compares each function's number of reachable blocks, and whether it has a loop. */
function assertMatchesOpt(opt: string, file: string): void {
  const passes = "-passes=print<func-properties>,print<cycles>";
  const output = runProgram(opt, passes, "-disable-output", file).stderr.toString();
  const expected = output
    .split(/^Printing analysis results/m)
    .slice(1)
    .map((text) => [Number(text.match(/BasicBlockCount: (\d+)/)![1]), text.includes("depth=1")]);
  const lines = runProgram(process.execPath, ...ANALYZE_ARGUMENTS, file)
    .stdout.toString()
    .trim()
    .split("\n");
  const actual = lines
    .map((line) => JSON.parse(line))
    .map(({ blocks, unreachable, loops }) => [blocks - unreachable.length, loops > 0]);
  assertSameResult(actual, expected, file);
}

async function compareWithOpt(file: string | undefined): Promise<Report> {
  const opt = findProgram("OPT", "opt-22", "opt");
  if (!opt) return { tables: [], skipped: "opt is not on the PATH, and OPT is not set" };
  if (!file) return { tables: [], skipped: "the comparison with opt needs --ll" };
  assertMatchesOpt(opt, file);

  const flags = ["-passes=require<domtree>,require<cycles>", "-disable-verify", "-disable-output"];
  const cases = {
    baseline: createBenchmark(() => runProgram(opt, ...flags, file).stdout.length),
    actual: createBenchmark(
      () => runProgram(process.execPath, ...ANALYZE_ARGUMENTS, file).stdout.length,
    ),
  };
  const [{ actual, baseline }] = await runInterleaved([cases], 8);
  const label = `${basename(file)}, ${formatMegabytes(statSync(file).size)}`;
  const rows = [
    ["File", "opt", "blockflow", "Ratio", "Target"],
    [
      label,
      formatDuration(baseline),
      formatDuration(actual),
      formatRatio(baseline / actual),
      formatRatioTarget(2, baseline / actual),
    ],
  ];
  const caption =
    "End to end. `opt` parses every instruction; blockflow reads only the control flow.";
  const [version] = runProgram(opt, "--version")
    .stdout.toString()
    .match(/(?<=version )[\d.]+/)!;
  return { baselines: [`opt ${version}`], tables: [{ caption, rows }] };
}

function writeNdjson(options: Options): string {
  const graphs = [
    ...loadBenchmarkCorpus("llvm", options),
    ...loadBenchmarkCorpus("julia", options),
  ];
  const lines = graphs.map(({ name, successors }) => `${JSON.stringify({ name, successors })}\n`);
  const [file, corpusBytes] = [
    join(createTempDirectory(), "graphs.ndjson"),
    Buffer.from(lines.join("")),
  ];
  for (let size = 0; size < NDJSON_BYTES; size += corpusBytes.length)
    appendFileSync(file, corpusBytes);
  return file;
}

async function measureLargeNdjson(options: Options): Promise<Report> {
  const file = writeNdjson(options);
  const digests = new Set<string>();
  const peakBytesByJobs = [0, 0];
  const createJobsCase =
    (jobs: number): BenchmarkCase =>
    () => {
      const start = performance.now();
      const flags = [
        "--import",
        PEAK_MEMORY_HOOK,
        ...ANALYZE_ARGUMENTS,
        "--jobs",
        String(jobs),
        file,
      ];
      const { stdout, stderr } = runProgram(process.execPath, ...flags);
      const elapsed = (performance.now() - start) * 1e6;
      peakBytesByJobs[jobs - 1] = Math.max(peakBytesByJobs[jobs - 1], Number(stderr) * 1024);
      digests.add(createHash("sha256").update(stdout).digest("hex"));
      return elapsed;
    };
  const [{ one, two }] = await runInterleaved(
    [{ one: createJobsCase(1), two: createJobsCase(2) }],
    0,
    2,
  );
  assertSameResult(digests.size, 1, "the output of one job and of two");

  const formatMemoryCells = (peakBytes: number): string[] => [
    formatMegabytes(peakBytes),
    formatTargetStatus("400 MB", peakBytes < 400e6),
  ];
  const rows = [
    ["Jobs", "Time", "Peak memory", "Limit", "Ratio", "Target"],
    ["1", formatDuration(one), ...formatMemoryCells(peakBytesByJobs[0]), "", ""],
    [
      "2",
      formatDuration(two),
      ...formatMemoryCells(peakBytesByJobs[1]),
      formatRatio(one / two),
      formatRatioTarget(1.6, one / two),
    ],
  ];
  const caption = `${formatMegabytes(statSync(file).size)} of NDJSON: the corpus, repeated.`;
  return { tables: [{ caption, rows }] };
}

export default async function measureCommand(options: Options): Promise<Report> {
  const optReport = await compareWithOpt(options.ll);
  return {
    ...optReport,
    tables: [...optReport.tables, ...(await measureLargeNdjson(options)).tables],
  };
}
