import type { Cfg } from "blockflow";
import { applyOperation, getSuccessorIndex, type Block, type Operand } from "./ir";

/** Returns the program's output, or `undefined` if it executes more than `maxStepCount` blocks. */
export function interpretProgram(
  program: Cfg<Block>,
  inputs: number[],
  maxStepCount = 1e6,
): number[] | undefined {
  const variables = new Map<string, number>();
  const readOperand = (operand: Operand): number =>
    typeof operand === "number" ? operand : (variables.get(operand) ?? 0);
  const remainingInputs = [...inputs];
  const output: number[] = [];

  let block = program.entry;
  for (let step = 0; step < maxStepCount; step++) {
    for (const instruction of block.body) {
      const { operation, target } = instruction;
      const values = instruction.operands.map(readOperand);
      if (operation === "print") output.push(values[0]);
      else if (operation === "input") variables.set(target, remainingInputs.shift() ?? 0);
      else variables.set(target, applyOperation(instruction, values));
    }
    const next = program.successors(block)[getSuccessorIndex(readOperand(block.condition ?? 1))];
    if (!next) return output;

    // A block's phis all read before any of them writes.
    const values = next.phis.map((phi) => readOperand(phi.operands.get(block)!));
    next.phis.forEach((phi, index) => variables.set(phi.target, values[index]));
    block = next;
  }
  return undefined;
}
