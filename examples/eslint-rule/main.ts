// npx tsx examples/eslint-rule/main.ts [FILE...]
import { fileURLToPath } from "node:url";
import { ESLint } from "eslint";
import { hooksRunOnce } from "./rule";

const eslint = new ESLint({
  overrideConfigFile: true,
  overrideConfig: {
    files: ["**/*.{js,jsx,mjs,cjs}"],
    languageOptions: { parserOptions: { ecmaFeatures: { jsx: true } } },
    plugins: { example: { rules: { "hooks-run-once": hooksRunOnce } } },
    rules: { "example/hooks-run-once": "warn" },
  },
});

const files = process.argv.slice(2);
if (files.length === 0) files.push(fileURLToPath(new URL("sample.js", import.meta.url)));
const formatter = await eslint.loadFormatter();
console.log(await formatter.format(await eslint.lintFiles(files)));
