import type { FunctionGraph } from "../function-graph.js";
import { readText } from "../stream/read-text.js";
import type { ReadOptions } from "../stream/source-fragment.js";
import { parseDotFragment } from "./reader.js";
import { DotSplitter } from "./splitter.js";

/** `readGraphs` for Graphviz DOT, plain or as LLVM, Clang, GCC and rustc write it. */
export function readDot(text: string, options?: ReadOptions): FunctionGraph[] {
  return readText(text, () => DotSplitter, parseDotFragment, options);
}
