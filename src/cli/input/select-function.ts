import { formatDiagnostic } from "../output/diagnostics.js";
import { formatCount, reportError } from "../output/terminal.js";
import { isSameFile } from "../output/write-file.js";
import { findSimilarNames, formatUnknownFunction } from "../suggestions.js";
import { type NamedGraph, parseFunctions, type ParseOptions } from "./parse-functions.js";
import { readChunks } from "./read-chunks.js";

export interface SelectionOptions extends ParseOptions {
  nth?: number;
  /** The path that will be written. It must not be one of the input files. */
  output?: string;
}

const MAX_LISTED_FUNCTIONS = 8;

/** Returns the one function to draw, or `undefined` if an error in the input has been reported. */
export async function selectFunction(
  path: string,
  options: SelectionOptions,
): Promise<NamedGraph | undefined> {
  const { function: requestedNames = [], nth, output, instructions } = options;
  if (requestedNames.length > 1) {
    throw new Error(`draw accepts one --function, got ${requestedNames.join(", ")}.`);
  }
  const requestedName = requestedNames.at(0);
  // Instructions are slower to read, so only the chunk with the selected function is read with them.
  const searchOptions = { ...options, instructions: false };
  let selectedGraph: NamedGraph | undefined;
  let matchCount = 0;
  let suggestions: string[] = [];
  const choices: string[] = [];
  for await (const chunk of readChunks([path])) {
    const { file } = chunk;
    if (output !== undefined && isSameFile(file, output)) {
      const input = file === "-" ? "standard input" : `the input file ${file}`;
      throw new Error(`--output ${output} would overwrite ${input}. Specify a different path.`);
    }
    const { graphs, names, diagnostics } = await parseFunctions(chunk, searchOptions);
    for (const diagnostic of diagnostics) reportError(formatDiagnostic(file, diagnostic));
    for (const [index, graph] of graphs.entries()) {
      if (++matchCount === (nth ?? 1)) {
        selectedGraph = instructions ? (await parseFunctions(chunk, options)).graphs[index] : graph;
      }
      if (matchCount > MAX_LISTED_FUNCTIONS) continue;
      const size = formatCount(graph.successors.length, "block");
      choices.push(
        requestedName === undefined ? graph.name : `${matchCount} (${size}, in ${file})`,
      );
    }
    if (requestedName !== undefined && matchCount === 0) {
      suggestions = await findSimilarNames(requestedName, [...suggestions, ...names]);
    }
  }

  if (selectedGraph && (matchCount === 1 || nth !== undefined)) return selectedGraph;
  if (matchCount === 0) {
    if (suggestions.length > 0 && !suggestions.includes(requestedName!)) {
      throw new Error(formatUnknownFunction(requestedName!, suggestions));
    }
    if (process.exitCode) return undefined;
    throw new Error(`${path === "-" ? "Standard input" : path} contains no functions.`);
  }
  const qualifier = requestedName === undefined ? "" : ` named "${requestedName}"`;
  const option = requestedName === undefined ? "--function" : "--nth";
  const list = choices.join(", ") + (matchCount > MAX_LISTED_FUNCTIONS ? ", …" : "");
  throw new Error(
    `Found ${formatCount(matchCount, "function")}${qualifier}. Select one with ${option}: ${list}`,
  );
}
