// npx tsx examples/optimiser/main.ts [PROGRAM [INPUT...]]
import { readFileSync } from "node:fs";
import { interpretProgram } from "./interpreter";
import { compileProgram, runJavaScript } from "./javascript";
import { optimiseProgram } from "./optimise";
import { parseProgram } from "./parser";
import { formatProgram } from "./printer";

const [file, ...inputArguments] = process.argv.slice(2);
const source = readFileSync(file ?? new URL("squares.toy", import.meta.url), "utf8");
const inputs = file ? inputArguments.map(parseInput) : [4, 10];

const before = parseProgram(source);
const after = optimiseProgram(parseProgram(source), (passName, remarks) => {
  console.log([passName, ...remarks].join("\n  "));
});
console.log(`\n${formatProgram(after)}\n\n${compileProgram(after)}\n`);

for (const [name, program] of Object.entries({ before, after })) {
  const output = interpretProgram(program, inputs);
  console.log(`${name}: ${program.blockCount} blocks`);
  console.log(`  interpreter: ${output?.join(" ") ?? "(step limit exceeded)"}`);
  // JavaScript has no step limit, so it runs only a program that is known to terminate.
  if (!output) continue;
  console.log(`  JavaScript: ${runJavaScript(compileProgram(program), inputs).join(" ")}`);
}

function parseInput(text: string): number {
  const value = Number(text);
  if (value !== (value | 0)) throw new RangeError(`INPUT must be a 32-bit integer, got "${text}".`);
  return value;
}
