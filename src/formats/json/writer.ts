import { validateGraph } from "../validate-graph.js";
import type { FunctionGraph } from "../function-graph.js";

/**
 * Writes a graph as one line of JSON, ending in a line feed, so that concatenation gives NDJSON.
 * `readJson` restores every field. O(blocks + edges).
 *
 * @throws TypeError or RangeError if `graph` is not a valid graph.
 */
export function writeJson(graph: FunctionGraph): string {
  return `${JSON.stringify(validateGraph(graph))}\n`;
}
