import { solveDataflow, type Cfg, type DataflowSolution } from "blockflow";
import { evaluateBody, evaluateBranch, evaluatePhis, getConstant } from "../evaluation";
import type { Constants } from "../evaluation";
import { removePhiOperands, removeUnreachableBlocks, type Graph, type Remarks } from "../graph";
import { collectDefinitions, removeDefinitions, replaceOperands, type Block } from "../ir";

/**
 * Sparse conditional constant propagation (Wegman and Zadeck, 1991). It is optimistic: an edge
 * contributes nothing until its branch can take it, so a value can stay constant around a loop.
 */
export function* propagateConstants(graph: Graph): Remarks {
  const cfg = graph.toCfg();
  const solution = solveConstants(cfg);

  const constants = new Map<string, number>();
  for (const block of cfg.blocks) {
    for (const name of collectDefinitions(block)) {
      const value = solution.getOut(block)?.get(name);
      if (value === undefined) continue;
      constants.set(name, value);
      yield `${name} is ${value}`;
    }
  }

  for (const block of cfg.blocks) {
    removeDefinitions(block, (name) => constants.has(name));
    replaceOperands(block, (operand) => getConstant(operand, constants) ?? operand);

    const takenIndex = evaluateBranch(block, constants);
    if (takenIndex === undefined) continue;
    const notTaken = graph.successors(block)[1 - takenIndex];
    graph.removeEdge(block, notTaken);
    removePhiOperands(notTaken, block);
    block.condition = undefined;
    yield `removed the edge ${block.label} -> ${notTaken.label}`;
  }
  for (const { label } of removeUnreachableBlocks(graph)) yield `removed the block ${label}`;
}

/**
 * A state lists only the constants. It needs no lattice value for "not yet assigned", since in SSA
 * form every use is dominated by its definition.
 */
function solveConstants(cfg: Cfg<Block>): DataflowSolution<Block, Constants> {
  return solveDataflow<Block, Constants>(cfg, {
    direction: "forward",
    boundary: new Map(),
    join: intersectConstants,
    equals: (a, b) => a.size === b.size && intersectConstants(a, b).size === a.size,
    transfer: evaluateBody,
    transferEdge(from, to, constants) {
      const takenIndex = evaluateBranch(from, constants);
      const isExecutable = takenIndex === undefined || cfg.successors(from)[takenIndex] === to;
      return isExecutable ? evaluatePhis(from, to, constants) : undefined;
    },
  });
}

function intersectConstants(a: Constants, b: Constants): Constants {
  return new Map([...a].filter(([name, value]) => b.get(name) === value));
}
