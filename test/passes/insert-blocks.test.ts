import { describe, expect, test } from "vitest";
import { Cfg, insertPreheaders, loops, splitCriticalEdges } from "../../src/index";
import { forRandomFixtures } from "../support/cfg-fixture";

const listEdges = (cfg) =>
  cfg.blocks.flatMap((from) =>
    ["successor", "handler"].flatMap((kind) =>
      cfg[`${kind}s`](from).map((to, index) => ({ from, kind, index, to })),
    ),
  );
const countEdges = (cfg, block) => cfg.successors(block).length + cfg.handlers(block).length;

/** The result must be `cfg` with exactly `movedEdges` led through the inserted blocks. */
function assertInsertion(cfg, { cfg: newCfg, insertedBlocks, movedEdges }) {
  expect(newCfg.blocks).toEqual([...cfg.blocks, ...insertedBlocks]);
  const oldEdges = listEdges(newCfg).filter(({ from }) => !insertedBlocks.includes(from));
  expect(oldEdges.filter(({ to }) => insertedBlocks.includes(to))).toEqual(movedEdges);
  const skipInserted = (block) =>
    insertedBlocks.includes(block) ? newCfg.successors(block)[0] : block;
  expect(oldEdges.map((edge) => ({ ...edge, to: skipInserted(edge.to) }))).toEqual(listEdges(cfg));
  expect(skipInserted(newCfg.entry)).toBe(cfg.entry);
  expect(insertedBlocks.filter((block) => countEdges(newCfg, block) !== 1)).toEqual([]);
}

describe("splitCriticalEdges", () => {
  test("gives each critical edge, and no other, a block of its own", () => {
    forRandomFixtures(300, ({ cfg }) => {
      const criticalEdges = listEdges(cfg).filter(
        ({ from, kind, to }) =>
          kind === "successor" &&
          countEdges(cfg, from) > 1 &&
          cfg.predecessors(to).length + Number(to === cfg.entry) > 1,
      );
      const result = splitCriticalEdges(cfg, (from, to) => ({ from, to }));
      assertInsertion(cfg, result);
      expect(result.movedEdges).toEqual(
        criticalEdges.map((edge) => ({ ...edge, to: { from: edge.from, to: edge.to } })),
      );
      expect(result.insertedBlocks).toEqual(result.movedEdges.map(({ to }) => to));
      expect(splitCriticalEdges(result.cfg, () => ({})).insertedBlocks).toEqual([]);
    });
  });

  test.each([3, 100])("takes the new block %i in a graph of numbers", (newBlock) => {
    const { cfg } = splitCriticalEdges(Cfg.fromSuccessors([[1, 2], [2], []]), () => newBlock);
    expect([cfg.successors(0), cfg.predecessors(2)]).toEqual([
      [1, newBlock],
      [1, newBlock],
    ]);
  });

  test.each([
    [1, RangeError, "a block that is not in the graph yet, got 1."],
    ["twice", RangeError, 'a block that is not in the graph yet, got "twice".'],
    [undefined, TypeError, "a block, got undefined."],
  ])("throws if createBlock returns %o", (block, ErrorClass, expected) => {
    expect(() => splitCriticalEdges(Cfg.fromSuccessors([[1, 1], []]), () => block)).toThrow(
      new ErrorClass(`The result of createBlock must be ${expected}`),
    );
  });
});

describe("insertPreheaders", () => {
  function hasPreheader(cfg, { header, blocks }) {
    const outside = cfg.predecessors(header).filter((block) => !blocks.includes(block));
    return (
      header !== cfg.entry &&
      outside.length === 1 &&
      countEdges(cfg, outside[0]) === 1 &&
      cfg.handlers(outside[0]).length === 0
    );
  }
  const findLoopsWithoutPreheader = (cfg) =>
    loops(cfg).all.filter((loop) => loop.entries.length === 1 && !hasPreheader(cfg, loop));

  test("gives a preheader to each single-entry loop that lacks one, and to no other", () => {
    let irreducibleCount = 0;
    forRandomFixtures(600, ({ cfg }) => {
      const result = insertPreheaders(cfg, (header) => ({ header }));
      assertInsertion(cfg, result);
      expect(result.insertedBlocks).toEqual(
        findLoopsWithoutPreheader(cfg).map(({ header }) => ({ header })),
      );
      expect(findLoopsWithoutPreheader(result.cfg)).toEqual([]);
      const listHeaders = (graph) => loops(graph).all.map(({ header, depth }) => [header, depth]);
      expect(listHeaders(result.cfg)).toEqual(listHeaders(cfg));
      expect(insertPreheaders(result.cfg, () => ({})).insertedBlocks).toEqual([]);
      if (!loops(cfg).isReducible && result.insertedBlocks.length > 0) irreducibleCount++;
    });
    expect(irreducibleCount).toBeGreaterThan(20);
  });

  test("makes the preheader of the entry the new entry", () => {
    const { cfg, movedEdges } = insertPreheaders(Cfg.fromSuccessors([[0, 1], []]), () => 2);
    expect([cfg.entry, cfg.successors(2), movedEdges]).toEqual([2, [0], []]);
  });
});
