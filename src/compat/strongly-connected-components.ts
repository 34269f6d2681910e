import { isIndex } from "../validation/arguments";
import { validateBlockCount } from "../validation/limits";
import { EdgeListGraph } from "./common/edge-list-graph";
import { getArrayLength } from "./common/array-length";

/**
 * Replaces `strongly-connected-components` 1.0: the components, sinks first, in the original's
 * order, and for each the other components that it has an edge to, lowest first. An edge to a node
 * that the graph lacks is ignored, as it is there. O(nodes + edges).
 */
export default function stronglyConnectedComponents(adjacencyList: ArrayLike<ArrayLike<number>>): {
  components: number[][];
  adjacencyList: number[][];
} {
  const nodeCount = getArrayLength("adjacencyList", adjacencyList);
  if (nodeCount !== 0) validateBlockCount(nodeCount);

  // The nodes are their own indices, so only their number matters.
  const graph = new EdgeListGraph(new Array<never>(nodeCount));
  for (let from = 0; from < nodeCount; from++) {
    const targets = adjacencyList[from];
    for (
      let index = 0, end = getArrayLength("Each item of adjacencyList", targets);
      index < end;
      index++
    ) {
      const target = targets[index];
      const to = typeof target === "number" ? target : parseArrayIndex(target);
      if (isIndex(to, nodeCount)) graph.addTarget(to);
    }
    graph.finishNode();
  }
  return graph.computeCondensation();
}

/** The original indexes arrays with its targets, so `"3"` is node 3, and `"03"` is no node. */
function parseArrayIndex(target: unknown): number | undefined {
  const key = String(target);
  return String(Number(key)) === key ? Number(key) : undefined;
}
