import { visit } from "jsonc-parser";
import { Interner } from "../../graph/interner.js";
import type { FunctionGraph } from "../function-graph.js";
import { formatNodeId } from "./node-id.js";
import type { AdjacencyObject } from "./shapes.js";

/** Converts `adjacency`, parsed from `text`. A target without a key is a block without edges. */
export function convertAdjacencyObject(adjacency: AdjacencyObject, text: string): FunctionGraph {
  const keys = collectKeysInFileOrder(adjacency, text);
  const names = new Interner([...keys]);
  const successors = keys.map((key) =>
    adjacency[key].map((target) => names.intern(formatNodeId(target))),
  );
  while (successors.length < names.values.length) successors.push([]);
  return { successors, blockNames: names.values };
}

/** JavaScript enumerates integer keys first and ascending, but the entry depends on file order. */
function collectKeysInFileOrder(adjacency: AdjacencyObject, text: string): string[] {
  const keys = Object.keys(adjacency);
  if (!/^\d+$/.test(keys[0])) return keys;
  const orderedKeys = new Set<string>();
  visit(text, { onObjectProperty: (key) => void orderedKeys.add(key) });
  return [...orderedKeys];
}
