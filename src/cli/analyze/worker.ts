import { type Edit, type EditStatus, resolveEdits } from "../edits.js";
import { type NamedGraph, parseFunctions, type ParseOptions } from "../input/parse-functions.js";
import type { InputChunk } from "../input/read-chunks.js";
import { createDiagnostic, type Diagnostic } from "../output/diagnostics.js";
import { findSimilarNames } from "../suggestions.js";
import { computeTotals, formatReports, type OutputFormat, type Totals } from "./format-report.js";
import {
  type BlockColumn,
  computeDeadBlocks,
  computeReports,
  type FunctionReport,
} from "./function-report.js";

export interface AnalysisRequest extends ParseOptions {
  edits: Edit[];
  perBlock: BlockColumn[];
  outputFormat: OutputFormat;
}

export interface AnalysisTask {
  chunks: InputChunk[];
  request: AnalysisRequest;
}

/** The result for one input chunk. */
export interface AnalysisResult {
  file: string;
  output: Uint8Array[];
  totals: Totals;
  diagnostics: Diagnostic[];
  /** For each `--function`: `true` if the chunk has it, and otherwise the most similar names. */
  nameMatches: (true | string[])[];
  /** For each edit: `true` if it applies to some function, and otherwise its first error. */
  editStatuses: EditStatus[];
}

/** Parses, analyses and formats each chunk, on the main thread, in the pool or in a subprocess. */
export async function runAnalysisTask({
  chunks,
  request,
}: AnalysisTask): Promise<AnalysisResult[]> {
  const results: AnalysisResult[] = [];
  for (const chunk of chunks) {
    try {
      results.push(await analyzeChunk(chunk, request));
    } catch (error) {
      results.push(createFailedResult(chunk, createDiagnostic(error).reason));
    }
  }
  return results;
}

export function createFailedResult(chunk: InputChunk, reason: string): AnalysisResult {
  const diagnostics: Diagnostic[] = [{ line: chunk.fragments[0]?.line, reason }];
  if (chunk.diagnostic) diagnostics.push(chunk.diagnostic);
  const totals = computeTotals([]);
  return { file: chunk.file, output: [], totals, diagnostics, nameMatches: [], editStatuses: [] };
}

/** Updates `statuses`, so that an edit counts as applied if it applies to any function. */
export function mergeEditStatuses(statuses: EditStatus[], newStatuses: EditStatus[]): void {
  newStatuses.forEach((status, index) => {
    statuses[index] = status === true || (statuses[index] ?? status);
  });
}

async function analyzeChunk(chunk: InputChunk, request: AnalysisRequest): Promise<AnalysisResult> {
  const { file } = chunk;
  const { graphs, names, diagnostics } = await parseFunctions(chunk, request);
  const editStatuses: EditStatus[] = [];

  const applyEdits = (report: FunctionReport, graph: NamedGraph): boolean => {
    const { kills, statuses, conflict } = resolveEdits(graph, request.edits);
    mergeEditStatuses(editStatuses, statuses);
    if (conflict !== undefined) diagnostics.push({ reason: conflict });
    else if (statuses.includes(true)) report.dead = computeDeadBlocks(graph, kills);
    return conflict === undefined;
  };
  const analyzeGraphs = (batch: NamedGraph[]): FunctionReport[] => {
    try {
      const reports = computeReports(file, batch, request.perBlock);
      if (request.edits.length === 0) return reports;
      return reports.filter((report, index) => applyEdits(report, batch[index]));
    } catch (error) {
      // A graph exceeds the library's limits. The others are analysed separately.
      if (!(error instanceof RangeError)) throw error;
      if (batch.length > 1) return batch.flatMap((graph) => analyzeGraphs([graph]));
      diagnostics.push({ reason: `${batch[0].name}: ${error.message}` });
      return [];
    }
  };

  const reports = analyzeGraphs(graphs);
  const nameMatches = await Promise.all(
    (request.function ?? []).map((name) => names.includes(name) || findSimilarNames(name, names)),
  );
  const output = formatReports(reports, request.outputFormat);
  return { file, output, totals: computeTotals(reports), diagnostics, nameMatches, editStatuses };
}
