// What the passes share: one editable graph, and the edits that also update phis.
import { reversePostorder, type EditableCfg } from "blockflow";
import type { Block } from "./ir";

export type Graph = EditableCfg<Block>;

/** A pass is a generator. It edits the graph and its blocks, and yields a remark for each change. */
export type Remarks = Generator<string, void>;

/** The reachable blocks in reverse postorder, so each follows its dominators. */
export function collectBlocks(graph: Graph): Block[] {
  return reversePostorder(graph.toCfg());
}

/** Gives each phi of `to` the same operand for `newFrom` as it has for `from`. */
export function copyPhiOperands(to: Block, from: Block, newFrom: Block): void {
  for (const { operands } of to.phis) operands.set(newFrom, operands.get(from)!);
}

export function removePhiOperands(to: Block, from: Block): void {
  for (const { operands } of to.phis) operands.delete(from);
}

/** Removes the unreachable blocks and the phi operands for their edges, and returns the blocks. */
export function removeUnreachableBlocks(graph: Graph): Block[] {
  const { removedBlocks, removedEdges } = graph.removeUnreachable();
  for (const [from, to] of removedEdges) removePhiOperands(to, from);
  return removedBlocks;
}

/**
 * Makes the edge `from -> to` lead to `newTarget`, which has one phi for each phi of `to`, in the
 * same order. The edge's operands move with it.
 */
export function redirectEdgeWithPhis(graph: Graph, from: Block, to: Block, newTarget: Block): void {
  graph.redirectEdge(from, to, newTarget);
  to.phis.forEach(({ operands }, index) => {
    newTarget.phis[index].operands.set(from, operands.get(from)!);
  });
  removePhiOperands(to, from);
}
