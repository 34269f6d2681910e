// npx tsx examples/fold-branches/main.ts
import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { readJson } from "blockflow/formats";
import { type Fold, applyFolds, planFolds } from "./fold";

const CORPUS_BY_COMPILER = { clang: "llvm", Julia: "julia", CPython: "cpython" };
const WARM_RUN_COUNT = 9;

const computeSum = (numbers: number[]): number =>
  numbers.reduce((total, number) => total + number, 0);
const computeMedian = (numbers: number[]): number =>
  numbers.sort((a, b) => a - b)[numbers.length >> 1];
const formatInteger = (number: number): string => Math.round(number).toLocaleString("en");
const formatMilliseconds = (milliseconds: number): string => `${milliseconds.toFixed(1)} ms`;

function printRow(name: string, ...cells: string[]): void {
  console.log(`  ${name.padEnd(10)}${cells.map((cell) => cell.padStart(16)).join("")}`);
}

const samples = Object.entries(CORPUS_BY_COMPILER).map(([compiler, file]) => {
  const path = new URL(`../../samples/corpus/${file}.ndjson.gz`, import.meta.url);
  return {
    compiler,
    plans: readJson(gunzipSync(readFileSync(path)).toString()).map(planFolds),
  };
});
const plans = samples.flatMap((sample) => sample.plans);
const firstRun = applyFolds(plans);
const warmRuns = Array.from({ length: WARM_RUN_COUNT }, () => {
  const { setupMs, foldingMs } = applyFolds(plans);
  return { setupMs, foldingMs };
});

console.log(
  `\nFolding every live branch of ${formatInteger(plans.length)} functions, in a shuffled order:`,
);
printRow("", "functions", "blocks", "folds", "dead blocks");
const largestFolds: Fold[] = [];
for (const { compiler, plans } of samples) {
  const graphs = new Set(plans.map(({ graph }) => graph));
  const folds = firstRun.folds.filter(({ graph }) => graphs.has(graph));
  const blockCount = computeSum(plans.map(({ graph }) => graph.successors.length));
  const deadBlockCount = computeSum(folds.map((fold) => fold.deadBlocks.length));
  printRow(
    compiler,
    ...[plans.length, blockCount, folds.length, deadBlockCount].map(formatInteger),
  );
  largestFolds.push(
    folds.reduce((largest, fold) =>
      fold.deadBlocks.length > largest.deadBlocks.length ? fold : largest,
    ),
  );
}

console.log("\nThe fold that removed the most blocks, for each compiler:");
for (const { graph, block, keptTarget, deadBlocks } of largestFolds) {
  const share = `${formatInteger(deadBlocks.length)} of ${formatInteger(graph.successors.length)} blocks`;
  console.log(`  ${graph.name}: ${block} → ${keptTarget} removed ${share}`);
}

console.log(
  `\nTime for all ${formatInteger(firstRun.folds.length)} folds, each listing the blocks it made unreachable:`,
);
printRow("", "set-up", "folding", "total per fold");
const medianRun = {
  setupMs: computeMedian(warmRuns.map((run) => run.setupMs)),
  foldingMs: computeMedian(warmRuns.map((run) => run.foldingMs)),
};
for (const [name, { setupMs, foldingMs }] of Object.entries({
  "first run": firstRun,
  warm: medianRun,
})) {
  const microsecondsPerFold = ((setupMs + foldingMs) / firstRun.folds.length) * 1000;
  printRow(
    name,
    formatMilliseconds(setupMs),
    formatMilliseconds(foldingMs),
    `${microsecondsPerFold.toFixed(2)} µs`,
  );
}
console.log("Set-up builds every graph and its reachability. Reading the files is not timed.");
console.log(
  `The first run includes loading and JIT compilation; warm is the median of ${WARM_RUN_COUNT}.`,
);
