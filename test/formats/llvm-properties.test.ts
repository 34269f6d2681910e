import { expect, test } from "vitest";
import { parseLlvmFragment } from "../../src/formats/llvm/reader.js";
import { LlvmSplitter } from "../../src/formats/llvm/splitter.js";
import { createSeededRandom } from "../support/generators/random.js";
import { generateModule } from "./llvm-generator.js";
import { compilerFiles, toNamedEdges, readFile } from "./support.js";

const MODULE_COUNT = 600;

const parseText = (text, useFastPath) =>
  parseLlvmFragment({ format: "llvm", text, line: 1, index: 0 }, {}, useFastPath);
const summarizeResults = (results) =>
  results.map((result) =>
    result instanceof Error ? result.message : [result.name, toNamedEdges(result)],
  );

test("the fast path equals the lexer, and both give the generated graphs", () => {
  const random = createSeededRandom(1);
  for (let index = 0; index < MODULE_COUNT; index++) {
    const { text, functions } = generateModule(random);
    const lexerResults = parseText(text, false);
    expect(summarizeResults(lexerResults), text).toEqual(functions);
    expect(parseText(text, true), text).toEqual(lexerResults);
  }
});

test.each(compilerFiles.filter((path) => path.endsWith(".ll")))(
  "the fast path equals the lexer on %s",
  (path) => expect(parseText(readFile(path), true)).toEqual(parseText(readFile(path), false)),
);

test("the graphs do not depend on the chunk boundaries", () => {
  const random = createSeededRandom(2);
  let fragmentCount = 0;
  for (let index = 0; index < MODULE_COUNT; index++) {
    const { text, functions } = generateModule(random);
    const fragments = [];
    const splitter = new LlvmSplitter((fragment) => fragments.push(fragment));
    for (let offset = 0; offset < text.length;) {
      splitter.push(text.slice(offset, (offset += random(60))));
    }
    splitter.end();
    fragmentCount += fragments.length;
    const results = fragments.flatMap((fragment) => parseLlvmFragment(fragment));
    expect(summarizeResults(results), text).toEqual(functions);
  }
  expect(fragmentCount).toBeGreaterThan(3 * MODULE_COUNT);
});
