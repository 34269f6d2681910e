import { Linter } from "eslint";
import { expect, test } from "vitest";
import { hooksRunOnce } from "../../examples/eslint-rule/rule";
import { runExample } from "./run-example";

function lintFunctionBody(body: string) {
  const messages = new Linter().verify(`function component(a, b) { ${body} }`, {
    plugins: { example: { rules: { hooks: hooksRunOnce } } },
    rules: { "example/hooks": "error" },
  });
  return messages.map(({ messageId, message }) => messageId ?? message);
}

test.each([
  "useA();",
  "if (a) b(); else a(); useA();",
  "if (a) throw b; useA();",
  "while (a) b(); useA();",
  "for (const item of useA()) b(item);",
  "if (useA()) return;",
  "for (;;) { useA(); break; }",
  "try { if (a) return; b(); } finally { useA(); }",
  "if (a) return function inner() { useA(); };",
  "if (a) user();",
  "useA(); for (;;) b();",
])("accepts %s", (body) => expect(lintFunctionBody(body)).toEqual([]));

test.each([
  "if (a) useA();",
  "if (a) return; useA();",
  "a && useA();",
  "a?.(useA());",
  "const { c = useA() } = a;",
  "switch (a) { case 1: useA(); default: b(); }",
  "out: { if (a) break out; useA(); }",
  "try { b(); useA(); } catch {}",
  "while (a) { useA(); break; }",
  "return; useA();",
])("finds the path that skips the hook in %s", (body) => {
  expect(lintFunctionBody(body)).toEqual(["conditional"]);
});

test.each([
  "while (a) useA();",
  "while (useA()) b();",
  "do { useA(); } while (a);",
  "for (;;) useA();",
  "outer: for (const c of a) { for (const d of c) { useA(d); continue outer; } }",
])("finds the loop in %s", (body) => expect(lintFunctionBody(body)).toEqual(["inLoop"]));

test("the command reports the sample's two violations", () => {
  expect(runExample("eslint-rule").match(/use\w+ is [\w ]+?(loop|path)/g)).toEqual([
    "useAvatar is called in a loop",
    "useTitle is not called on every path",
  ]);
});
