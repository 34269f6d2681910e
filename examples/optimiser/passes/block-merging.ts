import { collectBlocks, copyPhiOperands, removePhiOperands } from "../graph";
import type { Graph, Remarks } from "../graph";

/** Appends each block to its only predecessor, if that has no other successor. */
export function* mergeStraightLineBlocks(graph: Graph): Remarks {
  for (const block of collectBlocks(graph)) {
    const predecessors = graph.predecessors(block);
    if (predecessors.length !== 1 || block.phis.length > 0) continue;
    const [predecessor] = predecessors;
    if (graph.successors(predecessor).length !== 1) continue;

    graph.mergeWithSuccessor(predecessor);
    predecessor.body.push(...block.body);
    predecessor.condition = block.condition;
    for (const successor of graph.successors(predecessor)) {
      copyPhiOperands(successor, block, predecessor);
      removePhiOperands(successor, block);
    }
    yield `merged ${block.label} into ${predecessor.label}`;
  }
}
