import { Cfg } from "../index.js";
import { validateEntry } from "../validation/arguments.js";
import { createTypeError, formatValue } from "../validation/errors.js";
import { validateSuccessorLists } from "../validation/graph.js";
import { validateBlockCount } from "../validation/limits.js";
import { type FunctionGraph, getTargets } from "./function-graph.js";

/**
 * Returns the graph fields of `value`, a graph or a bare successor list. Blocks, edges and the entry
 * are validated by the core, so they give the errors of `Cfg.fromSuccessors`.
 */
export function validateGraph(value: unknown): FunctionGraph {
  const fields = (Array.isArray(value) ? { successors: value } : value) as FunctionGraph | null;
  if (!Array.isArray(fields?.successors)) {
    const hint = value instanceof Cfg ? " Convert a Cfg with fromCfg." : "";
    throw new TypeError(
      `Expected a successor list, or an object with a "successors" array.${hint}`,
    );
  }
  const { name, handlers, entry, blockNames, blockTexts, edgeLabels } = fields;
  const blockCount = fields.successors.length;
  validateBlockCount(blockCount);
  if (name != null && typeof name !== "string") throw createTypeError("name", "a string", name);
  if (handlers != null) validateLength("handlers", handlers, blockCount);
  validateSuccessorLists(fields.successors, handlers ?? undefined);

  const successors = toPlainArrays(fields.successors);
  const graph: FunctionGraph = name == null ? { successors } : { name, successors };
  if (handlers != null) graph.handlers = toPlainArrays(handlers);
  if (entry != null) graph.entry = validateEntry(entry, blockCount);
  if (blockNames != null) graph.blockNames = validateBlockNames(blockNames, blockCount);
  if (blockTexts != null) graph.blockTexts = validateStrings("blockTexts", blockTexts, blockCount);
  if (edgeLabels != null) {
    graph.edgeLabels = validateLength("edgeLabels", edgeLabels, blockCount);
    for (let block = 0; block < blockCount; block++) {
      validateStrings(`edgeLabels[${block}]`, edgeLabels[block], getTargets(graph, block).length);
    }
  }
  return graph;
}

/** The core also accepts typed arrays and missing handler lists, which the JSON graph does not have. */
function toPlainArrays(lists: number[][]): number[][] {
  const isPlain = lists.findIndex((list) => !Array.isArray(list)) < 0;
  return isPlain ? lists : Array.from(lists, (list) => Array.from(list ?? []));
}

function validateLength<Item>(name: string, items: Item[], length: number): Item[] {
  if (Array.isArray(items) && items.length === length) return items;
  throw createTypeError(name, `an array of length ${length}`, items);
}

function validateStrings(name: string, strings: string[], length: number): string[] {
  const index = validateLength(name, strings, length).findIndex((item) => typeof item !== "string");
  if (index < 0) return strings;
  throw createTypeError(`${name}[${index}]`, "a string", strings[index]);
}

function validateBlockNames(names: string[], blockCount: number): string[] {
  const visited = new Set<string>();
  for (const name of validateStrings("blockNames", names, blockCount)) {
    if (visited.has(name)) {
      throw new TypeError(`blockNames must be distinct, got ${formatValue(name)} twice.`);
    }
    visited.add(name);
  }
  return names;
}
