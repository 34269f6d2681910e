import { evaluateBody, evaluateBranch, evaluatePhis } from "../evaluation";
import { collectBlocks, copyPhiOperands, redirectEdgeWithPhis } from "../graph";
import type { Graph, Remarks } from "../graph";
import { collectDefinitions, type Block, type Operand } from "../ir";
import { convertToSsa } from "./ssa";

const MAX_DUPLICATED_INSTRUCTIONS = 6;

/**
 * Where an incoming edge decides a block's branch, gives that edge a copy of the block that jumps
 * straight to the branch's target. Each decision queries the dominators as the last edit left them.
 */
export function* threadJumps(graph: Graph): Remarks {
  const duplicatedNames = new Set<Operand>();

  for (const block of collectBlocks(graph)) {
    if (block.condition === undefined || block.body.length > MAX_DUPLICATED_INSTRUCTIONS) continue;
    // Threading through a loop header could give the loop a second entry, and prevent hoisting.
    if (graph.predecessors(block).some((from) => graph.dominates(block, from))) continue;

    for (const from of graph.predecessors(block)) {
      if (!graph.isReachable(from)) continue;
      const constants = evaluateBody(block, evaluatePhis(from, block, new Map()));
      let takenIndex = evaluateBranch(block, constants);
      // A name with several definitions may have changed since an earlier branch tested it.
      if (!duplicatedNames.has(block.condition))
        takenIndex ??= findImpliedIndex(graph, from, block);
      if (takenIndex === undefined) continue;

      const target = graph.successors(block)[takenIndex];
      threadEdge(graph, from, block, target);
      for (const name of collectDefinitions(block)) duplicatedNames.add(name);
      yield `threaded ${from.label} -> ${block.label} -> ${target.label}`;
    }
  }
  yield* convertToSsa(graph, (name) => duplicatedNames.has(name));
}

/** The successor index taken by a branch on the same condition, on every path through the edge. */
function findImpliedIndex(graph: Graph, from: Block, block: Block): number | undefined {
  if (from.condition === block.condition) return graph.successors(from).indexOf(block);
  for (let dominator = from; dominator !== graph.entry; dominator = graph.idom(dominator)!) {
    const [branch, ...otherPredecessors] = graph.predecessors(dominator);
    if (otherPredecessors.length === 0 && branch.condition === block.condition) {
      return graph.successors(branch).indexOf(dominator);
    }
  }
  return undefined;
}

/** The copy assigns the same names as `block`, so the result is not in SSA form. */
function threadEdge(graph: Graph, from: Block, block: Block, target: Block): void {
  const copy = graph.addBlock({
    label: `${block.label}.${from.label}`,
    phis: block.phis.map((phi) => ({ target: phi.target, operands: new Map() })),
    body: structuredClone(block.body),
  });
  graph.addEdge(copy, target);
  copyPhiOperands(target, block, copy);
  redirectEdgeWithPhis(graph, from, block, copy);
}
