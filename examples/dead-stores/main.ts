// npx tsx examples/dead-stores/main.ts [FILE...]
import { readFileSync } from "node:fs";
import { relative } from "node:path";
import { fileURLToPath } from "node:url";
import { compareRules } from "./compare";

const files = process.argv.slice(2);
if (files.length === 0) files.push(fileURLToPath(import.meta.resolve("acorn")));

for (const file of files) {
  const code = readFileSync(file, "utf8");
  const lines = code.split(/\r\n|[\r\n\u2028\u2029]/);
  const isModule = /^(import|export)\b/m.test(code);
  for (const { line, column, reportedBy } of compareRules(code, isModule ? "module" : "commonjs")) {
    const excerpt = lines[line - 1].slice(column - 1, column + 59);
    console.log(`${relative(".", file)}:${line}:${column}  ${reportedBy.padEnd(21)}  ${excerpt}`);
  }
}
