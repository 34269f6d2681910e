// A bundler can omit each of these modules separately, so each format has its own.
export { fromCfg, type TextCallbacks, toCfg } from "./cfg-conversion.js";
export { readDot } from "./dot/index.js";
export { type DotOptions, writeDot } from "./dot/writer.js";
export type { Kill } from "./edge-deletions.js";
export { FormatError } from "./format-error.js";
export type { FunctionGraph } from "./function-graph.js";
export { readJson } from "./json/index.js";
export { writeJson } from "./json/writer.js";
export { readLlvm } from "./llvm/index.js";
export { readGraphs } from "./read.js";
export type { Format } from "./registry.js";
export type { ReadOptions } from "./stream/source-fragment.js";
