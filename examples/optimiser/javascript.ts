// The back end. `structureControlFlow`, inside `emitJavaScript`, recovers loops and conditionals.
import type { Cfg } from "blockflow";
import { emitJavaScript } from "../emitters/javascript";
import { collectDefinitions, type Block, type Instruction, type Operand } from "./ir";

/** Returns the body of a function with the parameters `input` and `print`. */
export function compileProgram(program: Cfg<Block>): string {
  const variables = new Set(program.blocks.flatMap(collectDefinitions));
  const emitOperand = (operand: Operand): string => {
    if (typeof operand === "number") return String(operand);
    return variables.has(operand) ? emitVariable(operand) : "0";
  };

  const code = emitJavaScript(program, {
    emitCode: (block) =>
      block.body.map((item) => emitInstruction(item, item.operands.map(emitOperand))),
    emitCondition: (block) => emitOperand(block.condition!),
    // Every edge of a branch has its own arm for these copies, so no critical edge needs splitting.
    emitCopies: (from, to) =>
      emitParallelCopy(
        to.phis.map(({ target }) => emitVariable(target)),
        to.phis.map(({ operands }) => emitOperand(operands.get(from)!)),
      ),
  });
  const declarations = [...variables].map((name) => `${emitVariable(name)} = 0`);
  return declarations.length > 0 ? `let ${declarations.join(", ")};\n${code}` : code;
}

/** Runs the result of `compileProgram`, and returns its output. */
export function runJavaScript(code: string, inputs: number[]): number[] {
  const remainingInputs = [...inputs];
  const output: number[] = [];
  const input = (): number => remainingInputs.shift() ?? 0;
  const print = (value: number): void => void output.push(value);
  new Function("input", "print", code)(input, print);
  return output;
}

/** The identifier always contains `$`, so it differs from every keyword and from `state`. */
function emitVariable(name: string): string {
  return name.includes(".") ? name.replaceAll(".", "$") : `${name}$`;
}

function emitInstruction({ operation, target }: Instruction, [left, right]: string[]): string {
  if (operation === "print") return `print(${left});`;
  const expression = {
    input: "input()",
    copy: left,
    "+": `(${left} + ${right}) | 0`,
    "-": `(${left} - ${right}) | 0`,
    "*": `Math.imul(${left}, ${right})`,
    "<": `+(${left} < ${right})`,
    "==": `+(${left} === ${right})`,
  }[operation];
  return `${emitVariable(target)} = ${expression};`;
}

/** Uses destructuring where a copy would overwrite the source of a later one, as in a swap. */
function emitParallelCopy(targets: string[], sources: string[]): string[] {
  const hasConflict = targets.some((target, index) => sources.includes(target, index + 1));
  if (hasConflict) return [`[${targets.join(", ")}] = [${sources.join(", ")}];`];
  return targets.flatMap((target, index) =>
    target === sources[index] ? [] : `${target} = ${sources[index]};`,
  );
}
