import type { FunctionGraph } from "../function-graph.js";
import { readText } from "../stream/read-text.js";
import type { ReadOptions } from "../stream/source-fragment.js";
import { parseJsonFragment } from "./reader.js";
import { JsonSplitter } from "./splitter.js";

/** `readGraphs` for JSON: one graph, an array of graphs, or NDJSON. */
export function readJson(text: string, options?: ReadOptions): FunctionGraph[] {
  return readText(text, () => JsonSplitter, parseJsonFragment, options);
}
