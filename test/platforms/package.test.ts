import { lstatSync, mkdtempSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";
import { beforeAll, describe, expect, inject, test } from "vitest";
import { expectedReport, createExpectedError } from "./support/expected.js";
import { installApp } from "./support/install.js";
import { repositoryRoot, runProgram, getToolPath } from "./support/run.js";

const tempDirectory = inject("tempDirectory");
const dropIns = ["toposort", "rtsao-scc", "strongly-connected-components", "graphlib"];
const subPaths = [".", "./formats", ...dropIns.map((name) => `./compat/${name}`)];
const entries = subPaths.map((path) => path.replace(".", "blockflow"));

/** Commits the working tree, as it is now, to a new repository and installs from there. */
function installFromGit() {
  const repository = mkdtempSync(join(tempDirectory, "git-"));
  const runGit = (...args: string[]) =>
    runProgram(
      repositoryRoot,
      "git",
      `--git-dir=${repository}`,
      `--work-tree=${repositoryRoot}`,
      ...args,
    );
  runProgram(repository, "git", "init", "--bare");
  runGit("add", "--all");
  runGit(
    "-c",
    "user.name=test",
    "-c",
    "user.email=test@example.invalid",
    "commit",
    "-m",
    "Snapshot",
  );
  return installApp(tempDirectory, `git+${pathToFileURL(repository)}`);
}

describe.each([
  ["npm pack", () => inject("app")],
  ["a git URL", installFromGit],
])("installed from %s", (_, install) => {
  let app: string;
  beforeAll(() => void (app = install()));

  test("the library returns the expected results", () => {
    expect(JSON.parse(runProgram(app, "node", "print.js"))).toEqual(expectedReport);
  });

  test("import and require share one instance of every entry point", () => {
    const isSharedByEntry = JSON.parse(runProgram(app, "node", "single-instance.js", ...entries));
    expect(isSharedByEntry).toEqual(Object.fromEntries(entries.map((entry) => [entry, true])));
  });

  test("the command analyses a file and draws it", () => {
    writeFileSync(join(app, "loop.dot"), "digraph loop { a -> b -> a; b -> c }");
    const runCommand = (...args: string[]) => runProgram(app, "npx", "--no", "blockflow", ...args);
    const summary = JSON.parse(runCommand("analyze", "--json", "loop.dot"));
    expect(summary).toMatchObject({ name: "loop", blocks: 3, edges: 3 });
    runCommand("draw", "loop.dot", "--function", "loop", "--output", "loop.svg");
    expect(readFileSync(join(app, "loop.svg"), "utf8")).toContain("<svg");
  });
});

describe("the package", () => {
  const app = inject("app");

  test("names the remedy under node --jitless", () => {
    expect(JSON.parse(runProgram(app, "node", "--jitless", "print.js"))).toEqual(
      createExpectedError("--jitless"),
    );
  });

  test("passes publint", () => {
    expect(runProgram(app, getToolPath("publint"), "--strict", inject("tarball"))).toContain(
      "All good",
    );
  });

  test("passes Are the Types Wrong", () => {
    const report = runProgram(
      app,
      getToolPath("attw"),
      inject("tarball"),
      "--entrypoints",
      ...subPaths,
    );
    expect(report).toContain("No problems found");
  });

  test.each(["node16", "preserve"])("has sound types under module %s", (module) => {
    const tsc = join(repositoryRoot, "node_modules/.bin/tsc");
    const options = ["--noEmit", "--strict", "--target", "es2022", "--lib", "es2022"];
    expect(runProgram(app, tsc, ...options, "--module", module, "types.mts")).toBe("");
  });

  test("has a core that bundles to at most 60 kB gzipped, and includes no other package", () => {
    const { outputFiles, metafile } = buildSync({
      stdin: { contents: `export * from "blockflow"`, resolveDir: app },
      absWorkingDir: app,
      bundle: true,
      minify: true,
      format: "esm",
      metafile: true,
      write: false,
    });
    expect(gzipSync(outputFiles[0].contents).length).toBeLessThanOrEqual(60_000);
    const externalInputs = Object.keys(metafile.inputs).filter(
      (path) => !path.includes("/blockflow/"),
    );
    expect(externalInputs).toEqual(["<stdin>"]);
  });

  test("installs at most 8 packages and 7.5 MB", () => {
    const [, ...packages] = runProgram(app, "npm", "ls", "--all", "--parseable").trim().split("\n");
    expect(packages).toContainEqual(expect.stringMatching(/blockflow$/));
    expect(packages.length).toBeLessThanOrEqual(8);

    const directory = join(app, "node_modules");
    const byteCount = readdirSync(directory, { recursive: true, encoding: "utf8" })
      .map((path) => lstatSync(join(directory, path)))
      .reduce((total, stats) => total + (stats.isFile() ? stats.size : 0), 0);
    expect(byteCount).toBeLessThanOrEqual(7_500_000);
  });

  const bundleFormatsExport = (name: string): string =>
    buildSync({
      stdin: { contents: `export { ${name} } from "blockflow/formats"`, resolveDir: app },
      bundle: true,
      format: "esm",
      write: false,
    }).outputFiles[0].text;

  test.each([
    ["readLlvm", false],
    ["readJson", false],
    ["readDot", true],
    ["writeDot", true],
  ])("in a bundle of only %s, the presence of DOT code is %s", (name, hasDotCode) => {
    // The DOT lexer, parser, splitter and writer each contain this keyword.
    expect(bundleFormatsExport(name).includes("digraph")).toBe(hasDotCode);
  });

  test("a bundle of only readLlvm omits the core", () => {
    expect(bundleFormatsExport("readLlvm")).not.toContain("WebAssembly");
  });
});
