import { expect, inject, test } from "vitest";
import { runProgram, getToolPath } from "./support/run.js";

test("Jest with jsdom needs no settings", () => {
  const results = runProgram(
    inject("app"),
    getToolPath("jest"),
    "--env=jsdom",
    "--json",
    "jsdom.spec.cjs",
  );
  expect(JSON.parse(results)).toMatchObject({ success: true, numPassedTests: 4 });
});
