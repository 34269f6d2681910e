import { expect, test } from "vitest";
import { Cfg, stackDepth, StackError } from "../../src/index";
import type { Random } from "../support/generators/arbitraries";
import {
  getBlocks,
  sortNumbers,
  getTargetLists,
  type ReferenceGraph,
} from "../support/reference-graph";
import { findLiveBlocks, findReachable } from "../support/oracles/search";
import { forRandomFixtures } from "../support/cfg-fixture";

/** Chooses each block's depth first and derives the effects, so the expected result is known. */
function createConsistentEffects(graph: ReferenceGraph, random: Random) {
  const depths = getBlocks(graph).map((block) => (block === graph.entry ? 0 : random(6)));
  const effects = getTargetLists(graph).map((targets, from) => {
    const deltas = targets.map((to) => depths[to] - depths[from]);
    return { peak: Math.max(0, ...deltas) + random(4), trough: 0 - depths[from], deltas };
  });
  return { depths, effects };
}

function captureStackError(run: () => unknown) {
  try {
    run();
  } catch (error) {
    if (error instanceof StackError) return error;
    throw error;
  }
}

test("finds each reachable block's depth and the maximum, with one callback per block", () => {
  forRandomFixtures(200, ({ cfg, graph, blocks, getIndex }, random) => {
    const { depths, effects } = createConsistentEffects(graph, random);
    const visitedBlocks: number[] = [];
    const result = stackDepth(
      cfg,
      (block) => (visitedBlocks.push(getIndex(block)), effects[getIndex(block)]),
    );
    const live = sortNumbers(findLiveBlocks(graph));
    expect(sortNumbers(visitedBlocks)).toEqual(live);
    expect(result.max).toBe(Math.max(...live.map((block) => depths[block] + effects[block].peak)));
    expect(blocks.map((block) => result.at(block))).toEqual(
      depths.map((depth, block) => (live.includes(block) ? depth : undefined)),
    );
  });
});

test("handlerDepths sets a handler's depth whatever the depth of the code that it protects", () => {
  const cfg = Cfg.fromSuccessors([[1], [], []], { handlers: [[2], [2], []] });
  const effects = [
    { peak: 3, deltas: [3], handlerDepths: [1] },
    { peak: 0, deltas: [], handlerDepths: [1] },
    { peak: 4, deltas: [] },
  ];
  const result = stackDepth(cfg, (block) => effects[block]);
  expect([result.at(1), result.at(2), result.max]).toEqual([3, 1, 5]);
});

test("one extra push is an error exactly when two paths give different depths, and names such a block", () => {
  forRandomFixtures(300, ({ cfg, graph, getIndex }, random) => {
    const { effects } = createConsistentEffects(graph, random);
    const targets = getTargetLists(graph);
    const source = random(targets.length);
    if (targets[source].length === 0) return;
    const edgeIndex = random(targets[source].length);
    effects[source].deltas[edgeIndex]++;

    // Search the states 3 * block + (extra pushes so far, counted up to two).
    const states = targets.flatMap((list, from) =>
      [0, 1, 2].map((pushes) =>
        list.map(
          (to, edge) =>
            3 * to + Math.min(2, pushes + Number(from === source && edge === edgeIndex)),
        ),
      ),
    );
    const reached = findReachable(states, [3 * graph.entry]);
    const inconsistentBlocks = getBlocks(graph).filter(
      (block) => [0, 1, 2].filter((pushes) => reached.has(3 * block + pushes)).length > 1,
    );

    const error = captureStackError(() => stackDepth(cfg, (block) => effects[getIndex(block)]));
    expect(error?.kind).toBe(inconsistentBlocks.length > 0 ? "inconsistent" : undefined);
    if (error) expect(inconsistentBlocks).toContain(getIndex(error.block));
  });
});

test("a negative depth names its block, unless the block is unreachable", () => {
  forRandomFixtures(150, ({ cfg, graph, blocks, getIndex }, random) => {
    const { effects } = createConsistentEffects(graph, random);
    const underflowBlock = random(blocks.length);
    effects[underflowBlock].trough--;
    const error = captureStackError(() => stackDepth(cfg, (block) => effects[getIndex(block)]));
    expect(error && [error.kind, getIndex(error.block)]).toEqual(
      findLiveBlocks(graph).has(underflowBlock) ? ["underflow", underflowBlock] : undefined,
    );
  });
});

test("underflow along an edge names the edge's source", () => {
  const cfg = Cfg.from({ entry: "pop", successors: (block) => (block === "pop" ? ["end"] : []) });
  const error = captureStackError(() =>
    stackDepth(cfg, (b) => ({ peak: 0, deltas: b === "pop" ? [-1] : [] })),
  );
  expect(error).toMatchObject({ name: "StackError", kind: "underflow", block: "pop" });
  expect(error?.message).toContain("pop");
});

test("throws for a trough above the peak", () => {
  const effect = { peak: -2, trough: 3, deltas: [] };
  expect(() => stackDepth(Cfg.fromSuccessors([[]]), () => effect)).toThrow(
    "trough of block 0 must be at most its peak, -2, got 3.",
  );
});
