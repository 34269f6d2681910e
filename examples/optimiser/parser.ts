import { Cfg } from "blockflow";
import { createBlock, OPERATORS } from "./ir";
import type { Block, Instruction, Operand, Operator } from "./ir";

const VARIABLE = String.raw`[A-Za-z_]\w*`;
const OPERAND = String.raw`-?\d+|${VARIABLE}`;
const PRINT = new RegExp(`^print (${OPERAND})$`);
const ASSIGNMENT = new RegExp(String.raw`^(${VARIABLE}) = (${OPERAND})(?: (\S+) (${OPERAND}))?$`);
const JUMP = new RegExp(String.raw`^(?:return|goto (\w+)|if (${OPERAND}) then (\w+) else (\w+))$`);

/** Parses a program. A block that does not end in a jump falls through to the next. */
export function parseProgram(source: string): Cfg<Block> {
  const lines = source
    .split("\n")
    .map((line) => line.replace(/#.*/, "").trim().replace(/\s+/g, " "))
    .filter(Boolean);

  const blockByLabel = new Map<string, Block>();
  for (const line of lines.filter((line) => line.endsWith(":"))) {
    const label = line.slice(0, -1);
    if (blockByLabel.has(label)) throw new SyntaxError(`Duplicate label "${label}".`);
    blockByLabel.set(label, createBlock(label));
  }
  const getBlock = (label: string): Block => {
    if (!blockByLabel.has(label)) throw new SyntaxError(`Undefined label "${label}".`);
    return blockByLabel.get(label)!;
  };

  const entry = createBlock("(start)");
  const successorsByBlock = new Map<Block, Block[]>();
  let currentBlock: Block | undefined = entry;
  for (const line of lines) {
    const jump = JUMP.exec(line);
    if (line.endsWith(":")) {
      const nextBlock = getBlock(line.slice(0, -1));
      if (currentBlock) successorsByBlock.set(currentBlock, [nextBlock]);
      currentBlock = nextBlock;
    } else if (!currentBlock) {
      throw new SyntaxError(`"${line}" follows a jump, so it needs a label.`);
    } else if (jump) {
      const [, gotoLabel, condition, ...branchLabels] = jump;
      // A branch with the same label twice is a goto.
      const labels = [...new Set([gotoLabel, ...branchLabels].filter(Boolean))];
      if (labels.length === 2) currentBlock.condition = parseOperand(condition);
      successorsByBlock.set(currentBlock, labels.map(getBlock));
      currentBlock = undefined;
    } else {
      currentBlock.body.push(parseInstruction(line));
    }
  }
  return Cfg.from({
    blocks: [entry, ...blockByLabel.values()],
    successors: (block) => successorsByBlock.get(block) ?? [],
  });
}

function parseInstruction(line: string): Instruction {
  const printMatch = PRINT.exec(line);
  if (printMatch) return { operation: "print", operands: [parseOperand(printMatch[1])] };

  const [, target, left, operator, right] = ASSIGNMENT.exec(line) ?? [];
  if (Object.hasOwn(OPERATORS, operator)) {
    return { operation: operator as Operator, target, operands: [left, right].map(parseOperand) };
  }
  if (!target || operator) throw new SyntaxError(`Invalid statement "${line}".`);
  if (left === "input") return { operation: "input", target, operands: [] };
  return { operation: "copy", target, operands: [parseOperand(left)] };
}

function parseOperand(token: string): Operand {
  return /^-?\d/.test(token) ? Number(token) | 0 : token;
}
