import { afterEach, expect, test, vi } from "vitest";
import { Cfg, dominators, removeUnreachable } from "../../src/index";
import { assertAllAnalyses } from "../support/assertions/analyses";
import { CfgFixture } from "../support/cfg-fixture";
import { forRandomGraphs } from "../support/generators/arbitraries";
import { range } from "../support/generators/random";

function createDescription(successorLists) {
  const blocks = successorLists.map((_, id) => ({ id }));
  return {
    blocks,
    getIndex: (block) => block.id,
    successors: (block) => successorLists[blocks.indexOf(block)].map((target) => blocks[target]),
  };
}

afterEach(() => vi.restoreAllMocks());

test("a graph built with getIndex matches the oracles", () => {
  forRandomGraphs(60, (graph, random) => {
    const description = createDescription(graph.successors);
    const { blocks } = description;
    const handlers = (block) => graph.handlers[block.id].map((target) => blocks[target]);
    const cfg = Cfg.from({ ...description, entry: blocks[graph.entry], handlers });
    assertAllAnalyses(new CfgFixture(cfg, graph, blocks), random);
  });
});

test("neither construction nor a query fills a Map", () => {
  const description = createDescription(range(500).map((block) => [(block + 1) % 500]));
  const setSpy = vi.spyOn(Map.prototype, "set");
  const idom = dominators(Cfg.from(description)).idom(description.blocks[300]);
  const callCount = setSpy.mock.calls.length;
  expect([idom.id, callCount]).toEqual([299, 0]);
});

test("results stay valid after the blocks are renumbered or their array changes", () => {
  const description = createDescription([[2], [2], []]);
  const [entry, unreachable, exit] = description.blocks;
  const cfg = Cfg.from(description);
  const reduced = removeUnreachable(cfg).cfg;
  description.blocks.reverse().forEach((block, index) => (block.id = index));
  expect(dominators(cfg).idom(exit)).toBe(entry);
  expect([entry, unreachable, exit].map((block) => reduced.indexOf(block))).toEqual([0, -1, 1]);
});

test("a block of another graph is unknown, although its index is in range", () => {
  const cfg = Cfg.from(createDescription([[1], []]));
  expect([cfg.indexOf({ id: 1 }), cfg.indexOf(undefined)]).toEqual([-1, -1]);
  expect(() => cfg.successors({ id: 1 })).toThrow(
    new RangeError("block must be a block of this graph, got [Object with id 1]."),
  );
});

test.each([
  [{ getIndex: (block) => block.id + 1 }, new RangeError("getIndex(blocks[0]) must be 0, got 1.")],
  [{ getIndex: () => "0" }, new TypeError('getIndex(blocks[0]) must be 0, got "0".')],
  [{ getIndex: 5 }, new TypeError("getIndex must be a function, got 5.")],
  [
    { blocks: undefined },
    new TypeError("blocks must be an array or another iterable, got undefined."),
  ],
  [
    { entry: { id: 1 } },
    new RangeError(
      "entry must be one of blocks, got [Object with id 1], for which getIndex returned 1.",
    ),
  ],
  [
    { successors: () => [{ id: 7 }] },
    new RangeError(
      "successors([Object with id 0])[0] must be one of blocks, got [Object with id 7], " +
        "for which getIndex returned 7.",
    ),
  ],
])("getIndex is checked (%#)", (overrides, error) => {
  expect(() => Cfg.from({ ...createDescription([[1], []]), ...overrides })).toThrow(error);
});
