/* eslint-disable @typescript-eslint/no-require-imports -- Jest's default mode is CommonJS. */
/* global test, expect */
const { Cfg, dominators } = require("blockflow");
const toposort = require("blockflow/compat/toposort");
const { readDot, toCfg } = require("blockflow/formats");

test("this is jsdom", () => {
  expect(navigator.userAgent).toContain("jsdom");
});

test("the core works, with this realm's typed arrays too", () => {
  expect(dominators(Cfg.fromSuccessors([[1], [2], []])).children(1)).toStrictEqual([2]);
  expect(Cfg.fromCsr(Int32Array.of(0, 1, 1), Int32Array.of(1)).successors(0)).toStrictEqual([1]);
});

test("a reader works", () => {
  const cfg = toCfg(readDot("digraph { a -> b }")[0]);
  expect(cfg.successors("a")).toStrictEqual(["b"]);
});

test("a drop-in works", () => {
  expect(toposort([["b", "a"]])).toStrictEqual(["b", "a"]);
});
