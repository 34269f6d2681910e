import { collectBlocks, type Graph, type Remarks } from "../graph";
import { collectDefinitions, isPure, removeDefinitions, type Operand } from "../ir";

/** Removes every phi and pure instruction that no `print` and no branch depends on. */
export function* removeDeadValues(graph: Graph): Remarks {
  const blocks = collectBlocks(graph);
  const operandsByName = new Map<Operand, Operand[]>();
  const liveValues = new Set<Operand>();
  for (const { phis, body, condition } of blocks) {
    for (const { target, operands } of phis) operandsByName.set(target, [...operands.values()]);
    for (const instruction of body) {
      if (isPure(instruction)) operandsByName.set(instruction.target, instruction.operands);
      else liveValues.add(instruction.target ?? instruction.operands[0]);
    }
    if (condition !== undefined) liveValues.add(condition);
  }

  // The set is also the worklist: its iterator visits the values that the loop adds.
  for (const value of liveValues) {
    for (const operand of operandsByName.get(value) ?? []) liveValues.add(operand);
  }

  const isDead = (name: string): boolean => !liveValues.has(name);
  for (const block of blocks) {
    for (const name of collectDefinitions(block).filter(isDead)) yield `removed ${name}`;
    removeDefinitions(block, isDead);
  }
}
