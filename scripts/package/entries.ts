import { readFileSync } from "node:fs";

/** The packages that a drop-in replaces whole. graphlib is not one: its drop-in has only `alg`. */
export const replacedPackages: string[] = [
  "toposort",
  "rtsao-scc",
  "strongly-connected-components",
];

/** What users import: each file's name in `dist/`, and its source without the extension. */
export const libraryEntries: Record<string, string> = {
  index: "src/index",
  formats: "src/formats/index",
  "compat/graphlib": "src/compat/graphlib",
  ...Object.fromEntries(replacedPackages.map((name) => [`compat/${name}`, `src/compat/${name}`])),
};

/** The command, its worker thread and its subprocess, which only Node runs. */
export const commandEntries: Record<string, string> = {
  cli: "src/cli/main",
  "cli-worker": "src/cli/analyze/worker",
  "cli-subprocess": "src/cli/analyze/subprocess-main",
};

/**
 * Each module whose values `blockflow/formats` re-exports. Bundlers cannot remove part of a CommonJS
 * file, but can omit a whole one, so each of these modules is built as a file of its own.
 */
export const formatEntries: Record<string, string> = Object.fromEntries(
  Array.from(
    readFileSync("src/formats/index.ts", "utf8").matchAll(
      /^export \{[^}]*\} from "\.\/(.*)\.js"/gm,
    ),
    ([, path]) => [`formats-${path.replaceAll("/", "-")}`, `src/formats/${path}`],
  ),
);
