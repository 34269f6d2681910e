import { mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";

/** Writes `lines` to a file, creating its directory first. */
export function writeLines(path: string, ...lines: string[]): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, lines.join("\n") + "\n");
}
