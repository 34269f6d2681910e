import type { FunctionGraph } from "../function-graph.js";
import type { SplitterSelector } from "../stream/file-splitter.js";
import { readText } from "../stream/read-text.js";
import type { ReadOptions } from "../stream/source-fragment.js";
import { MAX_FRAGMENT_LENGTH } from "../stream/splitter.js";
import { parseLlvmFragment } from "./reader.js";
import { LlvmSplitter, WholeFileLlvmSplitter } from "./splitter.js";

/** `readGraphs` for textual LLVM IR. */
export function readLlvm(text: string, options?: ReadOptions): FunctionGraph[] {
  const selectSplitter: SplitterSelector = () =>
    text.length <= MAX_FRAGMENT_LENGTH ? WholeFileLlvmSplitter : LlvmSplitter;
  return readText(text, selectSplitter, parseLlvmFragment, options);
}
