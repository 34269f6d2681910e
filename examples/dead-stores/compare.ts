import { Linter } from "eslint";
import { noDeadStores } from "./rule";

export interface Finding {
  line: number;
  column: number;
  reportedBy: "both" | "no-dead-stores" | "no-useless-assignment";
}

/** Runs this rule and ESLint's own on a module, and merges their reports by position. */
export function compareRules(code: string, sourceType: "module" | "commonjs"): Finding[] {
  const config: Linter.Config = {
    languageOptions: { sourceType },
    linterOptions: { reportUnusedDisableDirectives: false },
    plugins: { example: { rules: { "no-dead-stores": noDeadStores } } },
    rules: { "example/no-dead-stores": "warn", "no-useless-assignment": "warn" },
  };
  const findings = new Map<string, Finding>();
  for (const report of new Linter().verify(code, config, { allowInlineConfig: false })) {
    const { line, column, ruleId, message } = report;
    if (ruleId === null) throw new SyntaxError(`${line}:${column}: ${message}`);
    const position = `${line}:${column}`;
    const ruleName = ruleId === "no-useless-assignment" ? ruleId : "no-dead-stores";
    findings.set(position, {
      line,
      column,
      reportedBy: findings.has(position) ? "both" : ruleName,
    });
  }
  return [...findings.values()];
}
