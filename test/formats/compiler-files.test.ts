import { describe, expect, test } from "vitest";
import { createSplitterSelector } from "../../src/formats/registry.js";
import { FileSplitter } from "../../src/formats/stream/file-splitter.js";
import { parseDotFragment } from "../../src/formats/dot/reader.js";
import { FormatError, readGraphs, writeJson } from "../../src/formats/index.js";
import { parseJsonFragment } from "../../src/formats/json/reader.js";
import { parseLlvmFragment } from "../../src/formats/llvm/reader.js";
import { compilerFiles, expectedByFile, toNamedEdges, readFile } from "./support.js";

function readInChunks(text, size) {
  const parsers = {
    dot: parseDotFragment,
    llvm: parseLlvmFragment,
    json: parseJsonFragment,
    ndjson: parseJsonFragment,
  };
  const results: unknown[] = [];
  const splitter = new FileSplitter(createSplitterSelector(undefined), (fragment) =>
    results.push(...parsers[fragment.format](fragment)),
  );
  for (let offset = 0; offset < text.length; offset += size)
    splitter.push(text.slice(offset, offset + size));
  splitter.end();
  return results;
}

describe.each(compilerFiles)("%s", (path) => {
  const text = readFile(path);

  test("has the compiler's own counts", () => {
    const counts = readGraphs(text).map((graph) => {
      const targets = graph.successors.map((list, block) => [
        ...list,
        ...(graph.handlers?.[block] ?? []),
      ]);
      const distinct = targets.flatMap((list) => [...new Set(list)]);
      return [graph.name, targets.length, targets.flat().length, distinct.length];
    });
    expect(counts).toEqual(expectedByFile[path].functions);
  });

  test("reads the same with a byte-order mark, CRLF, blank lines and upper-case keywords", () => {
    const converted = text
      .replace(/^\s*(digraph|subgraph|node|edge|graph) /gm, (word) => word.toUpperCase())
      .replace(/(?<!\\)\n/g, "\n\n")
      .replaceAll("\n", "\r\n");
    expect(readGraphs(`\uFEFF\r\n${converted}`)).toEqual(readGraphs(text));
  });

  test("reads the same in chunks of any size", () => {
    for (const size of [1, 61, 1000]) expect(readInChunks(text, size)).toEqual(readGraphs(text));
  });

  test("is preserved by a round trip through each JSON layout", () => {
    const graphs = readGraphs(text);
    const formatIndented = (value) => JSON.stringify(value, null, 2);
    for (const json of [
      graphs.map(writeJson).join(""),
      formatIndented(graphs),
      graphs.map(formatIndented).join("\n"),
    ]) {
      expect(readGraphs(json)).toEqual(graphs);
      expect(readInChunks(json, 3)).toEqual(graphs);
    }
  });
});

test("LLVM's DOT and its IR give the same names, edges and handlers", () => {
  const expectSameGraph = (dot, ir) => {
    const [graph] = readGraphs(readFile(dot));
    expect(graph).toEqual(readGraphs(readFile(ir)).find(({ name }) => name === graph.name));
  };
  expectSameGraph("samples/files/retry.dot-cfg.dot", "samples/files/except.O1.ll");
  expectSameGraph("test/fixtures/probe.dot-cfg.dot", "test/fixtures/jumps.O1.ll");
  expectSameGraph("test/fixtures/labels.dot-cfg-only.dot", "test/fixtures/labels.ll");
  expectSameGraph("test/fixtures/dead_code.dot-cfg-only.dot", "test/fixtures/flow.O0.ll");
});

test("a switch keeps its order past LLVM's 64 ports", () => {
  const [{ successors, blockNames }] = readGraphs(readFile("test/fixtures/wide.dot-cfg-only.dot"));
  const cases = successors[0].slice(1).map((to) => Number(blockNames![to]));
  expect(cases).toHaveLength(70);
  expect(cases).toEqual([...cases].sort((a, b) => a - b));
});

test("GCC's blocks have their numbers, with ENTRY first", () => {
  const forever = readGraphs(readFile("samples/files/flow.gcc-cfg.dot")).find(
    ({ name }) => name === "forever",
  );
  expect(Object.entries(toNamedEdges(forever))).toEqual([
    ["ENTRY", ["bb2"]],
    ["EXIT", []],
    ["bb2", ["bb2"]],
  ]);
});

test("rustc's unwind edges are handlers", () => {
  const [graph] = readGraphs(readFile("samples/files/lib.mir-cfg.dot"));
  expect(toNamedEdges(graph).bb2).toEqual(["bb3", "!bb22"]);
});

describe("a file truncated at any offset throws, or omits only complete functions", () => {
  const graphs = readGraphs(readFile("test/fixtures/jumps.O1.ll"));
  const removeFirstFunction = (text) => text.replace(/subgraph cluster_Mir_0_14 .*?\n\}\n/s, "");
  test.each([
    ["LLVM IR", "llvm", readFile("test/fixtures/jumps.O1.ll"), false],
    ["LLVM IR with unusual labels", "llvm", readFile("test/fixtures/labels.ll"), false],
    ["LLVM DOT", "dot", readFile("test/fixtures/probe.dot-cfg.dot"), true],
    [
      "GCC DOT",
      "dot",
      readFile("samples/files/flow.gcc-cfg.dot").replace(
        /subgraph "cluster_classify.*(?=subgraph "cluster_forever)/s,
        "",
      ),
      true,
    ],
    ["rustc DOT", "dot", removeFirstFunction(readFile("samples/files/lib.mir-cfg.dot")), true],
    ["a JSON array", "json", JSON.stringify(graphs, null, 1), true],
    ["NDJSON", "ndjson", graphs.map(writeJson).join(""), false],
  ] as const)("%s", (_, format, text, hasTerminator) => {
    const allGraphs = readGraphs(text, format);
    for (let length = 0; length < text.trimEnd().length; length++) {
      let parsedGraphs;
      try {
        parsedGraphs = readGraphs(text.slice(0, length), format);
      } catch (error) {
        expect(error).toBeInstanceOf(FormatError);
        continue;
      }
      expect(hasTerminator, `accepted ${length} characters`).toBe(false);
      expect(parsedGraphs).toEqual(allGraphs.slice(0, parsedGraphs.length));
    }
  });
});
