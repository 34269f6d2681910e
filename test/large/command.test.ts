import { spawnSync } from "node:child_process";
import { createRequire } from "node:module";
import { expect, test } from "vitest";
import { MAX_BLOCK_COUNT } from "../../src/validation/limits.js";
import { COMMAND_PATH, createFixtureDirectory, runBlockflow } from "../cli/support.js";

const createSelfLoops = (blockCount) => `[${"[0],".repeat(blockCount - 1)}[0]]`;

/** Analyses a directory of `files` between two valid ones, and returns the files with a result. */
function analyzeWithNodeOptions(nodeOptions, files, jobs) {
  const cwd = createFixtureDirectory({ "a.json": "[[]]", ...files, "z.json": "[[]]" });
  const args = [...nodeOptions, COMMAND_PATH, "analyze", ".", "--json", "--jobs", jobs];
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { cwd, encoding: "utf8" });
  return { status, stderr, analyzedFiles: stdout.match(/(?<="file":")[^"]+/g) };
}

test("a file that exhausts the heap is named, and the others are analysed", () => {
  const files = { "b.json": createSelfLoops(2e6), "c.json": createSelfLoops(8e6) };
  expect(analyzeWithNodeOptions(["--max-old-space-size=64"], files, "1")).toEqual({
    status: 1,
    stderr: expect.stringMatching(/^b.json:1: Out of memory.*\nc.json: Out of memory.*\n$/),
    analyzedFiles: ["a.json", "z.json"],
  });
});

test.each([
  ["an exception", 'throw new Error("injected")', "Unexpected error: Error: injected"],
  ["a crashed worker", "process.exit(7)", "The analysis process ended with exit status 7."],
])("%s is reported for its file, and the others are analysed", (_, statement, reason) => {
  const files = {
    "inject.cjs": `const { stringify } = JSON;
      JSON.stringify = (value) => { if (value?.name === "fail") ${statement}; return stringify(value); };`,
    // Large enough to start the pool.
    "b.ndjson": `${JSON.stringify({ successors: [[]], padding: "x".repeat(1e6) })}\n`.repeat(23),
    "c.ndjson": '{"name":"fail","successors":[[]]}',
  };
  expect(analyzeWithNodeOptions(["--require", "./inject.cjs"], files, "2")).toEqual({
    status: 1,
    stderr: `c.ndjson:1: ${reason}\n`,
    analyzedFiles: ["a.json", ...Array(23).fill("b.ndjson"), "z.json"],
  });
});

test("per-block output that spans many buffers is complete", () => {
  const blockCount = 50_000;
  const input = JSON.stringify(
    Array.from({ length: blockCount }, (_, block) => [(block + 1) % blockCount]),
  );
  const [{ perBlock }] = runBlockflow(["analyze", "--json", "--per-block", "all"], {
    input,
  }).parseRows();
  expect(perBlock.map(({ idom }) => idom)).toEqual([null, ...Array(blockCount - 1).keys()]);
});

test("an LLVM function past the block limit throws FormatError", () => {
  // The built lexer is several times as fast as the one that Vitest transforms.
  const { readLlvm } = createRequire(import.meta.url)("blockflow/formats");
  const text = `define void @f() {\n${"ret void\n".repeat(MAX_BLOCK_COUNT + 1)}}\n`;
  expect(() => readLlvm(text)).toThrow(/^Line 1: .* 12,000,000 blocks/);
});
