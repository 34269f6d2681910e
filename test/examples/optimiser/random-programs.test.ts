import { loops } from "blockflow";
import { expect, test } from "vitest";
import { interpretProgram } from "../../../examples/optimiser/interpreter";
import { compileProgram, runJavaScript } from "../../../examples/optimiser/javascript";
import { optimiseProgram } from "../../../examples/optimiser/optimise";
import { parseProgram } from "../../../examples/optimiser/parser";
import { formatProgram } from "../../../examples/optimiser/printer";
import { createSeededRandom, range } from "../../support/generators/random";
import { assertValidSsa } from "./verifier";

const PROGRAM_COUNT = 1000;
const MAX_STEP_COUNT = 200;

/** Jump targets are arbitrary, so the programs have dead code, self loops and irreducible loops. */
function createRandomProgram(random: (bound: number) => number) {
  const blockCount = 4 + random(16);
  const pickVariable = () => "abcde"[random(5)];
  const pickOperand = () => (random(4) ? pickVariable() : random(4) - 1);
  const pickOperator = () => ["+", "-", "*", "<", "=="][random(5)];
  const pickLabel = (from: number) =>
    `L${random(4) ? from + 1 + random(Math.min(4, blockCount - from)) : random(blockCount)}`;
  const statements = [
    () => `${pickVariable()} = ${pickOperand()}`,
    () => `${pickVariable()} = ${pickOperand()} ${pickOperator()} ${pickOperand()}`,
    () => `${pickVariable()} = input`,
    () => `print ${pickVariable()}`,
  ];
  const formatBranch = (from: number, condition: string | number) =>
    `if ${condition} then ${pickLabel(from)} else ${pickLabel(from)}`;
  const terminators = [
    (from: number) => `goto ${pickLabel(from)}`,
    (from: number) => `flag = ${random(2)}\ngoto ${pickLabel(from)}`,
    (from: number) => formatBranch(from, random(2) ? "flag" : "choice"),
    (from: number) => formatBranch(from, pickOperand()),
    (from: number) => `choice = input\n${formatBranch(from, "choice")}`,
  ];
  const blocks = range(blockCount).flatMap((block) => [
    `L${block}:`,
    ...range(random(4)).map(() => statements[random(4)]()),
    terminators[random(terminators.length)](block),
  ]);
  return [
    ...["a", "b", "flag", "choice"].map((name) => `${name} = input`),
    ...blocks,
    `L${blockCount}:`,
    "print a",
    "print c",
  ].join("\n");
}

const testCases = range(PROGRAM_COUNT).map((seed) => {
  const random = createSeededRandom(Math.imul(seed, 0x9e3779b1));
  return {
    source: createRandomProgram(random),
    inputLists: range(3).map(() => range(60).map(() => (random(2) ? 0 : random(7) - 2))),
  };
});

test("random programs print the same before and after, interpreted and as JavaScript", () => {
  let [runCount, irreducibleRunCount] = [0, 0];
  for (const { source, inputLists } of testCases) {
    const before = parseProgram(source);
    const after = optimiseProgram(parseProgram(source));
    const scripts = [before, after].map(compileProgram);
    for (const inputs of inputLists) {
      const expected = interpretProgram(before, inputs, MAX_STEP_COUNT);
      if (!expected) continue;
      // At worst, a preheader precedes each block.
      expect(interpretProgram(after, inputs, 2 * MAX_STEP_COUNT), source).toEqual(expected);
      for (const script of scripts) expect(runJavaScript(script, inputs), source).toEqual(expected);
      runCount++;
      if (!loops(after).isReducible) irreducibleRunCount++;
    }
  }
  expect(runCount).toBeGreaterThan(1500);
  expect(irreducibleRunCount).toBeGreaterThan(100);
});

test("every pass preserves SSA form, and changes many of the random programs", async ({
  annotate,
}) => {
  const changedProgramCounts: Record<string, number> = {};
  for (const { source } of testCases) {
    const firedPasses = new Set<string>();
    let previousText: string | undefined;
    optimiseProgram(parseProgram(source), (passName, remarks, graph) => {
      const program = graph.toCfg();
      expect(() => assertValidSsa(program), `${passName} on:\n${source}\n`).not.toThrow();
      const text = formatProgram(program);
      if (remarks.length > 0 && text !== previousText) firedPasses.add(passName);
      previousText = text;
    });
    for (const name of firedPasses) {
      changedProgramCounts[name] = (changedProgramCounts[name] ?? 0) + 1;
    }
  }
  await annotate(`Changed programs of ${PROGRAM_COUNT}: ${JSON.stringify(changedProgramCounts)}`);
  expect(Object.keys(changedProgramCounts)).toHaveLength(9);
  for (const [passName, programCount] of Object.entries(changedProgramCounts)) {
    expect(programCount, passName).toBeGreaterThan(PROGRAM_COUNT / 25);
  }
});
