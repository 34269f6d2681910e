import type { Cfg } from "blockflow";
import type { Block, Instruction, Phi } from "./ir";

export function formatProgram(program: Cfg<Block>): string {
  return program.blocks
    .map((block) =>
      [
        `${block.label}:`,
        ...block.phis.map(formatPhi),
        ...block.body.map(formatInstruction),
        formatTerminator(block, program.successors(block)),
      ].join("\n  "),
    )
    .join("\n");
}

export function formatInstruction({ operation, target, operands }: Instruction): string {
  if (operation === "print") return `print ${operands[0]}`;
  return `${target} = ${operation === "input" ? operation : operands.join(` ${operation} `)}`;
}

function formatPhi({ target, operands }: Phi): string {
  const incomingValues = [...operands].map(([from, operand]) => `${from.label}: ${operand}`);
  return `${target} = phi(${incomingValues.join(", ")})`;
}

function formatTerminator({ condition }: Block, [first, second]: Block[]): string {
  if (second) return `if ${condition} then ${first.label} else ${second.label}`;
  return first ? `goto ${first.label}` : "return";
}
