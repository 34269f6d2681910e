import { collectBlocks, copyPhiOperands, removeUnreachableBlocks } from "../graph";
import type { Graph, Remarks } from "../graph";

/** Redirects the edges into each block that contains only a `goto` to that jump's target. */
export function* bypassEmptyBlocks(graph: Graph): Remarks {
  for (const block of collectBlocks(graph)) {
    const successors = graph.successors(block);
    if (block.phis.length > 0 || block.body.length > 0 || successors.length !== 1) continue;

    const [target] = successors;
    for (const from of graph.predecessors(block)) {
      // A phi could not distinguish two edges with the same ends.
      if (graph.successors(from).includes(target)) continue;
      graph.redirectEdge(from, block, target);
      copyPhiOperands(target, block, from);
    }
    for (const { label } of removeUnreachableBlocks(graph)) yield `removed ${label}`;
  }
}
