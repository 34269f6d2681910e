// The intermediate representation of a toy language. Variables hold 32-bit integers and start at 0.
//
// The graph owns the edges, so a block does not list its successors. The entry has no predecessor
// and no two edges have the same ends, so a phi has exactly one operand for each incoming edge.

/** A constant, or the name of a variable. */
export type Operand = number | string;

export const OPERATORS = {
  "+": (left: number, right: number) => (left + right) | 0,
  "-": (left: number, right: number) => (left - right) | 0,
  "*": Math.imul,
  "<": (left: number, right: number) => Number(left < right),
  "==": (left: number, right: number) => Number(left === right),
};

export type Operator = keyof typeof OPERATORS;

/** An instruction without side effects. It cannot fail, so it may be executed speculatively. */
export interface PureInstruction {
  operation: Operator | "copy";
  target: string;
  operands: Operand[];
}

export type Instruction =
  | PureInstruction
  | { operation: "input"; target: string; operands: Operand[] }
  | { operation: "print"; target?: undefined; operands: Operand[] };

export interface Phi {
  target: string;
  /** The incoming value for each predecessor. */
  operands: Map<Block, Operand>;
}

export interface Block {
  label: string;
  phis: Phi[];
  body: Instruction[];
  /** Present if the block has two successors. Non-zero selects the first. */
  condition?: Operand;
}

export function createBlock(label: string): Block {
  return { label, phis: [], body: [] };
}

export function isPure(instruction: Instruction): instruction is PureInstruction {
  return instruction.operation !== "input" && instruction.operation !== "print";
}

export function applyOperation({ operation }: PureInstruction, [left, right]: number[]): number {
  return operation === "copy" ? left : OPERATORS[operation](left, right);
}

/** The index of the successor that a branch takes if its condition has `value`. */
export function getSuccessorIndex(value: number): number {
  return value === 0 ? 1 : 0;
}

/** The variables that the block's phis and instructions assign. */
export function collectDefinitions({ phis, body }: Block): string[] {
  return [...phis, ...body].flatMap(({ target }) => target ?? []);
}

/** Removes each phi and pure instruction whose target `shouldRemove` accepts. */
export function removeDefinitions(block: Block, shouldRemove: (name: string) => boolean): void {
  block.phis = block.phis.filter(({ target }) => !shouldRemove(target));
  block.body = block.body.filter((item) => !(isPure(item) && shouldRemove(item.target)));
}

export function replaceOperands(block: Block, replace: (operand: Operand) => Operand): void {
  for (const { operands } of block.phis) {
    for (const [from, operand] of operands) operands.set(from, replace(operand));
  }
  for (const instruction of block.body) instruction.operands = instruction.operands.map(replace);
  if (block.condition !== undefined) block.condition = replace(block.condition);
}
