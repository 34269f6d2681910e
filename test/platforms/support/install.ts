import { cpSync, mkdtempSync, readdirSync, writeFileSync } from "node:fs";
import { rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { TestProject } from "vitest/node";
import { repositoryRoot, runProgram } from "./run.js";

declare module "vitest" {
  interface ProvidedContext {
    /** A directory outside the checkout, removed after the tests. */
    tempDirectory: string;
    tarball: string;
    /** A copy of `app/` with the tarball installed. */
    app: string;
  }
}

/** Copies `app/` to a new directory and installs blockflow there from `source`. */
export function installApp(tempDirectory: string, source: string) {
  const app = mkdtempSync(join(tempDirectory, "app-"));
  cpSync(new URL("../app", import.meta.url), app, { recursive: true });
  writeFileSync(join(app, "package.json"), JSON.stringify({ private: true, type: "module" }));
  runProgram(app, "npm", "install", "--prefer-offline", "--no-audit", source);
  return app;
}

export default function setUp(project: TestProject) {
  const tempDirectory = mkdtempSync(join(tmpdir(), "blockflow-"));
  runProgram(repositoryRoot, "npm", "pack", "--pack-destination", tempDirectory);
  const tarball = join(tempDirectory, readdirSync(tempDirectory)[0]);
  project.provide("tempDirectory", tempDirectory);
  project.provide("tarball", tarball);
  project.provide("app", installApp(tempDirectory, tarball));
  return () => rm(tempDirectory, { recursive: true, force: true });
}
