import { spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { runBlockflow, COMMAND_PATH, createFixtureDirectory } from "./support.js";

const SOURCE = "digraph f { a -> b }";

/** Runs a shell script in which `blockflow` is the built command. */
function runShell(script, cwd) {
  const definition = `blockflow() { "${process.execPath}" "${COMMAND_PATH}" "$@"; }`;
  return spawnSync("sh", ["-c", `${definition}; ${script}`], { cwd, encoding: "utf8" });
}

test.each([
  "blockflow draw in.dot -o in.dot",
  "blockflow draw . -o ./in.dot",
  "blockflow draw -o in.dot < in.dot",
  "ln -s in.dot link.dot; blockflow draw in.dot -o link.dot",
  "ln -s in.dot link.dot; blockflow draw link.dot -o in.dot",
  "ln in.dot link.dot; blockflow draw in.dot -o link.dot",
])("`%s` fails and preserves the input", (script) => {
  const cwd = createFixtureDirectory({ "in.dot": SOURCE });
  const { status, stderr } = runShell(script, cwd);
  expect(stderr).toMatch(/--output \S+ would overwrite/);
  expect([status, fs.readFileSync(join(cwd, "in.dot"), "utf8")]).toEqual([1, SOURCE]);
});

test("a failed write preserves the old file and leaves no temporary file", () => {
  const cwd = createFixtureDirectory({ "in.dot": SOURCE, "out.dot": "old" });
  const { status, stderr } = runShell("ulimit -f 0; blockflow draw in.dot -o out.dot", cwd);
  expect([status, stderr]).toEqual([1, "out.dot: Cannot be written: file too large.\n"]);
  expect(fs.readFileSync(join(cwd, "out.dot"), "utf8")).toBe("old");
  expect(fs.readdirSync(cwd)).toEqual(["in.dot", "out.dot"]);
});

test("the output is written through symbolic links, and keeps its permissions", () => {
  const cwd = createFixtureDirectory({ "old.dot": "old" });
  fs.chmodSync(join(cwd, "old.dot"), 0o660);
  for (const target of ["old.dot", "new.dot"]) {
    fs.symlinkSync(target, join(cwd, `link-${target}`));
    runBlockflow(["draw", "-o", `link-${target}`], { input: SOURCE, cwd });
    expect(fs.readFileSync(join(cwd, target), "utf8")).toContain("b0 -> b1");
  }
  expect(fs.statSync(join(cwd, "old.dot")).mode & 0o777).toBe(0o660);
});

test("the output may be a pipe", () => {
  const cwd = createFixtureDirectory({ "in.dot": SOURCE });
  const { stdout } = runShell("blockflow draw in.dot --format dot -o /dev/stdout | cat", cwd);
  expect(stdout).toContain("b0 -> b1");
});
