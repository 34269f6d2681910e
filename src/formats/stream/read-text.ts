import { FormatError } from "../format-error.js";
import type { FunctionGraph } from "../function-graph.js";
import { FileSplitter, type SplitterSelector } from "./file-splitter.js";
import type { FragmentParser, ReadOptions } from "./source-fragment.js";

/** A splitter may emit only one fragment for each chunk, and limits the length of a fragment. */
const CHUNK_LENGTH = 1 << 20;

/** Splits and parses a whole file, and throws its first error. */
export function readText(
  text: string,
  selectSplitter: SplitterSelector,
  parseFragment: FragmentParser,
  options: ReadOptions | undefined,
): FunctionGraph[] {
  if (typeof text !== "string") {
    throw new TypeError(`text must be a string, got type ${typeof text}.`);
  }
  if (options?.entry !== undefined && typeof options.entry !== "string") {
    throw new TypeError(`options.entry must be a string, got type ${typeof options.entry}.`);
  }
  if (options?.instructions !== undefined && typeof options.instructions !== "boolean") {
    const type = typeof options.instructions;
    throw new TypeError(`options.instructions must be a boolean, got type ${type}.`);
  }
  const graphs: FunctionGraph[] = [];
  const splitter = new FileSplitter(selectSplitter, (fragment) => {
    for (const result of parseFragment(fragment, options)) {
      if (result instanceof FormatError) throw result;
      graphs.push(result);
    }
  });
  for (let offset = 0; offset < text.length; offset += CHUNK_LENGTH) {
    splitter.push(text.slice(offset, offset + CHUNK_LENGTH));
  }
  splitter.end();
  return graphs;
}
