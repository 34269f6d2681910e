import fc from "fast-check";
import { expect, test } from "vitest";
import { fromCfg, readGraphs, readJson, toCfg, writeJson } from "../../src/formats/index.js";
import { Cfg, dominators } from "../../src/index.js";
import { captureFormatError } from "./support.js";

const graphs = fc
  .uniqueArray(fc.string({ unit: "binary" }), { minLength: 1, maxLength: 6 })
  .chain((names) => {
    const block = fc.nat(names.length - 1);
    const lists = fc.tuple(...names.map(() => fc.array(block, { maxLength: 3 })));
    const name = fc.string({ unit: "binary" });
    return fc.record(
      { name, successors: lists, handlers: lists, entry: block, blockNames: fc.constant(names) },
      { requiredKeys: ["successors"], noNullPrototype: true },
    );
  });

test("every field of any graph is preserved by writeJson and readJson", () => {
  const roundTrip = (list) => {
    expect(readJson(list.map(writeJson).join(""))).toEqual(list);
  };
  fc.assert(fc.property(fc.array(graphs, { minLength: 1, maxLength: 3 }), roundTrip), { seed: 5 });
});

test.each([
  ["a bare list", "[[1],[]]", 1],
  ["a bare list over several lines", "[\n [1],\n []\n]", 1],
  ["lines of both kinds", '\uFEFF[[1],[]]\r\n\r\n{"successors":[[1],[]],"other":"}"}', 2],
  ["an array of bare lists", "[[[1],[]], [[1],[]]]", 2],
  ["null for a field", '{"name":null,"successors":[[1],[]],"handlers":null}', 1],
  ["concatenated files", "\uFEFF[[1],[]]\n\uFEFF[[1],[]]\n", 2],
])("reads %s", (_, text, count) => {
  expect(readGraphs(text)).toEqual(Array(count).fill({ successors: [[1], []] }));
});

test.each([
  ["[[]]\n\n[[1],[5]]", "3: successors[1][0] must be an integer from 0 to 1, got 5."],
  ['[["0"]]', '1: successors[0][0] must be an integer from 0 to 0, got "0".'],
  ["[[0.5]]", "1: successors[0][0] must be an integer from 0 to 0, got 0.5."],
  ["[[],3]", "1: successors[1] must be an array, got 3."],
  ["[]", "1: The graph is empty, but needs at least one block: its entry."],
  ['{"edges":[]}', '1: Expected a successor list, or an object with a "successors" array.'],
  ['{"successors":[[]],"entry":1}', "1: entry must be an integer from 0 to 0, got 1."],
  [
    '{"successors":[[]],"handlers":[]}',
    "1: handlers must be an array of length 1, got an array of length 0.",
  ],
  [
    '{"successors":[[],[]],"blockNames":["a","a"]}',
    '1: blockNames must be distinct, got "a" twice.',
  ],
  ['{\n"successors": [\n[],\n]}', '4: Invalid JSON at "]}": value expected.'],
  ['{\n"successors": [\n[]\n\n', "3: The JSON ends in the middle of a graph."],
  ["[\n[[]],\n[[7]]\n]", "3: successors[0][0] must be an integer from 0 to 0, got 7."],
  ["[\n[[]]\n[[]]\n]", '3: Expected "," or "]", but found "[[]]".'],
  ["[\n[[]],\n[[]]", "3: The file ends before the array of graphs is closed."],
  [`{"a":${"[".repeat(100_000)}`, "1: JSON is nested too deeply."],
])("invalid JSON %# throws FormatError", (text, message) => {
  expect(captureFormatError(() => readJson(text))).toBe(message);
});

test("writeJson throws for an invalid graph", () => {
  expect(() => writeJson({ successors: [[1]] })).toThrow("successors[0][0]");
});

test("writeJson writes typed arrays as arrays", () => {
  const successors = [Int32Array.of(1), new Int32Array()] as never;
  expect(writeJson({ successors })).toBe('{"successors":[[1],[]]}\n');
});

test("toCfg and fromCfg keep names, order, handlers and the entry", () => {
  const graph = {
    name: "f",
    successors: [[], [2, 2], [0], []],
    handlers: [[], [0], [], []],
    entry: 1,
    blockNames: ["exit", "top", "body", "unused"],
  };
  expect(dominators(toCfg(graph)).idom("exit")).toBe("top");
  expect(fromCfg(toCfg(graph), "f")).toEqual(graph);
});

test("fromCfg adds a suffix to duplicate names", () => {
  const cfg = Cfg.fromSuccessors([[], [], []]);
  expect(fromCfg(cfg, "f", (block) => ["a", "a", "a#2"][block]).blockNames).toEqual([
    "a",
    "a#3",
    "a#2",
  ]);
});

test.each([
  ['{\n"name": "f",\n"successors": [\n[1],\n[0,\n7]\n]\n}', 6],
  ['[\n[1],\n"x"\n]', 3],
  ['{\n"successors": [[]],\n\n"entry": 4\n}', 4],
  ['[\n{"successors": [[]]},\n{"successors": [[]],\n"handlers": [\n[2]]}\n]', 5],
])("the invalid value in %j is reported at line %i", (text, line) => {
  expect(() => readJson(text)).toThrow(`Line ${line}: `);
});
