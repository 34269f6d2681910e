import { EntryError } from "../../formats/entry.js";
import { FormatError } from "../../formats/format-error.js";
import type { FunctionGraph } from "../../formats/function-graph.js";
import type { Format } from "../../formats/registry.js";
import type { FragmentParser, ReadOptions } from "../../formats/stream/source-fragment.js";
import { createDiagnostic, type Diagnostic } from "../output/diagnostics.js";
import type { InputChunk } from "./read-chunks.js";

export type NamedGraph = FunctionGraph & { name: string };

export interface ParseOptions extends ReadOptions {
  /** The names of the functions to select. The default is all functions. */
  function?: string[];
}

export interface ParsedChunk {
  /** The selected functions. */
  graphs: NamedGraph[];
  /** The names of all functions, including those that are not selected or have no entry. */
  names: string[];
  diagnostics: Diagnostic[];
}

const loadJsonParser = async (): Promise<FragmentParser> =>
  (await import("../../formats/json/reader.js")).parseJsonFragment;

/** Each parser is loaded when its format first occurs. */
const PARSER_LOADERS: Record<Format, () => Promise<FragmentParser>> = {
  json: loadJsonParser,
  ndjson: loadJsonParser,
  dot: async () => (await import("../../formats/dot/reader.js")).parseDotFragment,
  llvm: async () => (await import("../../formats/llvm/reader.js")).parseLlvmFragment,
};
const parserByFormat: Partial<Record<Format, FragmentParser>> = {};

/** Parses the functions of `chunk`. An unnamed one is named by its position in the file: `#1`. */
export async function parseFunctions(
  chunk: InputChunk,
  options: ParseOptions,
): Promise<ParsedChunk> {
  const parsed: ParsedChunk = { graphs: [], names: [], diagnostics: [] };
  const addResult = (result: FunctionGraph | FormatError, graphIndex: number): void => {
    if (result instanceof FormatError && !(result instanceof EntryError)) {
      return void parsed.diagnostics.push(createDiagnostic(result));
    }
    const name =
      (result instanceof EntryError ? result.functionName : result.name) ?? `#${graphIndex + 1}`;
    parsed.names.push(name);
    if (options.function && !options.function.includes(name)) return;
    if (result instanceof EntryError) parsed.diagnostics.push(createDiagnostic(result));
    else parsed.graphs.push(Object.assign(result, { name }));
  };

  for (const fragment of chunk.fragments) {
    const parse = (parserByFormat[fragment.format] ??= await PARSER_LOADERS[fragment.format]());
    try {
      parse(fragment, options).forEach((result, index) =>
        addResult(result, fragment.index + index),
      );
    } catch (error) {
      parsed.diagnostics.push({ line: fragment.line, ...createDiagnostic(error) });
    }
  }
  if (chunk.diagnostic) parsed.diagnostics.push(chunk.diagnostic);
  return parsed;
}
