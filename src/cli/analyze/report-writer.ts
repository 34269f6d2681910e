import { escapeControlCharacters } from "../../formats/escape.js";
import { type EditStatus, formatEdit } from "../edits.js";
import { formatDiagnostic } from "../output/diagnostics.js";
import {
  clearProgress,
  formatCount,
  reportError,
  showProgress,
  writeOutput,
} from "../output/terminal.js";
import { findSimilarNames, formatUnknownFunction } from "../suggestions.js";
import { computeTotals, formatSummary, TABLE_HEADER, type Totals } from "./format-report.js";
import { type AnalysisRequest, type AnalysisResult, mergeEditStatuses } from "./worker.js";

/** A file of the wrong format could otherwise produce one for each line. */
const MAX_DIAGNOSTICS_PER_FILE = 20;

/** Writes each result when it is received, and retains only the totals. */
export class ReportWriter {
  readonly totals = computeTotals([]);
  private readonly request: AnalysisRequest;
  private readonly editStatuses: EditStatus[] = [];
  /** The `--function` names that have not matched yet. */
  private readonly suggestionsByName: Map<string, string[]>;
  /** The number of files with at least one function, and the last of them. */
  private fileCount = 0;
  private lastFile: string | undefined;
  private lastErrorFile: string | undefined;
  private diagnosticCount = 0;

  constructor(request: AnalysisRequest) {
    this.request = request;
    this.suggestionsByName = new Map(request.function?.map((name) => [name, []]));
  }

  async writeResult(result: AnalysisResult): Promise<void> {
    const { file, totals } = result;
    this.writeDiagnostics(result);
    if (totals.functions > 0 && file !== this.lastFile) {
      if (this.request.outputFormat === "table") {
        const heading = file === "-" ? "" : `${escapeControlCharacters(file)}\n`;
        await writeOutput(this.fileCount === 0 ? TABLE_HEADER + heading : heading);
      }
      this.fileCount++;
      this.lastFile = file;
    }
    for (const buffer of result.output) await writeOutput(buffer);

    for (const key of Object.keys(totals) as (keyof Totals)[]) this.totals[key] += totals[key];
    mergeEditStatuses(this.editStatuses, result.editStatuses);
    await this.updateSuggestions(result);
    showProgress(
      () =>
        `${formatCount(this.totals.functions, "function")} so far: ${escapeControlCharacters(file)}`,
    );
  }

  /** Writes the summary, and an error for each `--function` and edit that matched nothing. */
  async writeSummary(): Promise<void> {
    const { outputFormat, edits } = this.request;
    const functionCount = this.totals.functions;
    clearProgress();
    for (const [name, suggestions] of this.suggestionsByName) {
      reportError(`blockflow: ${formatUnknownFunction(name, suggestions)}`);
    }
    if (this.request.function && functionCount === 0) return;

    if (outputFormat !== "json") {
      const separator = outputFormat === "table" && functionCount > 0 ? "\n" : "";
      await writeOutput(separator + formatSummary(this.totals, this.fileCount, edits.length > 0));
    }
    edits.forEach((edit, index) => {
      const status = this.editStatuses[index];
      if (status === true) return;
      const reason =
        functionCount === 1 ? status : `${formatEdit(edit)}: no function has this edge.`;
      reportError(`blockflow: ${reason}`);
    });
  }

  private async updateSuggestions({ nameMatches }: AnalysisResult): Promise<void> {
    for (const [index, match] of nameMatches.entries()) {
      const name = this.request.function![index];
      const suggestions = this.suggestionsByName.get(name);
      if (match === true) this.suggestionsByName.delete(name);
      else if (suggestions) {
        this.suggestionsByName.set(name, await findSimilarNames(name, [...suggestions, ...match]));
      }
    }
  }

  private writeDiagnostics({ file, diagnostics }: AnalysisResult): void {
    for (const diagnostic of diagnostics) {
      if (file !== this.lastErrorFile) this.diagnosticCount = 0;
      this.lastErrorFile = file;
      if (++this.diagnosticCount <= MAX_DIAGNOSTICS_PER_FILE) {
        reportError(formatDiagnostic(file, diagnostic));
      } else if (this.diagnosticCount === MAX_DIAGNOSTICS_PER_FILE + 1) {
        reportError(formatDiagnostic(file, { reason: "Further errors in this file are omitted." }));
      }
    }
  }
}
