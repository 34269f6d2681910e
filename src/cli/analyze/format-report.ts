import { escapeControlCharacters } from "../../formats/escape.js";
import { formatCount } from "../output/terminal.js";
import type { BlockRow, FunctionReport } from "./function-report.js";

export type OutputFormat = "table" | "json" | "summary";

export type Totals = Record<
  "functions" | "blocks" | "edges" | "unreachable" | "loops" | "irreducible" | "dead",
  number
>;

type TextListener = (text: string) => void;

/** The output for one function can exceed V8's maximum string length, so it is split. */
const MAX_BUFFER_LENGTH = 1 << 20;
const JSON_BATCH_ROW_COUNT = 1024;
/** Widths are fixed and the name is last, so that rows can be written before all are known. */
const COLUMN_WIDTHS = [8, 9, 12, 8, 7, 12];
const DETAIL_INDENT = " ".repeat(4);

export const TABLE_HEADER = formatTableRow(
  ["blocks", "edges", "unreachable", "loops", "depth", "irreducible"],
  "function",
);

export function computeTotals(reports: FunctionReport[]): Totals {
  const sumBy = (getCount: (report: FunctionReport) => number): number =>
    reports.reduce((total, report) => total + getCount(report), 0);
  return {
    functions: reports.length,
    blocks: sumBy((report) => report.blocks),
    edges: sumBy((report) => report.edges),
    unreachable: sumBy((report) => report.unreachable.length),
    loops: sumBy((report) => report.loops),
    irreducible: sumBy((report) => Number(report.irreducible)),
    dead: sumBy((report) => report.dead?.length ?? 0),
  };
}

/** Returns the output for `reports` as UTF-8, in buffers that are outside the JavaScript heap. */
export function formatReports(reports: FunctionReport[], outputFormat: OutputFormat): Uint8Array[] {
  if (outputFormat === "summary") return [];
  const buffers: Uint8Array[] = [];
  let pendingText = "";
  const append = (text: string): void => {
    if (pendingText.length > MAX_BUFFER_LENGTH) {
      buffers.push(Buffer.from(pendingText));
      pendingText = "";
    }
    pendingText += text;
  };
  for (const report of reports) (outputFormat === "json" ? emitJson : emitTable)(report, append);
  return pendingText === "" ? buffers : [...buffers, Buffer.from(pendingText)];
}

export function formatSummary(totals: Totals, fileCount: number, hasEdits: boolean): string {
  const counts = [
    formatCount(totals.blocks, "block"),
    formatCount(totals.edges, "edge"),
    formatCount(totals.unreachable, "unreachable block"),
    formatCount(totals.loops, "loop"),
    formatCount(totals.irreducible, "irreducible function"),
    ...(hasEdits ? [formatCount(totals.dead, "dead block")] : []),
  ];
  const subject = `${formatCount(totals.functions, "function")} in ${formatCount(fileCount, "file")}`;
  return `${subject}: ${counts.join(", ")}\n`;
}

function emitJson(report: FunctionReport, append: TextListener): void {
  const { blocks, createBlockRow } = report;
  const json = escapeControlCharacters(JSON.stringify(report));
  if (!createBlockRow) return append(`${json}\n`);
  append(`${json.slice(0, -1)},"perBlock":[`);
  for (let block = 0; block < blocks;) {
    const rows: BlockRow[] = [];
    while (block < blocks && rows.length < JSON_BATCH_ROW_COUNT) rows.push(createBlockRow(block++));
    append(escapeControlCharacters(JSON.stringify(rows).slice(1, -1)));
    append(block < blocks ? "," : "]}\n");
  }
}

function emitTable(report: FunctionReport, append: TextListener): void {
  const { blocks, edges, unreachable, loops, maxLoopDepth, irreducible, dead } = report;
  const cells = [blocks, edges, unreachable.length, loops, maxLoopDepth, formatCell(irreducible)];
  append(formatTableRow(cells, escapeControlCharacters(report.name)));
  if (dead) append(`${DETAIL_INDENT}dead: ${dead.map(formatCell).join(", ") || "nothing"}\n`);
  if (report.createBlockRow) emitBlockTable(blocks, report.createBlockRow, append);
}

function emitBlockTable(
  blockCount: number,
  createBlockRow: (block: number) => BlockRow,
  append: TextListener,
): void {
  const formatCells = (block: number): string[] =>
    Object.values(createBlockRow(block)).map(formatCell);
  const header = Object.keys(createBlockRow(0));
  const widths = header.map((name) => name.length);
  for (let block = 0; block < blockCount; block++) {
    formatCells(block).forEach(
      (cell, column) => (widths[column] = Math.max(widths[column], cell.length)),
    );
  }
  const appendRow = (cells: string[]): void => {
    const paddedCells = cells.map((cell, column) => cell.padEnd(widths[column]));
    append(`${DETAIL_INDENT}${paddedCells.join("  ").trimEnd()}\n`);
  };
  appendRow(header);
  for (let block = 0; block < blockCount; block++) appendRow(formatCells(block));
}

function formatTableRow(cells: (string | number)[], name: string): string {
  const paddedCells = cells.map((cell, column) => String(cell).padStart(COLUMN_WIDTHS[column]));
  return `${paddedCells.join("")}  ${name}\n`;
}

function formatCell(value: BlockRow[string]): string {
  if (typeof value === "boolean") return value ? "yes" : "no";
  return typeof value === "string" ? escapeControlCharacters(value) : String(value ?? "-");
}
