import { deepStrictEqual } from "node:assert";
import { describe, expect, test } from "vitest";
import {
  Cfg,
  coldBlocks,
  mergeBlocks,
  removeEmptyBlocks,
  removeUnreachable,
  simplifyBranches,
} from "../../src/index";
import { assertAllAnalyses } from "../support/assertions/analyses";
import { DeletionModel } from "../support/assertions/deletion";
import * as rewrites from "../support/assertions/rewrites";
import { enumerateProduct, sortNumbers, enumerateSubsets } from "../support/reference-graph";
import {
  findLiveBlocks,
  findReachable,
  computeReachableMask,
  toMask,
} from "../support/oracles/search";
import { range } from "../support/generators/random";
import { forRandomFixtures } from "../support/cfg-fixture";

function assertAllFolds(blockCount: number, lists: number[][]) {
  for (const successors of enumerateProduct(range(blockCount).map(() => lists))) {
    const cfg = Cfg.fromSuccessors(successors);
    const choices = successors.map((list) =>
      list.length > 1 ? [undefined, ...list] : [undefined],
    );
    for (const taken of enumerateProduct(choices)) {
      const after = taken.map((to, from) =>
        to === undefined ? toMask(successors[from]) : 1 << to,
      );
      const kept = toMask(simplifyBranches(cfg, (block) => taken[block]).cfg.blocks);
      if (kept !== computeReachableMask(after))
        deepStrictEqual({ successors, taken, kept }, { kept: computeReachableMask(after) });
    }
  }
}

describe("simplifyBranches", () => {
  test("visits live blocks in dominator order and removes exactly the unreachable ones", () => {
    forRandomFixtures(250, rewrites.assertSimplifyBranches);
  });

  test.each([1, 2, 3])(
    "equals a full search on every graph of %i blocks, for every fold",
    (blockCount) => {
      assertAllFolds(blockCount, enumerateSubsets(blockCount));
    },
  );

  test("equals a full search on every graph of 4 blocks and two-way branches, for every fold", () => {
    assertAllFolds(
      4,
      enumerateSubsets(4).filter((list) => list.length <= 2),
    );
  });

  test("throws for a target that is not a block, and names the source block", () => {
    const cfg = Cfg.fromSuccessors([[1, 2], [3], [3], []]);
    const selectTarget = (block) => (block === 2 ? 9 : undefined);
    expect(() => simplifyBranches(cfg, selectTarget)).toThrow(/block 2.*9/);
  });

  test("lets one fold enable the next", () => {
    // Block 3 branches on a phi, which is constant once block 2 is unreachable.
    const cfg = Cfg.fromSuccessors([[1, 2], [3], [3], [4, 5], [], []]);
    const result = simplifyBranches(cfg, (block, live) => {
      if (block === 0) return 1;
      return block === 3 && !live.isEdgeLive(2, 3) ? 4 : undefined;
    });
    expect(result.cfg.blocks).toEqual([0, 1, 3, 4]);
    expect(result.removedEdges).toEqual([[2, 3]]);
  });

  test("gives the callback no method that deletes an edge", () => {
    expect.assertions(1);
    simplifyBranches(Cfg.fromSuccessors([[]]), (_, live) => {
      expect(["killEdge", "foldBranch"].filter((name) => name in live)).toEqual([]);
      return undefined;
    });
  });
});

describe("removeUnreachable", () => {
  test("keeps exactly the reachable blocks, with all of their edges", () => {
    forRandomFixtures(200, rewrites.assertRemoveUnreachable);
  });

  test("retains at most 64 KiB for a small result of a large graph", () => {
    const { cfg } = removeUnreachable(Cfg.fromEdges(100_000, []));
    expect(cfg.blocks).toEqual([0]);
    expect(cfg.graph.segment.length * 4).toBeLessThanOrEqual(64 * 1024);
  });

  test("keeps a handler only while it protects live code", () => {
    const cfg = Cfg.fromSuccessors([[], [], [], []], { handlers: [[2], [2, 3], [], []] });
    expect(removeUnreachable(cfg)).toMatchObject({ removedBlocks: [1, 3], removedEdges: [[1, 2]] });
  });
});

describe("removeEmptyBlocks", () => {
  test("moves every edge to the first non-empty block", () => {
    forRandomFixtures(400, rewrites.assertRemoveEmptyBlocks);
  });

  test("names the last empty block of a chain as the phi operand to copy", () => {
    const cfg = Cfg.fromSuccessors([[4, 1], [2], [3], [], []]);
    expect(removeEmptyBlocks(cfg, (block) => block === 1 || block === 2).movedEdges).toEqual([
      { from: 0, kind: "successor", index: 1, to: 3, via: 2 },
    ]);
  });
});

describe("mergeBlocks", () => {
  test("merges across every straight-line edge that is allowed, and no other", () => {
    forRandomFixtures(400, rewrites.assertMergeBlocks);
  });

  test("stops where the handlers change, even in order alone", () => {
    const handlers = [[4, 5], [4, 5], [5, 4], [5, 4], [], []];
    const cfg = Cfg.fromSuccessors([[1], [2], [3], [], [], []], { handlers });
    expect(mergeBlocks(cfg).chains).toEqual([
      [0, 1],
      [2, 3],
    ]);
  });

  test("turns a cycle into a self loop at the entry", () => {
    const { cfg, chains } = mergeBlocks(Cfg.fromSuccessors([[1], [2], [0]], { entry: 1 }));
    expect([chains, cfg.successors(1)]).toEqual([[[1, 2, 0]], [1]]);
  });

  test("calls canMerge with adjacent blocks of the original graph", () => {
    const cfg = Cfg.fromSuccessors([[1], [2], [3], []]);
    const { chains } = mergeBlocks(cfg, (from, to) => !(from === 1 && to === 2));
    expect(chains).toEqual([
      [0, 1],
      [2, 3],
    ]);
  });
});

test("cold blocks are reachable, but not by successors alone", () => {
  forRandomFixtures(300, ({ cfg, graph, toIndices }) => {
    const reachableWithoutHandlers = findReachable(graph.successors, [graph.entry]);
    deepStrictEqual(
      toIndices(coldBlocks(cfg)),
      sortNumbers(findLiveBlocks(graph)).filter((block) => !reachableWithoutHandlers.has(block)),
    );
  });
});

test("a rewritten graph can be rewritten, edited and analysed like any other", () => {
  const steps = Object.values(rewrites);
  forRandomFixtures(120, (first, random) => {
    let fixture = first;
    for (let step = 0; step < 4; step++) fixture = steps[random(steps.length)](fixture, random);
    assertAllAnalyses(fixture, random);
    const model = new DeletionModel(fixture);
    model.applyRandomDeletion(random);
    assertAllAnalyses(model.assertState(), random);
  });
});
