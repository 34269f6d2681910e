import { builtinModules } from "node:module";
import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";
import typescript from "typescript-eslint";

/** Each directory may import those of the layers before its own, and no other. */
const ASSEMBLY_LAYERS = [
  ["memory"],
  ["collections"],
  ["graph"],
  ["traversal"],
  ["components"],
  ["dominators"],
  ["loops"],
  ["passes", "editable", "dataflow", "structure", "compat"],
  ["reachability"],
];
const SOURCE_LAYERS = [
  ["validation"],
  ["graph"],
  ["analyses"],
  ["reachability"],
  ["passes", "batch", "editable", "dataflow", "structure"],
  ["formats", "compat"],
  ["cli"],
];

/** The layers that may import the whole core, through src/index.ts. */
const CORE_CLIENTS = ["formats", "cli"];

const NODE_MODULES = {
  regex: `^(node:.*|${builtinModules.join("|")})$`,
  message: "Only src/cli/ may depend on Node.",
};
const WASM_INTERNALS = {
  regex: "^#binary$|/(assembly|build)(/|$)|/bindings/(?!index(\\.js)?$)",
  message: "src/ reaches the kernels through bindings/index.ts only.",
};
const BINDINGS = { regex: "/bindings(/|$)", message: "Use the core's API, not the bindings." };
const CORE_INDEX = {
  regex: "^\\.\\.(/\\.\\.)*(/index(\\.js)?)?$",
  message: "src/index.ts imports the core, so importing it from there is a cycle.",
};
const SOURCE_ROOT = {
  regex: "/src(/|$)",
  message: "Import only lower layers, and by the shortest relative path.",
};
const OUTSIDE_ASSEMBLY = {
  regex: "/(src|bindings|assembly)(/|$)|^(\\.\\./)+(batch|index)$",
  message: "A kernel imports only assembly/layout.ts and the layers below it.",
};

function restrictImports(files, patterns) {
  return { files: [files], rules: { "no-restricted-imports": ["error", { patterns }] } };
}

function restrictLayers(root, layers, getExtraPatterns) {
  return layers.flatMap((layer, depth) =>
    layer.map((directory) => {
      const forbidden = layers
        .slice(depth)
        .flat()
        .filter((other) => other !== directory);
      const layerPattern = {
        regex: `^(\\.\\./)+(${forbidden.join("|")})(/|$)`,
        message: `${root}/${directory}/ may import only the layers below it.`,
      };
      const patterns = [layerPattern, ...getExtraPatterns(directory)];
      return restrictImports(`${root}/${directory}/**`, patterns);
    }),
  );
}

export default defineConfig(
  globalIgnores(["assembly/memory/imports.ts", "build", "compat", "**/dist"]),
  js.configs.recommended,
  typescript.configs.recommended,
  { languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  {
    files: ["{assembly,bindings,src,scripts,bench}/**/*.ts"],
    rules: {
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
    },
  },
  // Imports point one way: cli → formats → core → bindings → assembly, and compat → bindings.
  restrictLayers("assembly", ASSEMBLY_LAYERS, () => [OUTSIDE_ASSEMBLY]),
  restrictImports("bindings/**", [
    NODE_MODULES,
    {
      regex: "/src(/|$)|/assembly/(?!layout$)",
      message: "bindings/ imports only assembly/layout.ts.",
    },
  ]),
  restrictImports("src/**", [
    NODE_MODULES,
    WASM_INTERNALS,
    { regex: "/(formats|compat|cli)(/|$)", message: "The core imports none of its clients." },
  ]),
  restrictLayers("src", SOURCE_LAYERS, (directory) => [
    WASM_INTERNALS,
    ...(directory === "cli" ? [] : [NODE_MODULES]),
    CORE_CLIENTS.includes(directory) ? BINDINGS : CORE_INDEX,
    SOURCE_ROOT,
  ]),
  {
    files: ["{bindings,src}/**"],
    ignores: ["src/cli/**"],
    rules: {
      "no-restricted-globals": ["error", "process", "Buffer", "require", "window", "document"],
    },
  },
  {
    files: ["bindings/index.ts"],
    rules: {
      "no-restricted-syntax": [
        "error",
        {
          selector: "ExportSpecifier[local.name=/Field$|Address|Segment|Location|Kernels|^heap$/]",
          message: "Addresses, segments and record fields stay inside bindings/.",
        },
        {
          selector:
            "ExportNamedDeclaration[source.value=/runtime/] > ExportSpecifier[local.name!='IntBuffer']",
          message: "The call protocol stays inside bindings/.",
        },
        {
          selector: "ExportAllDeclaration[source.value=/runtime|layout/]",
          message: "Addresses, segments and record fields stay inside bindings/.",
        },
      ],
    },
  },
);
