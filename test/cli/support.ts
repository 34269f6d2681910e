import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { onTestFinished } from "vitest";

export const COMMAND_PATH = resolve("dist/cli.cjs");
export const FLOW_SAMPLE = "samples/files/flow.O0-named.ll";

/** Runs the built command. `parseRows` parses its output as JSON lines. */
export function runBlockflow(
  args: string[],
  options: { input?: string | Buffer; cwd?: string } = {},
) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [COMMAND_PATH, ...args], {
    encoding: "utf8",
    maxBuffer: 1 << 28,
    ...options,
  });
  const parseRows = () =>
    stdout
      .split("\n")
      .filter(Boolean)
      .map((line) => JSON.parse(line));
  return { status, stdout, stderr, parseRows };
}

/** A temporary directory with the given files, removed when the test ends. */
export function createFixtureDirectory(files: Record<string, string | Buffer>) {
  const directory = mkdtempSync(join(tmpdir(), "blockflow-"));
  onTestFinished(() => rmSync(directory, { recursive: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(directory, name)), { recursive: true });
    writeFileSync(join(directory, name), content);
  }
  return directory;
}
