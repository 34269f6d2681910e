// Abstract interpretation over constants, for constant propagation and jump threading.
import { applyOperation, getSuccessorIndex, isPure, type Block, type Operand } from "./ir";

/** The variables that are known to be constant. Any other may have any value. */
export type Constants = ReadonlyMap<string, number>;

/** The constants after the phis of `to`, on the edge from `from`. */
export function evaluatePhis(from: Block, to: Block, before: Constants): Constants {
  const after = new Map(before);
  for (const { target, operands } of to.phis) {
    const value = getConstant(operands.get(from)!, before);
    if (value === undefined) after.delete(target);
    else after.set(target, value);
  }
  return after;
}

/** The constants after the block's instructions. */
export function evaluateBody(block: Block, before: Constants): Constants {
  const after = new Map(before);
  for (const instruction of block.body.filter(isPure)) {
    const values = instruction.operands.map((operand) => getConstant(operand, after));
    if (values.every((value) => value !== undefined)) {
      after.set(instruction.target, applyOperation(instruction, values));
    } else {
      after.delete(instruction.target);
    }
  }
  return after;
}

/** The index of the successor that the block takes, if it has a branch with a constant condition. */
export function evaluateBranch({ condition }: Block, constants: Constants): number | undefined {
  const value = condition === undefined ? undefined : getConstant(condition, constants);
  return value === undefined ? undefined : getSuccessorIndex(value);
}

export function getConstant(operand: Operand, constants: Constants): number | undefined {
  return typeof operand === "number" ? operand : constants.get(operand);
}
