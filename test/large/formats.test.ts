import { expect, test } from "vitest";
import { readDot, readJson } from "../../src/formats/index.js";

test.each([
  ["a successor list", "", ""],
  ["a JSON graph", '{"name":"[\\"","successors":', "}"],
])("%s past the block limit throws before it is parsed", (_, prefix, suffix) => {
  // Parsing would stop at the final `?`, with another message.
  const text = `${prefix}[${"[],".repeat(12_000_001)}?]${suffix}`;
  expect(() => readJson(text)).toThrow("Line 1: The graph has more than 12,000,000 blocks");
});

test("a DOT graph past the length limit throws before it is parsed", () => {
  const text = `digraph { ${"a ".repeat(21e6)}? }`;
  expect(() => readDot(text)).toThrow("The function that starts here has over 40 MB of text.");
});

test("DOT subgraphs cannot multiply into more than 10 million edges", () => {
  const nodes = Array.from({ length: 4000 }, (_, node) => node).join(" ");
  expect(() => readDot(`digraph { {${nodes}} -> {${nodes}} }`)).toThrow("10 million edges");
});

test("a DOT label may have millions of escapes", () => {
  const text = `digraph { a [label="${"\\l".repeat(5e6)}"] a -> b }`;
  expect(readDot(text)[0].successors).toEqual([[1], []]);
});
