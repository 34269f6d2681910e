import { copyFileSync } from "node:fs";
import { resolve } from "node:path";
import { build, type Plugin } from "rolldown";
import manifest from "../../package.json" with { type: "json" };
import { createInlineExportGettersPlugin, removeTextDecoderPlugin } from "./patch-plugins.js";
import { writeLines } from "./write-lines.js";

/** Resolves `#binary` to an external module, which imports the kernels as a `.wasm` file. */
const externalBinaryPlugin: Plugin = {
  name: "external-binary",
  resolveId: (id) => (id === "#binary" ? { id: "./binary.mjs", external: true } : null),
};

/**
 * Bundles `entries` into `outputDirectory` as CommonJS, the one format that `import` and `require` can share
 * on every Node 20. The whole core is a single chunk, so its calls never cross a module boundary.
 */
export async function bundleEntries(
  entries: Record<string, string>,
  outputDirectory: string,
  plugins: Plugin[] = [],
): Promise<void> {
  await build({
    input: Object.fromEntries(Object.entries(entries).map(([name, path]) => [name, `${path}.ts`])),
    platform: "node",
    external: Object.keys(manifest.dependencies),
    // jsonc-parser is bundled from its ES modules, since esbuild cannot follow its CommonJS build.
    resolve: { mainFields: ["module", "main"] },
    plugins: [removeTextDecoderPlugin, createInlineExportGettersPlugin(), ...plugins],
    // A module that needs only a constant of the core, as `readLlvm` does, then omits the core.
    optimization: { inlineConst: { mode: "all", pass: 2 } },
    treeshake: { moduleSideEffects: false },
    transform: { target: "es2022" },
    output: {
      dir: outputDirectory,
      format: "cjs",
      strict: true,
      // V8 checks each use of a top-level `let` or `class` for initialization, in hot code too.
      topLevelVar: true,
      esModule: false,
      externalLiveBindings: false,
      generatedCode: { symbols: false },
      comments: false,
      entryFileNames: "[name].cjs",
      chunkFileNames: (chunk) => (chunk.name === "core" ? "core.cjs" : "shared-[name].cjs"),
      // A group includes its modules' imports: the bindings, the binary and the loader.
      codeSplitting: { groups: [{ name: "core", test: (id) => id === resolve("src/index.ts") }] },
    },
  });
}

/** Bundles `entries` for workerd, which compiles no bytes at run time. */
export async function bundleForWorkerd(
  entries: Record<string, string>,
  outputDirectory: string,
): Promise<void> {
  await bundleEntries(entries, outputDirectory, [externalBinaryPlugin]);
  copyFileSync("build/release.wasm", `${outputDirectory}/kernels.wasm`);
  writeLines(
    `${outputDirectory}/binary.mjs`,
    `import kernels from "./kernels.wasm";`,
    `export const compile = () => kernels;`,
  );
}
