import { once } from "node:events";
import { escapeControlCharacters } from "../../formats/escape.js";

const PROGRESS_INTERVAL_MS = 250;

let isProgressVisible = false;
let nextProgressTime = performance.now() + PROGRESS_INTERVAL_MS;

/** Shows a line on a terminal's standard error until the next output. A short run shows none. */
export function showProgress(formatMessage: () => string): void {
  if (!process.stderr.isTTY || (isProgressVisible && performance.now() < nextProgressTime)) return;
  if (performance.now() < PROGRESS_INTERVAL_MS) return;
  process.stderr.write(`\r\x1b[K${formatMessage().slice(0, (process.stderr.columns || 80) - 1)}`);
  isProgressVisible = true;
  nextProgressTime = performance.now() + PROGRESS_INTERVAL_MS;
}

export function clearProgress(): void {
  if (isProgressVisible) process.stderr.write("\r\x1b[K");
  isProgressVisible = false;
}

/** Writes to standard output, and waits while the stream applies backpressure. */
export async function writeOutput(text: string | Uint8Array): Promise<void> {
  if (process.stdout.isTTY) clearProgress();
  if (!process.stdout.write(text)) await once(process.stdout, "drain");
}

/** Writes a line to standard error. */
export function printWarning(message: string): void {
  clearProgress();
  process.stderr.write(`${escapeControlCharacters(message)}\n`);
}

/** Writes a line to standard error, and sets the exit status to 1. */
export function reportError(message: string): void {
  printWarning(message);
  process.exitCode = 1;
}

/** `1 block`, `1,024 blocks`. `toLocaleString` would load locale data, which takes longer than a small run. */
export function formatCount(count: number, noun: string): string {
  return `${String(count).replace(/\B(?=(\d{3})+$)/g, ",")} ${noun}${count === 1 ? "" : "s"}`;
}
