// eslint-plugin-import's no-cycle rule finds the components of the imports with @rtsao/scc.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { Linter } from "eslint";
import plugin from "eslint-plugin-import";

/** Two cycles with an edge between them, and an acyclic module at each end. */
const imports = { main: ["a"], a: ["b"], b: ["c", "x"], c: ["a"], x: ["y"], y: ["x", "z"], z: [] };

export function lint() {
  mkdirSync("modules", { recursive: true });
  const getModulePath = (name) => `${process.cwd()}/modules/${name}.js`;
  for (const [name, targets] of Object.entries(imports)) {
    const lines = targets.map((target) => `import { ${target} } from "./${target}.js";\n`);
    writeFileSync(getModulePath(name), `${lines.join("")}export const ${name} = 1;\n`);
  }
  const config = { plugins: { import: plugin }, rules: { "import/no-cycle": "error" } };
  return Object.keys(imports).flatMap((name) =>
    new Linter()
      .verify(readFileSync(getModulePath(name), "utf8"), config, getModulePath(name))
      .map(({ line, message }) => `${name}:${line} ${message}`),
  );
}
