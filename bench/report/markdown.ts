export interface Options {
  /** The corpus directory; defaults to the shipped sample. */
  corpus?: string;
  /** Excludes the held-out graphs. */
  tuning: boolean;
  /** A large file of textual LLVM IR. */
  ll?: string;
}

export interface Table {
  caption: string;
  /** The first row is the heading. */
  rows: string[][];
}

/** One bar of the README's chart: blockflow's speed-up over `baseline` on `workload`. */
export interface Bar {
  baseline: string;
  workload: string;
  ratio: number;
}

export interface Report {
  tables: Table[];
  /** The baselines that ran, with their versions. */
  baselines?: string[];
  /** What could not be measured, and why. */
  skipped?: string;
  bars?: Bar[];
}

export const formatInteger = (value: number): string => Math.round(value).toLocaleString("en-US");

export const formatDecimal = (value: number): string =>
  value >= 99.5 ? formatInteger(value) : value.toFixed(value >= 9.95 ? 0 : 1);

export const formatRatio = (ratio: number): string =>
  `${ratio >= 100 ? formatInteger(ratio) : ratio.toFixed(ratio >= 10 ? 1 : 2)}x`;

export function formatDuration(nanoseconds: number): string {
  if (nanoseconds < 1e4) return `${formatDecimal(nanoseconds)} ns`;
  if (nanoseconds < 1e6) return `${formatDecimal(nanoseconds / 1e3)} µs`;
  if (nanoseconds < 1e9) return `${formatDecimal(nanoseconds / 1e6)} ms`;
  return `${(nanoseconds / 1e9).toFixed(2)} s`;
}

export const formatMegabytes = (bytes: number): string => `${formatInteger(bytes / 1e6)} MB`;

/** Formats the time `actual` per unit, and its speed-up over the time `baseline`. */
export const formatComparison = (actual: number, baseline: number, unitCount: number): string =>
  `${formatDuration(actual / unitCount)} (${formatRatio(baseline / actual)})`;

export const formatTargetStatus = (target: string, isMet: boolean): string =>
  `${target}: ${isMet ? "met" : "MISSED"}`;

export const formatRatioTarget = (target: number, ratio: number, scope = ""): string =>
  formatTargetStatus(`${target}x ${scope}`.trim(), ratio >= target);

function renderTable({ caption, rows }: Table): string {
  const widths = rows[0].map((_, column) => Math.max(3, ...rows.map((row) => row[column].length)));
  const renderRow = (cells: string[]): string =>
    `| ${cells.map((cell, column) => cell.padEnd(widths[column])).join(" | ")} |`;
  const [heading, ...body] = rows.map(renderRow);
  return [caption, "", heading, renderRow(widths.map((width) => "-".repeat(width))), ...body].join(
    "\n",
  );
}

/** The report as Markdown, aligned so that it also reads well on a terminal. */
export function renderMarkdown({ tables, skipped }: Report): string {
  return [...tables.map(renderTable), ...(skipped ? [`Skipped: ${skipped}.`] : [])].join("\n\n");
}
