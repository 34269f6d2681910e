import { deepStrictEqual } from "node:assert";
import { test } from "vitest";
import { dominators, loops, postDominators, reachability } from "../../src/index";
import { createRandomGraph, type Random } from "../support/generators/arbitraries";
import {
  assertDominators,
  assertLoops,
  assertPostDominators,
} from "../support/assertions/analyses";
import { DeletionModel } from "../support/assertions/deletion";
import { assertComponents, assertGraphStructure } from "../support/assertions/structure";
import { evictAllSegments, createPathCfg } from "../support/eviction";
import { range, createSeededRandom } from "../support/generators/random";
import { createRandomFixture } from "../support/cfg-fixture";

/** Creates a graph and its results, and returns assertions to run on them at any later time. */
function createDeferredAssertions(random: Random) {
  const fixture = createRandomFixture(createRandomGraph(random, 2 + random(25)), random);
  const { cfg } = fixture;
  const [tree, postTree, forest] = [dominators(cfg), postDominators(cfg), loops(cfg)];
  let model = new DeletionModel(fixture);
  return [
    () => assertGraphStructure(fixture),
    () => assertComponents(fixture),
    () => assertDominators(fixture, random, tree),
    () => assertPostDominators(fixture, random, postTree),
    () => assertLoops(fixture, forest),
    () => model.applyRandomDeletion(random),
    () => model.applyRandomDeletion(random),
    () => model.applyRandomDeletion(random),
    () => model.assertState(),
    () => (model = new DeletionModel(fixture, model)),
  ];
}

test("interleaved objects match the oracles while other graphs are allocated and evicted", () => {
  const random = createSeededRandom(1);
  const assertions = range(25).flatMap(() => createDeferredAssertions(random));
  for (let step = 1; step <= 1500; step++) {
    assertions[random(assertions.length)]();
    if (random(40) === 0) assertions.push(...createDeferredAssertions(random));
    if (random(25) === 0) evictAllSegments();
    if (random(2) === 0) createPathCfg(1 + random(3000));
    if (random(300) === 0) dominators(createPathCfg(100_000));
  }
  for (const assertResult of assertions) assertResult();
});

test("objects of every size keep their deletions when they are evicted and reloaded", () => {
  const paths = range(17).map((power) => {
    const blockCount = 10 + Math.round(2.05 ** power);
    const cfg = createPathCfg(blockCount, 2);
    return { last: blockCount - 1, cfg, tree: dominators(cfg), live: reachability(cfg) };
  });
  for (const iteration of range(3)) {
    for (const { last, live } of paths)
      deepStrictEqual(live.killEdge(last - iteration - 1, last - iteration), []);
    evictAllSegments();
    for (const { last, cfg, tree, live } of paths) {
      const block = last - iteration;
      deepStrictEqual(live.clone().killEdge(block - 1, block), [block]);
      deepStrictEqual([live.isReachable(block), live.killEdge(block - 1, block)], [true, [block]]);
      deepStrictEqual([tree.idom(block), tree.frontier(block)], [block - 1, []]);
      deepStrictEqual(cfg.predecessors(block), [block - 1, block - 1]);
    }
  }
});
