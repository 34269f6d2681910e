import { deepStrictEqual, ok } from "node:assert";
import { dominators, loops, postDominators } from "../../../src/index";
import type { Random } from "../generators/arbitraries";
import { getBlocks, deduplicatePairs, sortNumbers } from "../reference-graph";
import {
  computeDominatorOrder,
  computeNaiveDominators,
  computeNaivePostDominators,
  type NaiveDominance,
} from "../oracles/dominance";
import { findInnermostLoop, computeNaiveLoops } from "../oracles/loops";
import { range } from "../generators/random";
import type { CfgFixture } from "../cfg-fixture";
import {
  assertComponents,
  assertOrders,
  assertGraphStructure,
  assertTopologicalOrder,
} from "./structure";

type DominatorTree<Block> = ReturnType<typeof dominators<Block>>;

/** Compares every query of a dominator or post-dominator tree with the definition. */
export function assertDominatorTree<Block>(
  { graph, blocks, getIndex, toIndices, toBlocks }: CfgFixture<Block>,
  tree: DominatorTree<Block>,
  oracle: NaiveDominance,
  random: Random,
): void {
  const allBlocks = getBlocks(graph);
  const parents = allBlocks.map((block) => oracle.idom(block));
  deepStrictEqual(
    blocks.map((block) => ({
      has: tree.has(block),
      idom: getIndex(tree.idom(block)),
      children: sortNumbers(toIndices(tree.children(block))),
      dominated: allBlocks.filter((other) => tree.dominates(block, blocks[other])),
      frontier: toIndices(tree.frontier(block)),
    })),
    allBlocks.map((block) => ({
      has: oracle.inTree.has(block),
      idom: parents[block],
      children: allBlocks.filter((other) => parents[other] === block),
      dominated: allBlocks.filter((other) => oracle.dominates(block, other)),
      frontier: oracle.frontier(block),
    })),
  );

  const order = toIndices(tree.order());
  deepStrictEqual(sortNumbers(order), sortNumbers(oracle.inTree));
  order.forEach((block, blockIndex) => ok(order.indexOf(parents[block]) < blockIndex));

  for (const a of allBlocks) {
    const b = random(allBlocks.length);
    const common = getIndex(tree.commonDominator(blocks[a], blocks[b]));
    deepStrictEqual({ a, b, common }, { a, b, common: oracle.commonDominator(a, b) });
  }
  for (const size of [0, 1, 2, 5, 1]) {
    const definitions = range(size).map(() => random(allBlocks.length));
    const actual = toIndices(tree.iteratedFrontier(toBlocks(definitions)));
    deepStrictEqual(
      { definitions, frontier: actual },
      { definitions, frontier: oracle.iteratedFrontier(definitions) },
    );
  }
}

export function assertDominators<Block>(
  fixture: CfgFixture<Block>,
  random: Random,
  tree = dominators(fixture.cfg),
): void {
  assertDominatorTree(fixture, tree, computeNaiveDominators(fixture.graph), random);
  deepStrictEqual(fixture.toIndices(tree.order()), computeDominatorOrder(fixture.graph));
}

export function assertPostDominators<Block>(
  fixture: CfgFixture<Block>,
  random: Random,
  tree = postDominators(fixture.cfg),
): void {
  assertDominatorTree(fixture, tree, computeNaivePostDominators(fixture.graph), random);
}

export function assertLoops<Block>(fixture: CfgFixture<Block>, forest = loops(fixture.cfg)): void {
  const { graph, blocks, getIndex, toIndices } = fixture;
  const expected = computeNaiveLoops(graph);
  const compareHeaders = (a: { header: number }, b: { header: number }) => a.header - b.header;
  const actual = forest.all.map((loop) => ({
    header: getIndex(loop.header),
    parent: getIndex(loop.parent?.header),
    depth: loop.depth,
    blocks: sortNumbers(toIndices(loop.blocks)),
    entries: sortNumbers(toIndices(loop.entries)),
    latches: sortNumbers(toIndices(loop.latches)),
    exitEdges: deduplicatePairs(loop.exitEdges.map(toIndices)),
  }));
  deepStrictEqual(actual.sort(compareHeaders), expected.toSorted(compareHeaders));

  const toLoopIndices = (list: typeof forest.roots) =>
    sortNumbers(list.map((l) => forest.all.indexOf(l)));
  const findChildren = (parent: unknown) => forest.all.filter((loop) => loop.parent === parent);
  deepStrictEqual(toLoopIndices(forest.roots), toLoopIndices(findChildren(undefined)));
  forest.all.forEach((loop, blockIndex) => {
    deepStrictEqual(toLoopIndices(loop.children), toLoopIndices(findChildren(loop)));
    ok(!loop.parent || forest.all.indexOf(loop.parent) < blockIndex, "parents must come first");
  });

  blocks.forEach((block, blockIndex) => {
    const loop = findInnermostLoop(expected, blockIndex);
    deepStrictEqual(getIndex(forest.loopOf(block)?.header), loop?.header ?? -1);
    deepStrictEqual(forest.depth(block), loop?.depth ?? 0);
  });
  deepStrictEqual(
    forest.isReducible,
    expected.every((loop) => loop.entries.length === 1),
  );
}

export function assertAllAnalyses<Block>(fixture: CfgFixture<Block>, random: Random): void {
  assertGraphStructure(fixture);
  assertOrders(fixture);
  assertComponents(fixture);
  assertTopologicalOrder(fixture);
  assertDominators(fixture, random);
  assertPostDominators(fixture, random);
  assertLoops(fixture);
}
