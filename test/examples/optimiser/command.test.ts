import { expect, test } from "vitest";
import { compileProgram, runJavaScript } from "../../../examples/optimiser/javascript";
import { optimiseProgram } from "../../../examples/optimiser/optimise";
import { parseProgram } from "../../../examples/optimiser/parser";
import { runExample } from "../run-example";

test.each([
  ["goto nowhere", /Undefined label "nowhere"/],
  ["x = 1 / 2", /x = 1 \/ 2/],
  ["x = -y", /x = -y/],
  ["return\nprint 1", /needs a label/],
  ["twice:\ntwice:", /Duplicate label "twice"/],
])("the parser throws SyntaxError for %j", (source, message) => {
  expect(() => parseProgram(source)).toThrow(SyntaxError);
  expect(() => parseProgram(source)).toThrow(message);
});

test("phis that swap two variables are copied in parallel, whatever the variables' names", () => {
  const source = `
      state = input
      while = input
    loop:
      print state
      print = state
      state = while
      while = print
      more = input
      if more then loop else end
    end:
      print while`;
  for (const program of [parseProgram(source), optimiseProgram(parseProgram(source))]) {
    expect(runJavaScript(compileProgram(program), [7, 8, 1, 1, 0])).toEqual([7, 8, 7, 7]);
  }
});

test("every pass changes the sample, which still sums the squares", () => {
  const [remarks, optimised, code, runs] = runExample("optimiser").split("\n\n");
  // Each pass prints its name, and then one indented line for each change.
  const sections = remarks.split(/\n(?! )/);
  expect(sections.length).toBeGreaterThanOrEqual(9);
  expect(sections.filter((section) => !section.includes("\n"))).toEqual([]);

  expect(optimised).not.toMatch(/scale|count|check/);
  expect(code).toMatch(/factor\$1 = Math\.imul.*while \(true\)/s);
  const expected = 10 ** 2 + 20 ** 2 + 30 ** 2 + 40 ** 2;
  const outputs = `  interpreter: ${expected}\n  JavaScript: ${expected}\n`;
  expect(runs).toBe(`before: 10 blocks\n${outputs}after: 7 blocks\n${outputs}`);
});
