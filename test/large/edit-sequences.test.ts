import { expect, test } from "vitest";
import { Cfg, loops, reachability } from "../../src/index";
import {
  deletionGraphs,
  formerlyIrreducibleLoops,
  nestsAroundSwitch,
} from "../support/generators/edit-sequences";
import { computeDeletionIndices } from "../support/oracles/large-graphs";

const BLOCK_COUNT = 50_000;

test.each(deletionGraphs)(
  "deletions in a $name match the oracle (reversed: $reversed)",
  ({ build }) => {
    const { successors, deletions } = build(BLOCK_COUNT);
    const live = reachability(Cfg.fromSuccessors(successors));
    const indexByBlock = new Int32Array(successors.length).fill(deletions.length);
    deletions.forEach(([from, to], index) => {
      for (const block of live.killEdge(from, to)) indexByBlock[block] = index;
    });
    const expected = computeDeletionIndices(successors, deletions);
    expect(indexByBlock.findIndex((index, block) => index !== expected[block])).toBe(-1);
  },
);

test.each(formerlyIrreducibleLoops)(
  "a $name stays reducible through later deletions (reversed: $reversed)",
  ({ build }) => {
    const { successors, deletions } = build(BLOCK_COUNT);
    const live = reachability(Cfg.fromSuccessors(successors));
    expect(live.isIrreducible(BLOCK_COUNT >> 1)).toBe(true);
    const index = deletions.findIndex(
      ([from, to]) => live.killEdge(from, to).length > 0 || live.isIrreducible(to),
    );
    expect(index).toBe(-1);
  },
);

test.each(nestsAroundSwitch)(
  "every loop of a $name has the switch's exit and its latch's (reversed: $reversed)",
  ({ build }) => {
    const { successors } = build(BLOCK_COUNT);
    const exit = successors.length - 1;
    const depth = (exit - 1) / 3;
    const { all } = loops(Cfg.fromSuccessors(successors));
    const mismatch = all.find(({ header, exitEdges }) => {
      const latch = exit - 1 - header;
      const expected = header === 0 ? [depth, exit] : [depth, exit, latch, latch + 1];
      return exitEdges.toSorted(([a], [b]) => a - b).join() !== expected.join();
    });
    expect([all.length, mismatch?.header]).toEqual([depth, undefined]);
  },
);
