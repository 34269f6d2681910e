import { expect, test } from "vitest";
import { createSplitterSelector } from "../../src/formats/registry.js";
import { FileSplitter } from "../../src/formats/stream/file-splitter.js";
import { readDot, readGraphs, readLlvm, writeDot } from "../../src/formats/index.js";
import { Cfg } from "../../src/index.js";
import { captureFormatError } from "./support.js";

const FILES = {
  dot: '// first\ndigraph {\n  a -> "b\\\nc" # second\n}\n',
  llvm: "; first\ndefine void @f() {\n  br label %a\na:\n  ret void\n}\n",
  ndjson: '{"successors":[[1],[]]}\n[[0]]\n',
};

test.each(Object.entries(FILES))(
  "%s gives the same result with any line ending and chunk size",
  (_, text) => {
    for (const lineEnding of ["\r\n", "\r"]) {
      const converted = text.replaceAll("\n", lineEnding);
      expect(readGraphs(converted)).toEqual(readGraphs(text));
      expect(captureFormatError(() => readGraphs(`${converted}?`))).toMatch(
        `${text.split("\n").length}: `,
      );

      let fragmentText = "";
      const splitter = new FileSplitter(
        createSplitterSelector(undefined),
        (fragment) => (fragmentText += fragment.text),
      );
      for (const character of converted) splitter.push(character);
      splitter.end();
      expect(fragmentText.trim()).toBe(text.trim());
    }
  },
);

test("nodes whose names differ only in bytes that are not UTF-8 are not merged", () => {
  const text = Buffer.from('digraph {\n "grön" -> "grün" }', "latin1").toString();
  expect(captureFormatError(() => readDot(text))).toMatch(/^2: The name .* is not UTF-8/);
  expect(readDot('digraph { a [label="\uFFFD"] } // \uFFFD')[0].blockNames).toEqual(["a"]);
});

test("DOT that is truncated in its leading comment is an error", () => {
  expect(captureFormatError(() => readDot("// written by"))).toBe(
    "1: The file has comments, but no graph.",
  );
  expect(readDot("digraph { a } // the end")).toHaveLength(1);
});

test("JSON after a comment is not reported as invalid DOT", () => {
  expect(captureFormatError(() => readGraphs("// note\n[[]]"))).toBe(
    '1: Expected a graph, but found "// note".',
  );
});

test("text after the last graph is not reported as truncation", () => {
  expect(captureFormatError(() => readDot("digraph { a }\nwarning"))).toBe(
    '2: Invalid DOT at "warning".',
  );
});

test("a conditional branch with one target is not read as a jump", () => {
  const text = "define void @f() {\n  br i1 %c, label %a\na:\n  ret void\n}\n";
  expect(captureFormatError(() => readLlvm(text))).toBe(
    '2: Too few label operands for "br": expected 2, got 1.',
  );
});

test("writeDot names the expected argument when given a Cfg or a bare edge", () => {
  const graph = { successors: [[1], []] };
  expect(() => writeDot(Cfg.fromSuccessors(graph.successors) as never)).toThrow("fromCfg");
  expect(() => writeDot(graph, { kill: [0, 1] as never })).toThrow("[[0, 1]]");
});
