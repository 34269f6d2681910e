import { readFileSync } from "node:fs";
import { Cfg } from "blockflow";
import { describe, expect, test } from "vitest";
import { emitJavaScript } from "../../examples/emitters/javascript";
import {
  assertJavaScriptWalks,
  assertWebAssemblyWalks,
} from "../support/assertions/emitted-program";
import { loadCorpus } from "../support/corpus";
import { createRandomGraph } from "../support/generators/arbitraries";
import { createSeededRandom, range } from "../support/generators/random";
import { createRandomWalk } from "../support/oracles/random-walk";
import { createReferenceGraph } from "../support/reference-graph";
import { runExample } from "./run-example";

const SAMPLE_SIZE = 40;
const MAX_SAMPLE_BLOCKS = 500;

function sampleCorpus(name) {
  const graphs = loadCorpus(name).filter((graph) => graph.successors.length <= MAX_SAMPLE_BLOCKS);
  return range(SAMPLE_SIZE)
    .map((index) => graphs[Math.floor((index * graphs.length) / SAMPLE_SIZE)])
    .map(({ successors, handlers }) => createReferenceGraph(successors, handlers));
}

const createRandomGraphs = () =>
  range(150).map((seed) => createRandomGraph(createSeededRandom(seed), 1 + (seed % 30)));

describe.each([
  ["JavaScript", assertJavaScriptWalks],
  ["WebAssembly", assertWebAssemblyWalks],
])("emitted %s visits the same blocks as", (_, assertWalks) => {
  test.each([
    ["clang's graphs", () => sampleCorpus("llvm"), {}],
    ["Julia's graphs", () => sampleCorpus("julia"), {}],
    ["CPython's graphs", () => sampleCorpus("cpython"), {}],
    ["ESLint's graphs", () => sampleCorpus("javascript"), {}],
    ["random graphs", createRandomGraphs, {}],
    ["random graphs with a low maxDepth", createRandomGraphs, { maxDepth: 5 }],
  ])("%s", async (_, getGraphs, options) => {
    const random = createSeededRandom(1);
    for (const graph of getGraphs()) {
      await assertWalks(
        graph,
        range(8).map(() => createRandomWalk(graph, random, 60)),
        options,
      );
    }
  });
});

const source = { emitCode: (block) => [`run(${block});`], emitCondition: () => "false" };

test("a handler does not catch what another block throws", () => {
  // Block 0 has a handler. Its successors, blocks 1 and 2, have none.
  const cfg = Cfg.fromSuccessors([[1, 2], [], [], []], { handlers: [[3], [], [], []] });
  for (const [condition, throwingBlock] of [
    [true, 1],
    [false, 2],
  ]) {
    const text = emitJavaScript(cfg, { ...source, emitCondition: () => `${condition}` });
    const run = (block) => {
      if (block === throwingBlock) throw new Error(`thrown by block ${block}`);
    };
    expect(() => new Function("run", text)(run)).toThrow(`thrown by block ${throwingBlock}`);
  }
});

describe.each([
  ["an assignment to return$", ["return$ = 1;"]],
  ["a conditional return", ["if (return$ < 0)", "return;"]],
])("a block that ends with %s does not fall through", (_, lastLines) => {
  test.each([
    ["to the next case", [[1, 2, 3], [5], [5], [5], [5], []], []],
    ["from a handler to a successor", [[2, 3, 4], [5], [5], [5], [5], []], [1]],
  ])("%s", (_, successors, entryHandlers) => {
    const handlers = successors.map((_, block) => (block === 0 ? entryHandlers : []));
    const text = emitJavaScript(Cfg.fromSuccessors(successors, { handlers }), {
      emitCode: (block) => [`run(${block});`, ...lastLines],
      emitCondition: () => "0",
    });
    const visited = [];
    new Function("run", "return$", text)((block) => {
      visited.push(block);
      if (handlers[block].length > 0) throw new Error(`thrown by block ${block}`);
    }, 0);
    expect(visited).toEqual([0, 1, 5]);
  });
});

test("a block with several handlers requires emitHandlerIndex", () => {
  const cfg = Cfg.fromSuccessors([[], [], []], { handlers: [[1, 2], [], []] });
  expect(() => emitJavaScript(cfg, source)).toThrow(
    "source.emitHandlerIndex is required: block 0 has several handlers.",
  );
});

test("the example's two programs compute the Collatz sequence", () => {
  let stepCount = 0;
  for (let n = 27; n !== 1; stepCount++) n = n % 2 === 0 ? n / 2 : 3 * n + 1;
  const output = runExample("emitters");
  expect(output).toContain(`JavaScript: 27 reaches 1 in ${stepCount} steps.`);
  expect(output).toContain(`WebAssembly: 27 reaches 1 in ${stepCount} steps.`);
});

test("the manual's picture shows the JavaScript that the example prints", () => {
  const svg = readFileSync(new URL("../../docs/images/irreducible.svg", import.meta.url), "utf8");
  const pictureText = svg.replace(/<[^>]*>|&#160;|\s/g, "");
  const [javascript] = runExample("emitters").split("\n\n");
  expect(pictureText).toContain(javascript.replace(/\s/g, ""));
});
