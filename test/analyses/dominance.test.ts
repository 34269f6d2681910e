import { describe, expect, test } from "vitest";
import { Cfg, controlDependence, dominators, postDominators } from "../../src/index";
import {
  assertDominators,
  assertPostDominators,
  assertDominatorTree,
} from "../support/assertions/analyses";
import { findReachable } from "../support/oracles/search";
import { getBlocks, getEdges, getTargetLists, transposeLists } from "../support/reference-graph";
import { findIrreducibleBlocks, computeNaivePostDominators } from "../support/oracles/dominance";
import { range } from "../support/generators/random";
import { forRandomFixtures } from "../support/cfg-fixture";

describe("dominators", () => {
  test("every query equals the definition", () => {
    forRandomFixtures(300, assertDominators);
  });

  test("in a reducible graph, order() points every edge but a back edge forward", () => {
    forRandomFixtures(150, ({ cfg, graph, blocks, toIndices }) => {
      if (findIrreducibleBlocks(graph).length > 0) return;
      const tree = dominators(cfg);
      const order = toIndices(tree.order());
      const retreatingEdges = getEdges(graph).filter(
        (e) => order.indexOf(e.to) <= order.indexOf(e.from),
      );
      const nonBackEdges = retreatingEdges.filter(
        ({ from, to }) => order.includes(from) && !tree.dominates(blocks[to], blocks[from]),
      );
      expect(nonBackEdges).toEqual([]);
    });
  });

  test("the entry is in the frontier of a block that jumps back to it", () => {
    expect(dominators(Cfg.fromSuccessors([[1], [0, 2], []])).frontier(1)).toEqual([0]);
  });

  test("an unreachable predecessor changes neither dominators nor frontiers", () => {
    const tree = dominators(Cfg.fromSuccessors([[1], [2], [], [2]]));
    expect([tree.idom(2), tree.frontier(1), tree.frontier(3)]).toEqual([1, [], []]);
    expect(tree.dominates(3, 3)).toBe(false);
  });

  test("iteratedFrontier accepts any iterable", () => {
    const tree = dominators(Cfg.fromSuccessors([[1], [2, 3], [4], [4], [1, 5], []]));
    expect(tree.iteratedFrontier(new Set([2]))).toEqual([1, 4]);
  });
});

describe("postDominators", () => {
  test("every query equals the definition, with the default exits", () => {
    forRandomFixtures(300, assertPostDominators);
  });

  test("every query equals the definition, with the exits option", () => {
    forRandomFixtures(200, (fixture, random) => {
      const exits = range(random(4)).map(() => random(fixture.blocks.length));
      const tree = postDominators(fixture.cfg, { exits: fixture.toBlocks(exits) });
      assertDominatorTree(fixture, tree, computeNaivePostDominators(fixture.graph, exits), random);
    });
  });

  test("a graph with no exit at all still has post-dominators", () => {
    const cfg = Cfg.fromSuccessors([[1], [2], [3], [1, 2]]);
    const tree = postDominators(cfg);
    expect(cfg.blocks.map((block) => tree.idom(block))).toEqual([1, 2, 3, undefined]);
  });

  test("only the virtual exit post-dominates a branch to two exits", () => {
    const cfg = Cfg.fromSuccessors([[1], [2, 3], [], []]);
    const tree = postDominators(cfg);
    expect([tree.has(1), tree.idom(1)]).toEqual([true, undefined]);
    expect(cfg.blocks.filter((block) => tree.dominates(block, 1))).toEqual([1]);
  });

  test("throws for a Set as the options argument", () => {
    expect(() => postDominators(Cfg.fromSuccessors([[1], []]), new Set([1]))).toThrow(/options/);
  });

  test("a block with handlers but no successors is an exit", () => {
    const tree = postDominators(Cfg.fromSuccessors([[], []], { handlers: [[1], []] }));
    expect(tree.dominates(1, 0)).toBe(false);
  });
});

describe("controlDependence", () => {
  test("a block's controllers are its post-dominance frontier", () => {
    forRandomFixtures(200, ({ cfg, graph, blocks, toIndices, toBlocks }, random) => {
      const exits = random(2) ? range(random(3)).map(() => random(blocks.length)) : undefined;
      const dependence = controlDependence(cfg, exits && { exits: toBlocks(exits) });
      const oracle = computeNaivePostDominators(graph, exits);
      const defaultOracle = computeNaivePostDominators(graph, undefined);
      const reachesExit = findReachable(transposeLists(getTargetLists(graph)), exits ?? []);
      expect(blocks.map((block) => toIndices(dependence.controllersOf(block)))).toEqual(
        getBlocks(graph).map((block) =>
          (reachesExit.has(block) ? oracle : defaultOracle).frontier(block),
        ),
      );
    });
  });

  test("a block that reaches none of the given exits still depends on its branch", () => {
    const dependence = controlDependence(Cfg.fromSuccessors([[1, 2], [], []]), { exits: [2] });
    expect([1, 2].map((block) => dependence.controllersOf(block))).toEqual([[0], []]);
  });

  test("a loop condition controls the body and itself, but not the exit block", () => {
    const cfg = Cfg.fromSuccessors([[1], [2, 3], [1], []]);
    const dependence = controlDependence(cfg);
    expect(cfg.blocks.map((block) => dependence.controllersOf(block))).toEqual([[], [1], [1], []]);
  });
});
