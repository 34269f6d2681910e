import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import ts from "typescript";
import { describe, expect, test } from "vitest";
import { findTypeErrors } from "./support/type-check";

const root = fileURLToPath(new URL("..", import.meta.url));
const CODE_FENCE = /^( *)```(?:js|ts|javascript|typescript)\b.*\n([^]*?)^\1```/gm;

/** Returns the `value` of `value;`, `console.log(value);` or `const value = …;`. */
function getAssertedExpression(statement: ts.Node) {
  if (ts.isVariableStatement(statement)) return statement.declarationList.declarations[0].name;
  if (!ts.isExpressionStatement(statement)) return undefined;
  const { expression } = statement;
  const isLog =
    ts.isCallExpression(expression) && expression.expression.getText() === "console.log";
  return isLog ? expression.arguments[0] : expression;
}

/** Turns each `// => value` comment into an assertion, and throws if one belongs to no statement. */
function insertAssertions(code: string) {
  let result = "";
  let copiedLength = 0;
  const visit = (node: ts.Node) => {
    ts.forEachChild(node, visit);
    const assertedExpression = getAssertedExpression(node);
    const expectation = assertedExpression && /^[ \t]*\/\/ => (.+)/.exec(code.slice(node.end));
    if (!expectation) return;
    result += code.slice(copiedLength, ts.isVariableStatement(node) ? node.end : node.getStart());
    result += `assertDocumentedValue(${assertedExpression.getText()}, ${expectation[1]}\n);`;
    copiedLength = node.end + expectation[0].length;
  };
  visit(ts.createSourceFile("block.ts", code, ts.ScriptTarget.Latest, true));
  result += code.slice(copiedLength);

  const unattachedComment = /.*\/\/ =>.*/.exec(result);
  if (unattachedComment)
    throw new Error(`This comment does not follow a statement: ${unattachedComment[0]}`);
  return `import { deepStrictEqual as assertDocumentedValue } from "node:assert";\n${result}`;
}

/** Runs a block as a module in the checkout, where "blockflow" is the built package. */
function runCodeBlock(code: string) {
  const compilerOptions = { target: ts.ScriptTarget.ES2022, module: ts.ModuleKind.Preserve };
  const { outputText, diagnostics } = ts.transpileModule(insertAssertions(code), {
    compilerOptions: { ...compilerOptions, verbatimModuleSyntax: true },
    reportDiagnostics: true,
  });
  if (diagnostics?.length) throw new Error(`${diagnostics[0].messageText}`);
  const options = { cwd: root, input: outputText, encoding: "utf8" } as const;
  const { status, stderr } = spawnSync(process.execPath, ["--input-type=module"], options);
  if (status !== 0) throw new Error(stderr);
}

describe("the runner", () => {
  test.each(["[1 + 1];", "console.log([2]);", "const list = [2];"])("checks `%s`", (statement) => {
    expect(() => runCodeBlock(`${statement} // => [2]`)).not.toThrow();
    expect(() => runCodeBlock(`${statement} // => [3]`)).toThrow(/AssertionError/);
  });

  test("throws for a `// =>` comment that follows no statement", () => {
    expect(() => runCodeBlock("1 + 1;\n// => 2")).toThrow(/does not follow a statement/);
  });
});

test("the README's example passes strict TypeScript against the built package", () => {
  const [[, , source]] = readFileSync(join(root, "README.md"), "utf8").matchAll(CODE_FENCE);
  expect(findTypeErrors(join(root, "readme-example.ts"), source)).toEqual([]);
});

const pages = [".", "docs"]
  .flatMap((directory) => readdirSync(join(root, directory)).map((name) => join(directory, name)))
  .filter((path) => path.endsWith(".md"));

for (const page of pages) {
  const text = readFileSync(join(root, page), "utf8");
  for (const block of text.matchAll(CODE_FENCE)) {
    const line = text.slice(0, block.index).split("\n").length;
    test(`the code at ${page}:${line} runs and gives the documented values`, () => {
      expect(() => runCodeBlock(block[2])).not.toThrow();
    });
  }
}
