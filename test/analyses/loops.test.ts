import { expect, test } from "vitest";
import { Cfg, loops } from "../../src/index";
import { assertLoops } from "../support/assertions/analyses";
import { createReferenceGraph, sortNumbers } from "../support/reference-graph";
import { findIrreducibleBlocks } from "../support/oracles/dominance";
import { adversarialGraphs } from "../support/generators/adversarial-graphs";
import { nestsAroundSwitch } from "../support/generators/edit-sequences";
import { forRandomFixtures, createIndexedFixture } from "../support/cfg-fixture";

test("the forest equals repeated splitting into components", () => {
  forRandomFixtures(500, (fixture) => assertLoops(fixture));
});

test("a graph is reducible when removing edges to dominators leaves no cycle", () => {
  const countByReducibility = { true: 0, false: 0 };
  forRandomFixtures(200, ({ cfg, graph }) => {
    const { isReducible } = loops(cfg);
    expect(isReducible).toBe(findIrreducibleBlocks(graph).length === 0);
    countByReducibility[`${isReducible}`]++;
  });
  // The generator must produce both reducible and irreducible graphs often.
  expect(Math.min(countByReducibility.true, countByReducibility.false)).toBeGreaterThan(30);
});

test.each([...adversarialGraphs, ...nestsAroundSwitch])(
  "the forest of a small $name matches the oracle (reversed: $reversed)",
  (family) => {
    assertLoops(createIndexedFixture(createReferenceGraph(family.build(25).successors)));
  },
);

test("a loop entered at two blocks is one loop with two entries", () => {
  const forest = loops(Cfg.fromSuccessors([[1, 2], [2], [1]]));
  expect(forest.all.map((loop) => [loop.header, sortNumbers(loop.entries)])).toEqual([[1, [1, 2]]]);
  expect(forest.isReducible).toBe(false);
});

test("an unreachable block creates neither a loop nor an entry", () => {
  const forest = loops(Cfg.fromSuccessors([[1], [2], [1], [2, 3]]));
  expect(forest.all.map((loop) => loop.entries)).toEqual([[1]]);
  expect(forest.loopOf(3)).toBeUndefined();
});
