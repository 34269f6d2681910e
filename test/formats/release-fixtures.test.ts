import { expect, test } from "vitest";
import { readGraphs, readJson, toCfg } from "../../src/formats/index";
import { readReleaseFixture, releaseGraphs } from "../support/release-graphs";

test("the NDJSON written by 0.1.0 is read with every field", () => {
  const text = readReleaseFixture("graphs.ndjson").toString();
  expect(readJson(text)).toStrictEqual(releaseGraphs);
  expect(readGraphs(text)).toStrictEqual(releaseGraphs);
});

test("the JSON graph written by 0.1.0 converts to a Cfg with its names, entry and handlers", () => {
  const cfg = toCfg(readJson(readReleaseFixture("graph.json").toString())[0]);
  expect(cfg.entry).toBe("entry");
  expect(cfg.blocks.map((block) => [block, cfg.successors(block), cfg.handlers(block)])).toEqual([
    ["body", ["__proto__"], ["catch 🙂"]],
    ["", [], []],
    ["entry", ["body", "__proto__"], []],
    ["__proto__", ["body", ""], ["0", "catch 🙂"]],
    ["catch 🙂", [], ["0"]],
    ["0", [""], []],
    ["unreachable", [""], []],
  ]);
});
