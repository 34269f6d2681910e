import { FormatError } from "./format-error.js";
import { type FunctionGraph, getBlockName } from "./function-graph.js";

/** A function whose entry is unknown. The command ignores it if `--function` excludes it. */
export class EntryError extends FormatError {
  readonly functionName: string | undefined;

  constructor(graph: FunctionGraph, line: number, reason: string) {
    super(line, reason);
    this.functionName = graph.name;
  }
}

/**
 * Makes the block called `entryName`, if given, the entry of `graph`, and returns `graph`.
 *
 * @throws EntryError at `line` if no block has that name.
 */
export function applyEntryOption(
  graph: FunctionGraph,
  entryName: string | undefined,
  line: number,
): FunctionGraph {
  if (entryName === undefined) return graph;
  const entry = graph.successors.findIndex((_, block) => getBlockName(graph, block) === entryName);
  if (entry < 0) {
    const subject = graph.name === undefined ? "the graph" : JSON.stringify(graph.name);
    const reason = `The entry ${JSON.stringify(entryName)} is not a block of ${subject}.`;
    throw new EntryError(graph, line, reason);
  }
  return setEntry(graph, entry);
}

/** Sets the entry of `graph`, which omits the default of 0, and returns `graph`. */
export function setEntry(graph: FunctionGraph, entry: number): FunctionGraph {
  if (entry === 0) delete graph.entry;
  else graph.entry = entry;
  return graph;
}
