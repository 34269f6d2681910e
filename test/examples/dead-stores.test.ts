import { expect, test } from "vitest";
import { compareRules } from "../../examples/dead-stores/compare";
import { runExample } from "./run-example";

/** Maps the text from each reported identifier up to the next semicolon to who reported it. */
function lintFunctionBody(body: string) {
  const code = `export async function* run(a, f) { ${body} }`;
  const findings = compareRules(code, "module");
  return findings.map(({ column, reportedBy }) => [
    code.slice(column - 1).split(";")[0],
    reportedBy,
  ]);
}

test.each([
  "let x = 1; if (a) x = 2; f(x);",
  "let x = 0; while (a) { f(x); x = 1; }",
  "let x = 1; x ||= 2; f(x);",
  "let x = 1; f(() => x); x = 2;",
  "let x = 1; try { f(); x = 2; } catch {} f(x);",
  "let x; try { x = 1; f(); x = 2; } catch { f(x); }  f(x);",
  "let x; try { f(); x = 1; yield; x = 2; } finally { f(x); }",
  "let x; try { try { x = 1; f(); x = 2; } finally { f(); } } catch { f(x); }",
  "let x = 1; try { x = f(); } catch { f(x); return; } f(x);",
  "let x, y; [x, y = x] = a; f(y);",
  "let x = 1; for (x of a); f(x);",
])("neither rule reports %s", (body) => expect(lintFunctionBody(body)).toEqual([]));

test.each([
  ["let x = 1; x = 2; f(x);", "x = 1"],
  ["let x = 1; if (a) x = 2; else x = 3; f(x);", "x = 1"],
  ["let x = 1; f(x); x++;", "x++"],
  ["let x = 1; f(x); x = x + 1;", "x = x + 1"],
  ["let { x } = a; x = 2; f(x);", "x } = a"],
  ["let x = 1; try { f(); } finally { f(x); x = 2; }", "x = 2"],
])("both rules report %s", (body, store) => {
  expect(lintFunctionBody(body)).toEqual([[store, "both"]]);
});

test.each([
  ["try { let x = 1; x = 2; f(x); } catch {}", "x = 1", "no-dead-stores"],
  [
    "let x; try { f(); } catch { x = 1; f(); x = 2; } finally { f(x); }",
    "x = 1",
    "no-useless-assignment",
  ],
  ["let x = 1; eval('x'); x = 2; f(x);", "x = 1", "no-useless-assignment"],
])("the rules differ on %s", (body, store, reportedBy) => {
  expect(lintFunctionBody(body)).toEqual([[store, reportedBy]]);
});

test("the command finds in acorn what ESLint's own rule finds", () => {
  const lines = runExample("dead-stores").trim().split("\n");
  expect(lines.length).toBeGreaterThan(5);
  expect(lines.filter((line) => !line.includes("  both  "))).toEqual([]);
});
