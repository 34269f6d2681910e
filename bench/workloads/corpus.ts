import { deepStrictEqual } from "node:assert";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type Corpora, loadCorpus } from "../../test/support/corpus";
import { isHeldOut } from "./size-groups";
import type { Options } from "../report/markdown";

export function loadBenchmarkCorpus<Name extends keyof Corpora>(
  name: Name,
  options: Options,
): Corpora[Name][] {
  return loadCorpus(name, options.corpus).filter((graph) => !(options.tuning && isHeldOut(graph)));
}

/** Fails the run unless `actual` deeply equals `expected`. */
export function assertSameResult(actual: unknown, expected: unknown, description: string): void {
  deepStrictEqual(actual, expected, `Result mismatch for ${description}.`);
}

/** Creates a directory that is removed when this process ends. */
export function createTempDirectory(): string {
  const directory = mkdtempSync(join(tmpdir(), "blockflow-bench-"));
  process.on("exit", () => rmSync(directory, { recursive: true, force: true }));
  return directory;
}

export function getPackageVersions(...names: string[]): string[] {
  return names.map((name) => {
    const { version } = JSON.parse(readFileSync(`node_modules/${name}/package.json`, "utf8"));
    return `${name} ${version}`;
  });
}
