import type { FormatError } from "../format-error.js";
import type { FunctionGraph } from "../function-graph.js";
import type { Format } from "../registry.js";

/** Complete functions from one file, which any thread can parse without the rest of the file. */
export interface SourceFragment {
  format: Format;
  /** Every line ending in it is LF. */
  text: string;
  /** The line of the file on which `text` starts. */
  line: number;
  /** The number of preceding graphs. Not counted in LLVM IR, where every function has a name. */
  index: number;
  /** Whether U+FFFD in `text` may stand for invalid bytes. Only the command sees the bytes. */
  hasInvalidUtf8?: boolean;
  /** Whether the file is the log of an LLVM pass manager, with arbitrary text between functions. */
  isPassLog?: boolean;
}

/** The options of `readGraphs`, `readDot`, `readJson` and `readLlvm`. */
export interface ReadOptions {
  /** The name of the entry block of every function. It overrides the entry that the file implies. */
  entry?: string;
  /** Whether to read `blockTexts` and `edgeLabels` from LLVM IR and DOT. Defaults to `false`. */
  instructions?: boolean;
}

/** Returns, for each function of `fragment` in order, its graph or its error. */
export type FragmentParser = (
  fragment: SourceFragment,
  options?: ReadOptions,
) => (FunctionGraph | FormatError)[];
