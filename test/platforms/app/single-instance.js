// Prints, for each entry point, whether `import` and `require` return identical exports.
import { createRequire } from "node:module";

const require = createRequire(import.meta.url);
const isSharedByEntry = {};
for (const entry of process.argv.slice(2)) {
  const { default: main, ...named } = await import(entry);
  const required = require(entry);
  const names = new Set([...Object.keys(named), ...Object.keys(required)]);
  isSharedByEntry[entry] =
    (main ?? required) === required && [...names].every((name) => named[name] === required[name]);
}
console.log(JSON.stringify(isSharedByEntry));
