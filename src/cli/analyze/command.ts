import { availableParallelism } from "node:os";
import { collectEdits, type EditOptions } from "../edits.js";
import type { ParseOptions } from "../input/parse-functions.js";
import { readChunks, requireStdinPath } from "../input/read-chunks.js";
import { formatCount, printWarning } from "../output/terminal.js";
import type { BlockColumn } from "./function-report.js";
import { ReportWriter } from "./report-writer.js";
import { scheduleAnalysis } from "./scheduler.js";
import type { AnalysisRequest } from "./worker.js";

interface AnalyzeOptions extends EditOptions, ParseOptions {
  json?: boolean;
  summary?: boolean;
  perBlock?: BlockColumn[];
  time?: boolean;
  jobs?: number;
}

/** More threads would only increase memory use. */
const MAX_THREADS_PER_CORE = 2;

/** `blockflow analyze` */
export async function analyze(paths: string[], options: AnalyzeOptions): Promise<void> {
  const startTime = performance.now();
  const request: AnalysisRequest = {
    function: options.function,
    entry: options.entry,
    edits: collectEdits(options),
    perBlock: options.perBlock ?? [],
    outputFormat: options.json ? "json" : options.summary ? "summary" : "table",
  };
  const writer = new ReportWriter(request);
  const chunks = readChunks(paths.length > 0 ? paths : [requireStdinPath()]);
  const coreCount = availableParallelism();
  const threadCount = Math.min(options.jobs ?? coreCount, MAX_THREADS_PER_CORE * coreCount);
  await scheduleAnalysis(chunks, request, threadCount, (result) => writer.writeResult(result));
  await writer.writeSummary();

  if (options.time) {
    const elapsedMs = performance.now() - startTime;
    const rate = formatCount(Math.round((writer.totals.blocks / elapsedMs) * 1000), "block");
    printWarning(`Read and analysed in ${Math.round(elapsedMs)} ms, ${rate} a second.`);
  }
}
