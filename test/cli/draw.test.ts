import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { readDot } from "../../src/formats/index.js";
import { runBlockflow, FLOW_SAMPLE, createFixtureDirectory } from "./support.js";

test("the picture is DOT, unless the output is named .svg", () => {
  const [graph] = readDot(runBlockflow(["draw", FLOW_SAMPLE, "--function", "nested"]).stdout);
  expect([graph.name, graph.successors.length]).toEqual(["nested", 13]);

  const output = `${createFixtureDirectory({})}/picture.svg`;
  runBlockflow(["draw", FLOW_SAMPLE, "-f", "into_loop", "--kill", "entry:if.then", "-o", output]);
  const svg = readFileSync(output, "utf8");
  expect(svg).toContain('<g id="block&#45;1" class="node dead">');
  expect(svg).toContain(">größe</text>");
});

test.each([
  ["into-loop", [FLOW_SAMPLE, "-f", "into_loop"]],
  ["into-loop-folded", [FLOW_SAMPLE, "-f", "into_loop", "--fold", "entry:if.then"]],
  ["retry", ["samples/files/retry.dot-cfg.dot"]],
])("docs/images/%s.svg has the blocks, edges and marks that the command draws", (name, args) => {
  const extractElements = (svg) => svg.match(/<g id=.*/g).sort();
  const { stdout } = runBlockflow(["draw", ...args, "--format", "svg"]);
  expect(extractElements(readFileSync(`docs/images/${name}.svg`, "utf8"))).toEqual(
    extractElements(stdout),
  );
});

test("a file with one function needs no name", () => {
  const { stdout } = runBlockflow(["draw", "-", "--view", "dominators"], {
    input: "[[1,2],[2],[]]",
  });
  expect(stdout.match(/b\d -> b\d/g)).toEqual(["b0 -> b1", "b0 -> b2"]);
});

test("--nth chooses among overloads", () => {
  const args = ["draw", "test/fixtures/except.gcc-cfg.dot", "-f", "app::pick"];
  expect(runBlockflow(args).stderr).toMatch(/--nth: 1 \(7 blocks.*2 \(12 blocks/);
  expect(readDot(runBlockflow([...args, "--nth", "2"]).stdout)[0].successors).toHaveLength(12);
});

test.each([
  [[], "Select one with --function: straight, classify"],
  [["-f", "forever", "-f", "nested"], "draw accepts one --function"],
  [["-f", "foreevr"], "Similar names: forever,"],
  [["-f", "forever", "--fold", "top:x"], "Its blocks are: entry, for.cond"],
  [["-f", "forever", "-o", "picture.png"], "in .svg or .dot"],
])("%j is an error that states the fix", (args, expectedMessage) => {
  const { status, stdout, stderr } = runBlockflow(["draw", FLOW_SAMPLE, ...args]);
  expect(stderr).toContain(expectedMessage);
  expect([status, stdout]).toEqual([1, ""]);
});

test("a graph too large to lay out is refused as SVG, and written as DOT", () => {
  const input = JSON.stringify(Array.from({ length: 5000 }, (_, block) => [(block + 1) % 5000]));
  expect(runBlockflow(["draw", "-", "--format", "svg"], { input }).stderr).toContain("Write DOT");
  expect(runBlockflow(["draw", "-"], { input }).stdout).toContain("b4999 -> b0");
});

test("without a path, standard input is drawn", () => {
  expect(runBlockflow(["draw"], { input: "[[1],[]]" }).stdout).toContain("b0 -> b1");
});

test("an output that cannot be written is named, with the cause", () => {
  const options = { input: "[[]]", cwd: createFixtureDirectory({}) };
  const { status, stderr } = runBlockflow(["draw", "-o", "missing/f.dot"], options);
  expect([status, stderr]).toEqual([
    1,
    "missing/f.dot: Cannot be written: no such file or directory.\n",
  ]);
});

test.each([
  ["samples/files/except.O1.ll", "-f", "_ZN3app5retryIiEET_S1_"],
  ["samples/files/retry.dot-cfg.dot"],
])("%s is drawn with instructions and edge labels, unless --no-instructions", (...args) => {
  const texts = /%cmp43 = icmp sgt|" true "|" unwind "/g;
  expect(new Set(runBlockflow(["draw", ...args]).stdout.match(texts)).size).toBe(3);
  const shape = runBlockflow(["draw", ...args, "--no-instructions"]).stdout;
  expect([shape.match(texts), shape.includes('label="while.body"')]).toEqual([null, true]);
});
