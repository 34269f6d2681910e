import { instance } from "@viz-js/viz";
import { describe, expect, test } from "vitest";
import { fromCfg, readDot, readJson, writeDot, writeJson } from "../../src/formats/index.js";
import { Cfg } from "../../src/index.js";

const graphviz = await instance();

/** The lines of text that Graphviz draws, by the id of their block or edge. */
function renderTexts(graph, options?) {
  const { objects, edges = [] } = graphviz.renderJSON(writeDot(graph, options));
  const getLines = ({ _ldraw_ = [] }) => _ldraw_.flatMap(({ text }) => text?.trim() ?? []);
  return Object.fromEntries([...objects, ...edges].map((item) => [item.id, getLines(item)]));
}

describe("fromCfg", () => {
  const cfg = Cfg.fromSuccessors([[1, 1], [], []], { handlers: [[2], [], []] });
  const graph = fromCfg(cfg, "f", (block) => `b${block}`, {
    blockText: (block) => ["x = 1\r\nif x\n", "return", undefined][block],
    edgeLabel: (from, to, index, kind) => `${kind} ${index}\n${from} to ${to}`,
  });

  test("draws the callbacks' text, with a line break for each newline", () => {
    expect(renderTexts(graph)).toEqual({
      "block-0": ["b0", "x = 1", "if x"],
      "block-1": ["b1", "return"],
      "block-2": ["b2"],
      "edge-0-1-0": ["successor 0", "0 to 1"],
      "edge-0-1-1": ["successor 1", "0 to 1"],
      "edge-0-2-0": ["handler 0", "0 to 2"],
    });
  });

  test("instructions: false draws the names alone, and does not change the graph", () => {
    const texts = renderTexts(graph, { instructions: false });
    expect(Object.values(texts).flat()).toEqual(["b0", "b1", "b2"]);
    expect(graph.blockTexts).toHaveLength(3);
  });

  test("the text survives JSON", () => {
    expect(readJson(writeJson(graph))).toEqual([graph]);
  });

  test("throws TypeError for a callback that returns no string", () => {
    expect(() => fromCfg(cfg, "f", String, { blockText: (() => 5) as never })).toThrow(
      "blockTexts[0] must be a string, got 5.",
    );
  });
});

test.each([
  [{ blockTexts: ["a"] }, "blockTexts must be an array of length 2, got an array of length 1."],
  [
    { edgeLabels: [[], []] },
    "edgeLabels[0] must be an array of length 1, got an array of length 0.",
  ],
  [{ edgeLabels: [[null], []] }, "edgeLabels[0][0] must be a string, got null."],
])("the JSON fields %j are an error only if instructions are requested", (fields, message) => {
  const json = JSON.stringify({ successors: [[1], []], ...fields });
  expect(() => readJson(json, { instructions: true })).toThrow(message);
  expect(readJson(json)).toEqual([{ successors: [[1], []] }]);
});

test.each([
  '"]; x -> y; //',
  "</font><script>alert(1)</script>",
  "a\\",
  "\\N \\G \\l \\E",
  "&amp; &nope; ]]> -->",
  "{a|<b>}",
])("%j stays text as a name, an instruction and an edge label", (text) => {
  const label = text.slice(0, 24);
  const graph = {
    successors: [[1], []],
    blockNames: [text, "exit"],
    blockTexts: [text, ""],
    edgeLabels: [[label], []],
  };
  const svg = graphviz.renderString(writeDot(graph, { heading: false }), { format: "svg" });
  const entities = { lt: "<", gt: ">", amp: "&", quot: '"' };
  const texts = [...svg.matchAll(/<text[^>]*>([^<]*)<\/text>/g)].map(([, markup]) =>
    markup.replace(/&#?(\w+);/g, (_, code) => entities[code] ?? String.fromCharCode(code)).trim(),
  );
  expect(texts).toEqual([text, text, "exit", label]);
  expect(svg).not.toMatch(/<script|&nope;/);
  expect(readDot(writeDot(graph), { instructions: true })).toEqual([graph]);
});

test("a long block keeps its first and last lines, and has its whole text as a tooltip", () => {
  const lines = Array.from({ length: 100 }, (_, index) => `line ${index}`);
  const graph = { successors: [[]], blockTexts: [lines.join("\n")] };
  expect(renderTexts(graph)["block-0"]).toEqual([
    "0",
    ...lines.slice(0, 8),
    "… 87 more lines",
    ...lines.slice(95),
  ]);
  expect(graphviz.renderString(writeDot(graph), { format: "svg" })).toContain("line 50");
});

test.each([0, 30, 100, 170, 199])(
  "long names and lines that differ only at offset %i stay distinct",
  (offset) => {
    const texts = ["A", "B", "😀"].map(
      (mark) => "x".repeat(offset) + mark + "x".repeat(199 - offset),
    );
    const graph = { successors: [[], [], []], blockNames: texts, blockTexts: texts };
    const blocks = Object.values(renderTexts(graph));
    for (const [block, mark] of ["A", "B", "😀"].entries()) {
      const [name, line] = blocks[block];
      expect([name.length <= 40, line.length <= 80]).toEqual([true, true]);
      expect([name, line]).toEqual([expect.stringContaining(mark), expect.stringContaining(mark)]);
    }
    expect(readDot(writeDot(graph))[0].blockNames).toEqual(texts);
  },
);
