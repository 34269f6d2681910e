import { execFileSync } from "node:child_process";
import { rmSync } from "node:fs";
import { createRequire } from "node:module";
import { resolve } from "node:path";
import { build, type Plugin } from "rolldown";
import { dts } from "rolldown-plugin-dts";
import { writeLines } from "./write-lines.js";

/** Where tsc writes one declaration file for each source file. */
const TEMP_DIRECTORY = "build/types";

/** Makes `blockflow/formats` import `Cfg`, since a copy of that class would be a different type. */
const externalCorePlugin: Plugin = {
  name: "external-core",
  resolveId: {
    order: "pre",
    handler: (id, importer) =>
      importer && resolve(importer, "..", id) === resolve(TEMP_DIRECTORY, "src/index.js")
        ? { id: "./index.js", external: true }
        : null,
  },
};

/**
 * Writes `dist/types/NAME.d.ts` for each entry, with only the declarations that its exports refer
 * to. They are CommonJS, so that `import` and `require` see the same classes.
 */
export async function bundleDeclarations(entries: Record<string, string>): Promise<void> {
  const tsc = createRequire(import.meta.url).resolve("typescript/bin/tsc");
  rmSync(TEMP_DIRECTORY, { recursive: true, force: true });
  execFileSync(process.execPath, [tsc, "-p", "tsconfig.types.json", "--outDir", TEMP_DIRECTORY], {
    stdio: "inherit",
  });
  for (const [name, path] of Object.entries(entries)) {
    const { output } = await build({
      input: { [name]: `${TEMP_DIRECTORY}/${path}.d.ts` },
      // Only the bindings' runtime imports these types, and no export refers to it.
      external: [/\/build\/kernels$/],
      treeshake: { moduleSideEffects: false },
      plugins: [externalCorePlugin, dts({ dtsInput: true, emitDtsOnly: true })],
      checks: { bundlerTimings: false },
      output: { dir: "dist/types" },
    });
    // For `export * as`, the bundler also emits a JavaScript helper that no declaration imports.
    for (const { fileName } of output) {
      if (fileName.endsWith(".js")) rmSync(`dist/types/${fileName}`);
    }
  }
  writeLines("dist/types/package.json", JSON.stringify({ type: "commonjs" }));
}
