import { afterEach, describe, expect, test } from "vitest";
import {
  analyzeBatch,
  Cfg,
  CfgBatch,
  dominators,
  loops,
  postDominators,
  reachability,
} from "../../src/index";
import { range } from "../support/generators/random";

const existingState = reachability(Cfg.fromSuccessors([[1, 2], [2], [1]]));

afterEach(() => {
  const live = existingState.clone();
  expect([live.killEdge(0, 1), live.killEdge(2, 1)]).toEqual([[], [1]]);
});

test("a graph of 10 million blocks and 50 million edges works", () => {
  // Groups of ten blocks. Each block has five edges, to its own group or the head of the next, and
  // a group is entered at two blocks from its head: a million irreducible loops in sequence.
  const blockCount = 10_000_000;
  const offsets = new Int32Array(blockCount + 1);
  const targets = new Int32Array(5 * blockCount);
  for (let block = 0, edge = 0; block < blockCount; block++) {
    const head = block - (block % 10);
    for (let step = 0; step < 5; step++) targets[edge++] = head + 1 + ((block - head + step) % 9);
    if (block % 10 === 9 && block + 1 < blockCount) targets[edge - 1] = block + 1;
    offsets[block + 1] = edge;
  }
  const cfg = Cfg.fromCsr(offsets, targets);
  expect([cfg.blockCount, cfg.edgeCount]).toEqual([blockCount, 5 * blockCount]);

  const tree = dominators(cfg);
  const lastHead = blockCount - 10;
  expect([tree.idom(blockCount - 1), tree.idom(lastHead)]).toEqual([lastHead, lastHead - 1]);
  expect(postDominators(cfg).idom(9)).toBe(10);
  expect(loops(cfg).depth(lastHead)).toBe(0);

  const live = reachability(cfg);
  expect(live.isIrreducible(blockCount - 1)).toBe(true);
  expect(live.killEdge(lastHead, lastHead + 1)).toEqual([]);
  expect(live.killEdge(blockCount / 2 - 1, blockCount / 2).length).toBe(blockCount / 2);
  expect([live.isReachable(blockCount / 2 - 1), live.isReachable(blockCount - 1)]).toEqual([
    true,
    false,
  ]);
  expect(tree.dominates(10, blockCount - 1)).toBe(true);
});

test("a batch of 13 million blocks, more than one graph may have, is analysed", () => {
  const sizes = range(13_000).map((graph) => 990 + (graph % 23));
  const paths = new Map(
    [...new Set(sizes)].map((size) => [
      size,
      range(size).map((b) => (b + 1 < size ? [b + 1] : [])),
    ]),
  );
  const batch = CfgBatch.from(sizes.map((size) => paths.get(size)!));
  const { idom } = analyzeBatch(batch, ["idom"]);
  const { blockOffsets } = batch;
  const hasMismatch = (_: number, graph: number) =>
    idom
      .subarray(blockOffsets[graph], blockOffsets[graph + 1])
      .some((parent, b) => parent !== b - 1);
  expect(idom.length).toBe(sizes.reduce((sum, size) => sum + size));
  expect(sizes.findIndex(hasMismatch)).toBe(-1);
});

describe("a RangeError states the limit for", () => {
  const BLOCK_LIMIT = /12,?000,?000|12 million/;
  const EDGE_LIMIT = /60,?000,?000|60 million/;
  const createInfiniteIterable = <Item>(item: Item): Iterable<Item> => {
    const step = { value: item, done: false };
    return { [Symbol.iterator]: () => ({ next: () => step }) };
  };

  test.each<[string, () => unknown, RegExp]>([
    ["too many blocks by count", () => Cfg.fromEdges(12_000_001, []), BLOCK_LIMIT],
    [
      "too many successor lists",
      () => Cfg.fromSuccessors(new Array(12_000_001).fill([])),
      BLOCK_LIMIT,
    ],
    [
      "too many offsets",
      () => Cfg.fromCsr(new Int32Array(12_000_002), new Int32Array()),
      BLOCK_LIMIT,
    ],
    [
      "too many targets",
      () => Cfg.fromCsr(Int32Array.of(0, 60_000_001), new Int32Array(60_000_001)),
      EDGE_LIMIT,
    ],
    [
      "one long list shared by every block",
      () => Cfg.fromSuccessors(new Array(70_000).fill(range(70_000))),
      EDGE_LIMIT,
    ],
    [
      "an infinite edge iterable",
      () => Cfg.fromEdges(1, createInfiniteIterable<[number, number]>([0, 0])),
      EDGE_LIMIT,
    ],
    [
      "a callback that discovers infinitely many blocks",
      () => Cfg.from({ entry: 0, successors: (block) => [block + 1] }),
      BLOCK_LIMIT,
    ],
  ])("%s", (_, build, limit) => {
    expect(build).toThrow(
      expect.objectContaining({ name: "RangeError", message: expect.stringMatching(limit) }),
    );
  });
});
