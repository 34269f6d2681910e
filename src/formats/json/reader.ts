import { applyEntryOption } from "../entry.js";
import { resolveEntry } from "../entry-inference.js";
import { createBlockLimitError, FormatError, validateNameEncoding } from "../format-error.js";
import type { FunctionGraph } from "../function-graph.js";
import type { ReadOptions, SourceFragment } from "../stream/source-fragment.js";
import { validateGraph } from "../validate-graph.js";
import { convertAdjacencyObject } from "./adjacency.js";
import { exceedsBlockLimit } from "./block-limit.js";
import { findInvalidValueLine } from "./invalid-value.js";
import { convertNodeLinkData, findRootId } from "./node-link.js";
import { isAdjacencyObject, isNodeLinkData } from "./shapes.js";
import { locateSyntaxError } from "./syntax-error.js";

/** Parses one JSON graph, or consecutive lines of NDJSON. */
export function parseJsonFragment(
  fragment: SourceFragment,
  options?: ReadOptions,
): (FunctionGraph | FormatError)[] {
  const texts = fragment.format === "ndjson" ? fragment.text.split("\n") : [fragment.text];
  const results: (FunctionGraph | FormatError)[] = [];
  texts.forEach((untrimmedText, lineOffset) => {
    // Trimming also removes the byte-order marks of concatenated files.
    const text = untrimmedText.trim();
    if (text === "") return;
    const line = fragment.line + lineOffset;
    try {
      const graph = parseGraph(text, line, options);
      if (fragment.hasInvalidUtf8) validateNameEncoding(graph, line);
      results.push(graph);
    } catch (error) {
      results.push(toFormatError(error as Error, { ...fragment, text, line }));
    }
  });
  return results;
}

function parseGraph(text: string, line: number, options: ReadOptions = {}): FunctionGraph {
  let entryName = options.entry;
  if (exceedsBlockLimit(text)) throw createBlockLimitError(line);
  const value: unknown = JSON.parse(text);
  let graph: FunctionGraph;
  if (isNodeLinkData(value)) {
    graph = convertNodeLinkData(value);
    entryName ??= findRootId(value);
  } else if (isAdjacencyObject(value)) graph = convertAdjacencyObject(value, text);
  else return applyEntryOption(validateJsonGraph(value, options), entryName, line);
  validateNameEncoding(graph, line);
  return resolveEntry(graph, entryName, line);
}

/**
 * The format lets a file have fields of its own, which may be called `blockTexts` or `edgeLabels`. So
 * unless instructions are requested, those two are ignored where they are not valid.
 */
function validateJsonGraph(value: unknown, { instructions }: ReadOptions): FunctionGraph {
  try {
    return validateGraph(value);
  } catch (error) {
    if (instructions || !/^(?:blockTexts|edgeLabels)\b/.test((error as Error).message)) throw error;
    return validateGraph({ ...(value as object), blockTexts: null, edgeLabels: null });
  }
}

function toFormatError(error: Error, source: SourceFragment): FormatError {
  if (error instanceof FormatError) return error;
  const syntaxError = error instanceof SyntaxError ? locateSyntaxError(source) : undefined;
  return syntaxError ?? new FormatError(findInvalidValueLine(source, error.message), error.message);
}
