import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { createFixtureDirectory, runBlockflow } from "./support.js";

test("opt's trees and call graphs are skipped in a directory, and read when named", () => {
  const options = { cwd: "test/fixtures/dot" };
  const { parseRows, stderr } = runBlockflow(["analyze", ".", "--json"], options);
  const files = parseRows().map(({ file }) => file);
  expect(files).toContain("funclets.dot-cfg.dot");
  expect(files.filter((file) => /dom|callgraph/.test(file))).toEqual([]);
  expect(stderr).toContain("dom.funclets.dot: skipped, since it is a dominator tree.");

  const named = runBlockflow(["analyze", "dom.funclets.dot", "--json"], options);
  expect(named.parseRows()).toMatchObject([{ name: "Dominator tree for 'funclets' function" }]);
});

test("every JSON shape is read in a directory, and a configuration file is skipped", () => {
  const cwd = createFixtureDirectory({
    "madge.json": '{"a":["b"],"b":[]}',
    "networkx.json": '{"nodes":[{"id":0}],"links":[]}',
    "tsconfig.json": '{"include":["src"]}',
  });
  const { status, parseRows, stderr } = runBlockflow(["analyze", ".", "--json"], { cwd });
  expect(parseRows().map(({ file }) => file)).toEqual(["madge.json", "networkx.json"]);
  expect(stderr).toMatch(/^tsconfig.json: skipped/);
  expect(status).toBe(0);
});

test("gzipped files in a directory are skipped like uncompressed ones", () => {
  const cwd = createFixtureDirectory({
    "cfg.dot.gz": gzipSync("digraph { a }"),
    "dom.dot.gz": gzipSync(readFileSync("test/fixtures/dot/dom.funclets.dot")),
    "regioncx.dot.gz": gzipSync("digraph RegionInferenceContext { r0 }"),
    "tsconfig.json.gz": gzipSync('{"compilerOptions":{}}'),
  });
  const { status, parseRows } = runBlockflow(["analyze", ".", "--json"], { cwd });
  expect(parseRows().map(({ file }) => file)).toEqual(["cfg.dot.gz"]);
  expect(status).toBe(0);
});
