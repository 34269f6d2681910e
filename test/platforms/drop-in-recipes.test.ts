// The recipes of docs/drop-ins.md, on two real clients.
import { cpSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { build } from "vite";
import { beforeAll, expect, inject, test } from "vitest";
import { repositoryRoot, runProgram } from "./support/run.js";

const readText = (path: string) => readFileSync(join(repositoryRoot, path), "utf8");
const { devDependencies } = JSON.parse(readText("package.json"));
const [recipe, alias] = [...readText("docs/drop-ins.md").matchAll(/```json\n([^]*?)```/g)].map(
  ([, json]) => JSON.parse(json),
);

const runNpm = (app: string, command: string) =>
  runProgram(app, "npm", command, "--prefer-offline", "--no-audit");

function installClients(app: string, { dependencies = {}, overrides = {} }) {
  const clients = ["yup", "eslint", "eslint-plugin-import"];
  const manifest = {
    type: "module",
    dependencies: {
      ...Object.fromEntries(clients.map((name) => [name, devDependencies[name]])),
      ...dependencies,
      blockflow: `file:${inject("tarball")}`,
    },
    overrides,
  };
  writeFileSync(join(app, "package.json"), JSON.stringify(manifest));
  runNpm(app, "install");
}

function createApp(settings = {}) {
  const app = mkdtempSync(join(inject("tempDirectory"), "clients-"));
  cpSync(new URL("clients", import.meta.url), app, { recursive: true });
  installClients(app, settings);
  return app;
}

const runClients = (app: string, script = "print.js") =>
  ["validate", "lint"].map((client) => JSON.parse(runProgram(app, "node", script, client)));

let baselineApp: string;
let baselineResults;
let expectedResults;

beforeAll(() => {
  baselineApp = createApp();
  baselineResults = runClients(baselineApp);
  expectedResults = baselineResults.map(({ results }) => ({ results, isAccelerated: true }));
});

test("the clients depend on the order and the cycles that the originals find", () => {
  const [yup, eslint] = baselineResults;
  expect([yup.isAccelerated, eslint.isAccelerated]).toEqual([false, false]);
  expect(yup.results.valid).toMatchObject({ total: 12, paid: 12 });
  expect(yup.results.cyclic).toMatch(/^Cyclic dependency, node was:/);
  expect(eslint.results.map((line) => line.split(":")[0])).toEqual(["a", "b", "c", "x", "y"]);
});

test("overrides replace the packages in a new project, and again from its lockfile", () => {
  const app = createApp(recipe);
  expect(runClients(app)).toEqual(expectedResults);
  runNpm(app, "ci");
  expect(runClients(app)).toEqual(expectedResults);
});

test("overrides replace the packages in a project that has the originals installed", () => {
  const app = createApp();
  installClients(app, recipe);
  expect(runClients(app)).toEqual(expectedResults);
});

test("an esbuild alias replaces the packages", () => {
  buildSync({
    absWorkingDir: baselineApp,
    entryPoints: ["print.js"],
    outfile: "esbuild.cjs",
    bundle: true,
    platform: "node",
    external: ["eslint"],
    alias,
    logLevel: "error",
  });
  expect(runClients(baselineApp, "esbuild.cjs")).toEqual(expectedResults);
});

test("a Vite alias replaces the packages", async () => {
  await build({
    configFile: false,
    root: baselineApp,
    resolve: { alias },
    ssr: { noExternal: true },
    build: {
      ssr: "print.js",
      outDir: "vite",
      rolldownOptions: { external: /^eslint($|\/)/, output: { format: "cjs" } },
    },
    logLevel: "error",
  });
  expect(runClients(baselineApp, "vite/print.cjs")).toEqual(expectedResults);
});
