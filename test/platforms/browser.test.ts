import { copyFileSync } from "node:fs";
import { join } from "node:path";
import type { Browser } from "playwright-core";
import { createServer } from "vite";
import { afterAll, beforeAll, describe, expect, inject, onTestFinished, test } from "vitest";
import { launchChromium, serveDirectory } from "./support/browser.js";
import { expectedReport, createExpectedError } from "./support/expected.js";
import { runProgram, getToolPath } from "./support/run.js";

const app = inject("app");
let browser: Browser;

beforeAll(async () => {
  browser = await launchChromium();
  runProgram(app, getToolPath("vite"), "build", "--outDir", "vite");
  runProgram(
    app,
    getToolPath("esbuild"),
    "page.js",
    "worker.js",
    "--bundle",
    "--format=esm",
    "--outdir=esbuild",
  );
  copyFileSync(join(app, "index.html"), join(app, "esbuild/index.html"));
});
afterAll(() => browser.close());

/** Returns the reports of the page at `url` and of its Web Worker. */
async function fetchReports(url: string) {
  const page = await browser.newPage();
  onTestFinished(() => page.close());
  page.on("pageerror", (error) => console.error(error));
  await page.goto(url);
  const readReport = async (id: string) => JSON.parse(await page.innerText(`#${id}:not(:empty)`));
  return [await readReport("page"), await readReport("worker")];
}

describe.each(["vite", "esbuild"])("a build by %s, on the page and in a Web Worker", (bundler) => {
  const directory = join(app, bundler);
  const serveWithPolicy = (policy: string) =>
    serveDirectory(directory, { "Content-Security-Policy": policy });

  test("returns the expected results", async () => {
    expect(await fetchReports(await serveDirectory(directory))).toEqual([
      expectedReport,
      expectedReport,
    ]);
  });

  test("names the remedy when the content security policy forbids WebAssembly", async () => {
    const expectedError = createExpectedError("'wasm-unsafe-eval'");
    expect(await fetchReports(await serveWithPolicy("default-src 'self'"))).toEqual([
      expectedError,
      expectedError,
    ]);
  });

  test("works once that remedy is applied", async () => {
    const url = await serveWithPolicy("default-src 'self'; script-src 'self' 'wasm-unsafe-eval'");
    expect(await fetchReports(url)).toEqual([expectedReport, expectedReport]);
  });
});

test("Vite's development server returns the expected results", async () => {
  const server = await createServer({
    root: app,
    configFile: false,
    server: { host: "127.0.0.1" },
  });
  onTestFinished(() => server.close());
  await server.listen();
  expect(await fetchReports(server.resolvedUrls!.local[0])).toEqual([
    expectedReport,
    expectedReport,
  ]);
});
