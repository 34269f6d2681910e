import { createRequire } from "node:module";
import { posix, resolve } from "node:path";
import manifest from "../../package.json" with { type: "json" };
import { writeLines } from "./write-lines.js";

const require = createRequire(import.meta.url);

/** Describes a built entry's `module.exports`: its property names, and whether it is a function. */
function inspectExports(name: string): { isFunction: boolean; names: string[] } {
  const entry: object = require(resolve(`dist/${name}.cjs`));
  return { isFunction: typeof entry === "function", names: Object.keys(entry) };
}

/**
 * Writes the ES module that re-exports the CommonJS file of the same name. For the main
 * entry, package.json resolves Node directly to that file, since each module adds to the start-up.
 */
export function writeModuleWrapper(name: string, outputDirectory: string): void {
  const { isFunction, names } = inspectExports(name);
  writeLines(
    `${outputDirectory}/${name}.mjs`,
    `import entry from "./${posix.basename(name)}.cjs";`,
    ...(names.length > 0 ? [`export const { ${names.join(", ")} } = entry;`] : []),
    ...(isFunction ? ["export default entry;"] : []),
  );
}

/** Writes the ES module that re-exports each export of `name` from the one of `parts` that has it. */
export function writeSplitModuleWrapper(
  name: string,
  parts: string[],
  outputDirectory: string,
): void {
  const publicNames = inspectExports(name).names;
  const statements = parts.map((part) => {
    const names = inspectExports(part).names.filter((key) => publicNames.includes(key));
    return `export { ${names.join(", ")} } from "./${part}.cjs";`;
  });
  writeLines(`${outputDirectory}/${name}.mjs`, ...statements);
}

/** Writes `NAME.d.cts` and `NAME.d.mts`, which both refer to the one declaration in `dist/types/`. */
export function writeTypeWrappers(name: string): void {
  const { isFunction, names } = inspectExports(name);
  const declarations = `./${posix.relative(posix.dirname(name), `types/${name}.js`)}`;
  const commonJs = `./${posix.basename(name)}.cjs`;
  if (isFunction) {
    writeLines(
      `dist/${name}.d.cts`,
      `import source = require("${declarations}");`,
      `declare const entry: typeof source.default;`,
      `export = entry;`,
    );
    writeLines(
      `dist/${name}.d.mts`,
      `import entry = require("${commonJs}");`,
      ...names.map((key) => `export declare const ${key}: typeof entry.${key};`),
      `export default entry;`,
    );
  } else {
    writeLines(`dist/${name}.d.cts`, `export * from "${declarations}";`);
    writeLines(`dist/${name}.d.mts`, `export * from "${commonJs}";`);
  }
}

/** Writes `compat/NAME/`, a package of its own: npm's `overrides` cannot name a sub-path. */
export function writeDropInPackage(name: string): void {
  const outputDirectory = `compat/${name}`;
  const target = `blockflow/compat/${name}`;
  const { version, license } = manifest;
  const fields = {
    name: `blockflow-${name}`,
    version,
    license,
    type: "commonjs",
    main: "index.js",
  };
  writeLines(`${outputDirectory}/package.json`, JSON.stringify(fields, undefined, 2));
  writeLines(
    `${outputDirectory}/index.js`,
    `module.exports = require("${target}");`,
    // Node finds a CommonJS module's named exports by reading it for such assignments.
    ...inspectExports(outputDirectory).names.map(
      (key) => `0 && (module.exports.${key} = undefined);`,
    ),
  );
  writeLines(
    `${outputDirectory}/index.d.ts`,
    `import entry = require("${target}");`,
    `export = entry;`,
  );
}
