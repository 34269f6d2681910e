import { expect, inject, test } from "vitest";
import { expectedReport, createExpectedError } from "./support/expected.js";
import { runProgram, getToolPath } from "./support/run.js";

const app = inject("app");

/** Bundles the worker as Wrangler does, with `.wasm` files as modules of their own, and runs it. */
function runInWorkerd(conditions: string) {
  const wasmModules = ["--loader:.wasm=copy", "--asset-names=[name]"];
  const output = ["--bundle", "--format=esm", "--outdir=workerd"];
  runProgram(
    app,
    getToolPath("esbuild"),
    "cloudflare.js",
    `--conditions=${conditions}`,
    ...wasmModules,
    ...output,
  );
  return JSON.parse(runProgram(app, getToolPath("workerd"), "test", "workerd.capnp"));
}

test("workerd runs the imported kernels, and names that remedy when it gets embedded ones", () => {
  expect(runInWorkerd("workerd,worker,browser")).toEqual(expectedReport);
  expect(runInWorkerd("browser")).toEqual(createExpectedError("workerd"));
});
