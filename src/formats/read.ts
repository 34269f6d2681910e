import { parseDotFragment } from "./dot/reader.js";
import type { FunctionGraph } from "./function-graph.js";
import { parseJsonFragment } from "./json/reader.js";
import { parseLlvmFragment } from "./llvm/reader.js";
import { createSplitterSelector, type Format } from "./registry.js";
import { readText } from "./stream/read-text.js";
import type { FragmentParser, ReadOptions } from "./stream/source-fragment.js";

const PARSERS: Record<Format, FragmentParser> = {
  json: parseJsonFragment,
  ndjson: parseJsonFragment,
  dot: parseDotFragment,
  llvm: parseLlvmFragment,
};

/**
 * Reads every function in `text`, in order. Without `format`, it is detected from the first
 * characters. Time is linear in the text.
 *
 * @throws FormatError at the first error, with its line.
 */
export function readGraphs(text: string, format?: Format, options?: ReadOptions): FunctionGraph[] {
  const parseFragment: FragmentParser = (fragment) => PARSERS[fragment.format](fragment, options);
  return readText(text, createSplitterSelector(format), parseFragment, options);
}
