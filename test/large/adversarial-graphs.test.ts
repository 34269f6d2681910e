import { expect, test } from "vitest";
import * as blockflow from "../../src/index";
import { adversarialGraphs, type Edge } from "../support/generators/adversarial-graphs";
import { range } from "../support/generators/random";
import {
  buildDfsTree,
  computeDeletionIndices,
  computeIdoms,
  computeSccs,
} from "../support/oracles/large-graphs";
import { findReachable, isCyclic } from "../support/oracles/search";
import { transposeLists } from "../support/reference-graph";

const BLOCK_COUNT = 100_000;

type Blocks = ArrayLike<number>;

/** Reports the first difference only: a diff of 100,000 items takes minutes. */
function assertSameList(name: string, actual: Blocks, expected: Blocks) {
  let index = 0;
  while (index < expected.length && actual[index] === expected[index]) index++;
  expect([actual.length, actual[index]], `${name}: [length, item ${index}]`).toEqual([
    expected.length,
    expected[index],
  ]);
}

function assertSameSet(name: string, actual: Blocks, expected: Blocks) {
  assertSameList(name, new Int32Array(actual).sort(), new Int32Array(expected).sort());
}

function createFixture(successors: number[][]) {
  const predecessors = transposeLists(successors);
  return {
    cfg: blockflow.Cfg.fromSuccessors(successors),
    blocks: range(successors.length),
    successors,
    predecessors,
    dfsTree: buildDfsTree(successors),
    components: computeSccs(successors, predecessors),
  };
}

type Fixture = ReturnType<typeof createFixture>;

function assertDominators({ cfg, blocks, successors, predecessors, dfsTree }: Fixture) {
  const tree = blockflow.dominators(cfg);
  const idoms = computeIdoms(successors, predecessors);
  assertSameList(
    "idom",
    blocks.map((block) => tree.idom(block) ?? -1),
    idoms,
  );

  const reversePostorder = dfsTree.postorder.toReversed();
  assertSameList("reversePostorder", blockflow.reversePostorder(cfg), reversePostorder);
  const children = blocks.map((): number[] => []);
  for (const block of reversePostorder.slice(1)) children[idoms[block]].push(block);
  const { preorder, isDescendant } = buildDfsTree(children);
  assertSameList("order", tree.order(), preorder);

  // A block is in some frontier exactly when it has a predecessor other than its idom.
  const joins = blocks.filter((block) => predecessors[block].some((from) => from !== idoms[block]));
  assertSameList("iteratedFrontier", tree.iteratedFrontier(blocks), joins);

  const lastBlock = blocks.length - 1;
  for (const block of [1, blocks.length >> 1, lastBlock]) {
    const frontier = joins.filter(
      (join) =>
        predecessors[join].some((from) => isDescendant(from, block)) &&
        (join === block || !isDescendant(join, block)),
    );
    assertSameList(`frontier(${block})`, tree.frontier(block), frontier);
    let commonDominator = block;
    while (!isDescendant(lastBlock, commonDominator)) commonDominator = idoms[commonDominator];
    expect(tree.commonDominator(block, lastBlock)).toBe(commonDominator);
  }
}

function assertPostDominators({
  cfg,
  blocks,
  successors,
  predecessors,
  dfsTree,
  components,
}: Fixture) {
  // The virtual exit follows the first block to finish in each component with no outgoing edge.
  const componentByBlock = new Int32Array(blocks.length);
  components.forEach((members, index) =>
    members.forEach((block) => (componentByBlock[block] = index)),
  );
  const needsExit = components.map((members, index) =>
    members.every((block) => successors[block].every((to) => componentByBlock[to] === index)),
  );
  const virtualExit = blocks.length;
  const [exits, targets] = [[] as number[], [...successors, []]];
  for (const block of dfsTree.postorder) {
    if (!needsExit[componentByBlock[block]]) continue;
    needsExit[componentByBlock[block]] = false;
    exits.push(block);
    targets[block] = [...successors[block], virtualExit];
  }

  const tree = blockflow.postDominators(cfg);
  const ipdoms = computeIdoms([...predecessors, exits], targets, virtualExit).subarray(0, -1);
  assertSameList(
    "ipdom",
    blocks.map((block) => tree.idom(block) ?? virtualExit),
    ipdoms,
  );
}

function assertLoops({ cfg, blocks, successors, predecessors, dfsTree, components }: Fixture) {
  const sccs = blockflow.stronglyConnectedComponents(cfg);
  expect(sccs.count).toBe(components.length);
  const splitComponents = components.filter((members) =>
    members.some((block) => sccs.componentOf(block) !== sccs.componentOf(members[0])),
  );
  expect(splitComponents.length).toBe(0);

  // The headers are the targets of back edges, and the outermost loops are the cyclic components.
  const forest = blockflow.loops(cfg);
  const headers = blocks.filter((block) =>
    predecessors[block].some((from) => dfsTree.isDescendant(from, block)),
  );
  assertSameSet(
    "headers",
    forest.all.map(({ header }) => header),
    headers,
  );
  const cyclicBlocks = components.filter((members) => isCyclic(successors, members)).flat();
  assertSameSet(
    "blocks in loops",
    forest.roots.flatMap((loop) => loop.blocks),
    cyclicBlocks,
  );

  if (headers.length === 0) return;
  const header = headers[headers.length >> 1];
  const body = findReachable(predecessors, [header], (block) =>
    dfsTree.isDescendant(block, header),
  );
  const loop = forest.loopOf(header)!;
  assertSameSet(`blocks of loop ${header}`, loop.blocks, [...body]);
  const containedBlocks = blocks.filter((block) => loop.contains(block));
  assertSameSet(`contains of loop ${header}`, containedBlocks, [...body]);
}

function assertRewrites({ cfg, blocks, successors, predecessors }: Fixture) {
  // A cycle of empty blocks keeps its lowest block.
  const isEmpty = (block: number) => successors[block].length === 1;
  const jumps = blocks.map((block) => (isEmpty(block) ? successors[block] : []));
  const emptyCycles = computeSccs(jumps, transposeLists(jumps)).filter((members) =>
    isCyclic(jumps, members),
  );
  const keptBlocks = new Set(
    emptyCycles.map((members) => members.reduce((a, b) => Math.min(a, b))),
  );
  assertSameSet(
    "removeEmptyBlocks",
    blockflow.removeEmptyBlocks(cfg, isEmpty, { allowParallelEdges: true }).removedBlocks,
    blocks.filter((block) => isEmpty(block) && !keptBlocks.has(block)),
  );

  const nextInChain = new Int32Array(blocks.length).fill(-1);
  for (const chain of blockflow.mergeBlocks(cfg).chains) {
    chain.forEach((block, index) => (nextInChain[block] = chain[index + 1] ?? -1));
  }
  const mergeTargets = jumps.map(([to]) => (to > 0 && predecessors[to].length === 1 ? to : -1));
  assertSameList("mergeBlocks", nextInChain, mergeTargets);

  assertSameSet(
    "simplifyBranches",
    blockflow.simplifyBranches(cfg, (block) => successors[block][0]).cfg.blocks,
    buildDfsTree(successors.map((list) => list.slice(0, 1))).preorder,
  );
}

function assertInsertions({ cfg, blocks, successors, predecessors, dfsTree }: Fixture) {
  const createBlockFactory = () => {
    let nextBlock = blocks.length;
    return () => nextBlock++;
  };
  const isJoin = (block: number) => predecessors[block].length + Number(block === 0) > 1;
  const split = blockflow.splitCriticalEdges(cfg, createBlockFactory());
  assertSameSet(
    "splitCriticalEdges",
    split.insertedBlocks.map((block) => split.cfg.successors(block)[0]),
    successors.flatMap((targets) => (targets.length > 1 ? targets.filter(isJoin) : [])),
  );

  // A header that dominates the sources of its back edges is the only entry of its loop.
  const tree = blockflow.dominators(cfg);
  const needsPreheader = (block: number) => {
    const latches = predecessors[block].filter((from) => dfsTree.isDescendant(from, block));
    if (latches.length === 0 || !latches.every((from) => tree.dominates(block, from))) return false;
    const outside = predecessors[block].filter((from) => !dfsTree.isDescendant(from, block));
    return outside.length !== 1 || successors[outside[0]].length > 1;
  };
  const result = blockflow.insertPreheaders(cfg, createBlockFactory());
  assertSameSet(
    "insertPreheaders",
    result.insertedBlocks.map((block) => result.cfg.successors(block)[0]),
    blocks.filter(needsPreheader),
  );
}

function assertPaths({ cfg, blocks, successors, predecessors }: Fixture) {
  const middleBlock = blocks.length >> 1;
  const entries = [middleBlock, 1];
  const expected = [...findReachable(successors, entries)];
  assertSameList("findReachable", blockflow.findReachable(cfg, entries), expected);
  assertSameList("breadthFirst with entries", blockflow.breadthFirst(cfg, { entries }), expected);
  assertSameList(
    "findReachable backward",
    blockflow.findReachable(cfg, [middleBlock], { direction: "backward" }),
    [...findReachable(predecessors, [middleBlock])],
  );

  // In breadth-first order, the first edge into a block ends a shortest path to it.
  const findPath = (from: number, to: number) => {
    const parentByBlock = new Int32Array(blocks.length).fill(-1);
    for (const block of findReachable(successors, [from])) {
      for (const next of successors[block])
        if (parentByBlock[next] < 0) parentByBlock[next] = block;
    }
    if (parentByBlock[to] < 0) return [];
    const path = [to];
    do path.push(parentByBlock[path.at(-1)!]);
    while (path.at(-1) !== from);
    return path.reverse();
  };
  const path = blockflow.findShortestPath(cfg, 0, middleBlock)!;
  assertSameList("findShortestPath", path, findPath(0, middleBlock));

  const sccs = blockflow.stronglyConnectedComponents(cfg);
  const cycle = sccs.findCycle(middleBlock) ?? [];
  assertSameList("findCycle", cycle, findPath(middleBlock, middleBlock).slice(0, -1));
  const component = sccs.componentOf(0);
  const targets = sccs.members(component).flatMap((block) => successors[block]);
  const targetComponents = new Set(targets.map((block) => sccs.componentOf(block)));
  targetComponents.delete(component);
  assertSameSet("getSuccessors", sccs.getSuccessors(component), [...targetComponents]);
}

function assertDeletions({ cfg, blocks, successors }: Fixture, deletions: Edge[]) {
  const live = blockflow.reachability(cfg);
  const indexByBlock = new Int32Array(blocks.length).fill(deletions.length);
  deletions.forEach(([from, to], index) => {
    for (const block of live.killEdge(from, to)) indexByBlock[block] = index;
  });
  assertSameList("killEdge", indexByBlock, computeDeletionIndices(successors, deletions));
}

test.each(adversarialGraphs)(
  "a $name of 100,000 blocks matches the oracles (reversed: $reversed)",
  ({ build }) => {
    const { successors, deletions } = build(BLOCK_COUNT);
    const fixture = createFixture(successors);
    assertDominators(fixture);
    assertPostDominators(fixture);
    assertLoops(fixture);
    assertRewrites(fixture);
    assertDeletions(fixture, deletions);
  },
);

test.each(adversarialGraphs)(
  "paths and insertions on a $name of 40,000 blocks match the oracles (reversed: $reversed)",
  ({ build }) => {
    const fixture = createFixture(build(40_000).successors);
    assertInsertions(fixture);
    assertPaths(fixture);
  },
);
