import { fileURLToPath } from "node:url";
import { ESLint } from "eslint";
import { expect, test } from "vitest";

const eslint = new ESLint({ cwd: fileURLToPath(new URL("..", import.meta.url)) });

async function getViolatedRules(filePath, code) {
  const [{ messages }] = await eslint.lintText(code, { filePath });
  return [...new Set(messages.map(({ ruleId }) => ruleId))];
}

test.each([
  ["src/graph/file.ts", "../../bindings/runtime"],
  ["src/graph/file.ts", "../../bindings/index-lists"],
  ["src/graph/file.ts", "../../assembly/layout"],
  ["src/graph/file.ts", "#binary"],
  ["src/graph/file.ts", "../passes/merge"],
  ["src/graph/file.ts", "../../src/passes/merge"],
  ["src/graph/file.ts", "../index"],
  ["src/graph/file.ts", ".."],
  ["src/graph/file.ts", "fs"],
  ["src/formats/file.ts", "node:fs"],
  ["src/formats/file.ts", "../../bindings"],
  ["src/new-directory/file.ts", "../../bindings/runtime"],
  ["src/index.ts", "./formats/index"],
  ["bindings/file.ts", "../src"],
  ["assembly/graph/file.ts", "../loops/forest"],
  ["assembly/graph/file.ts", "../batch"],
  ["assembly/graph/file.ts", "../../bindings"],
])("%s may not import %s", async (filePath, source) => {
  const rules = await getViolatedRules(filePath, `import "${source}";`);
  expect(rules).toEqual(["no-restricted-imports"]);
});

test.each([
  ["src/graph/file.ts", "../../bindings"],
  ["src/formats/file.ts", "../index.js"],
  ["src/cli/file.ts", "node:fs"],
])("%s may import %s", async (filePath, source) => {
  expect(await getViolatedRules(filePath, `import "${source}";`)).toEqual([]);
});

test("the bindings may not export the call protocol", async () => {
  const code = 'export { ensureResident } from "./runtime";';
  expect(await getViolatedRules("bindings/index.ts", code)).toEqual(["no-restricted-syntax"]);
});

test("the core may not use Node's globals", async () => {
  const code = "export const { env } = process;";
  expect(await getViolatedRules("src/graph/file.ts", code)).toEqual(["no-restricted-globals"]);
});
