import { loops, reversePostorder, type Loop } from "blockflow";
import type { Graph, Remarks } from "../graph";
import { collectDefinitions, isPure, type Block, type Operand } from "../ir";
import { formatInstruction } from "../printer";

/**
 * Moves each pure instruction to the preheader of the outermost loop that defines none of its
 * operands. Every loop with one entry must have a preheader.
 */
export function* hoistLoopInvariants(graph: Graph): Remarks {
  const cfg = graph.toCfg();
  const forest = loops(cfg);
  const definingBlockByName = new Map<Operand, Block>();

  // In this order, an instruction's operands have been hoisted before it is visited.
  for (const block of reversePostorder(cfg)) {
    for (const name of collectDefinitions(block)) definingBlockByName.set(name, block);

    for (const instruction of block.body.filter(isPure)) {
      const operandBlocks = instruction.operands.flatMap(
        (operand) => definingBlockByName.get(operand) ?? [],
      );
      const loop = findOutermostLoop(forest.loopOf(block), operandBlocks);
      if (!loop) continue;

      const preheader = graph.idom(loop.header)!;
      block.body.splice(block.body.indexOf(instruction), 1);
      preheader.body.push(instruction);
      definingBlockByName.set(instruction.target, preheader);
      yield `hoisted ${formatInstruction(instruction)} from ${block.label} to ${preheader.label}`;
    }
  }
}

/** Among `innermost` and its ancestors, the outermost with one entry and no `excludedBlocks`. */
function findOutermostLoop(
  innermost: Loop<Block> | undefined,
  excludedBlocks: Block[],
): Loop<Block> | undefined {
  let outermost: Loop<Block> | undefined;
  for (let loop = innermost; loop; loop = loop.parent) {
    if (excludedBlocks.some((block) => loop.contains(block))) break;
    if (loop.entries.length === 1) outermost = loop;
  }
  return outermost;
}
