// Each assertion runs one rewrite with random choices, compares its result with the definition,
// asserts that a second run changes nothing, and returns the new graph for the next rewrite.
import { deepStrictEqual, ok } from "node:assert";
import {
  mergeBlocks,
  removeEmptyBlocks,
  removeUnreachable,
  simplifyBranches,
} from "../../../src/index";
import type { Random } from "../generators/arbitraries";
import {
  getBlocks,
  getListsByKind,
  createReferenceGraph,
  sortNumbers,
  sortPairs,
  getTargetLists,
  transposeLists,
} from "../reference-graph";
import type { ReferenceGraph, EdgeKind } from "../reference-graph";
import { foldToTarget, computeExpectedRemovals, computeRemovedEdges } from "../oracles/deletion";
import { computeDominatorOrder } from "../oracles/dominance";
import { findDeadBlocks, findLiveBlocks, findReachable } from "../oracles/search";
import { CfgFixture } from "../cfg-fixture";
import { assertIrreducibleBlocks, assertReachability, DeletionRecorder } from "./deletion";
import { assertDerivedGraph, assertGraphStructure } from "./structure";

export type RewriteAssertion = (fixture: CfgFixture, random: Random) => CfgFixture;

function assertRemoval(
  fixture: CfgFixture,
  result: ReturnType<typeof removeUnreachable<unknown>>,
  after: ReferenceGraph,
): CfgFixture {
  deepStrictEqual(sortNumbers(fixture.toIndices(result.removedBlocks)), findDeadBlocks(after));
  deepStrictEqual(
    sortPairs(result.removedEdges.map(fixture.toIndices)),
    computeRemovedEdges(fixture.graph, after),
  );
  return assertDerivedGraph(fixture, result.cfg, after);
}

export const assertRemoveUnreachable: RewriteAssertion = (fixture) => {
  const next = assertRemoval(fixture, removeUnreachable(fixture.cfg), fixture.graph);
  return assertRemoval(next, removeUnreachable(next.cfg), next.graph);
};

export const assertSimplifyBranches: RewriteAssertion = (fixture, random) => {
  const { cfg, graph, blocks, getIndex } = fixture;
  const taken = graph.successors.map((list): number | undefined =>
    random(3) === 0 ? list[random(list.length)] : undefined,
  );

  const visits: {
    block: number;
    before: ReferenceGraph;
    events: ReturnType<typeof computeExpectedRemovals>;
  }[] = [];
  let after = graph;
  for (const block of computeDominatorOrder(graph)) {
    if (!findLiveBlocks(after).has(block)) continue;
    const before = after;
    if (taken[block] !== undefined) after = foldToTarget(before, block, taken[block]);
    visits.push({ block, before, events: computeExpectedRemovals(before, after) });
  }

  const recorder = new DeletionRecorder(fixture);
  const selectTarget = (block: unknown) => blocks[taken[getIndex(block)] ?? -1];
  let visitCount = 0;
  const assertEvents = () =>
    deepStrictEqual(
      recorder.takeEvents(),
      visits[visitCount - 1]?.events ?? { blocks: [], edges: [] },
    );
  const result = simplifyBranches(
    cfg,
    (block, live) => {
      assertEvents();
      const visit = visits[visitCount++];
      deepStrictEqual(getIndex(block), visit?.block);
      if (random(6) === 0) assertReachability(fixture, live, visit.before);
      if (random(20) === 0) assertIrreducibleBlocks(fixture, live, visit.before);
      return selectTarget(block);
    },
    recorder.callbacks,
  );
  assertEvents();
  deepStrictEqual(visitCount, visits.length);

  const next = assertRemoval(fixture, result, after);
  return assertRemoval(next, simplifyBranches(next.cfg, selectTarget), next.graph);
};

export const assertRemoveEmptyBlocks: RewriteAssertion = (fixture, random) => {
  const { cfg, graph, blocks, getIndex, toIndices } = fixture;
  const percent = [30, 70, 100][random(3)];
  const empty = graph.successors.map((list) => list.length < 2 && random(100) < percent);
  const isEmpty = (block: unknown) => empty[getIndex(block)];

  const jumps = graph.successors.map((list, block) => (empty[block] ? list : []));
  const isKept = (block: number) => {
    const reachable = findReachable(jumps, jumps[block]);
    return reachable.size === 0 || (reachable.has(block) && block === Math.min(...reachable));
  };
  const resolveJumps = (block: number, via = -1): { to: number; via: number } =>
    isKept(block) ? { to: block, via } : resolveJumps(jumps[block][0], block);
  const forward = getBlocks(graph).map((block) => resolveJumps(block).to);
  const kept = getBlocks(graph).filter(isKept);
  const moved = kept.flatMap((from) =>
    (["successor", "handler"] as EdgeKind[]).flatMap((kind) => {
      const list = getListsByKind(graph, kind)[from];
      const edges = list.map((to, position) => ({
        from,
        kind,
        index: position,
        ...resolveJumps(to),
      }));
      return edges.filter(({ via }) => via !== -1);
    }),
  );

  const result = removeEmptyBlocks(cfg, isEmpty, { allowParallelEdges: true });
  deepStrictEqual(toIndices(blocks.map((block) => result.forward(block))), forward);
  deepStrictEqual(
    sortNumbers(toIndices(result.removedBlocks)),
    getBlocks(graph).filter((block) => !isKept(block)),
  );
  deepStrictEqual(
    result.movedEdges.map((e) => ({
      ...e,
      from: getIndex(e.from),
      to: getIndex(e.to),
      via: getIndex(e.via),
    })),
    moved,
  );
  const redirectLists = (lists: number[][]) => lists.map((list) => list.map((to) => forward[to]));
  const after = createReferenceGraph(
    redirectLists(graph.successors),
    redirectLists(graph.handlers),
    forward[graph.entry],
  );
  const next = assertDerivedGraph(fixture, result.cfg, after, kept);

  const secondResult = removeEmptyBlocks(next.cfg, isEmpty);
  deepStrictEqual([secondResult.removedBlocks, secondResult.movedEdges], [[], []]);
  assertGraphStructure(new CfgFixture(secondResult.cfg, next.graph, next.blocks));
  return next;
};

export const assertMergeBlocks: RewriteAssertion = (fixture, random) => {
  const { cfg, graph, getIndex, toIndices } = fixture;
  const hasPredicate = random(2) === 0;
  const allowed = getBlocks(graph).map(() => !hasPredicate || random(4) > 0);
  const canMerge = hasPredicate ? (_: unknown, to: unknown) => allowed[getIndex(to)] : undefined;

  const predecessors = transposeLists(getTargetLists(graph));
  const isMergeable = (from: number, to: number) =>
    graph.successors[from].join() === `${to}` &&
    predecessors[to].length === 1 &&
    to !== graph.entry &&
    graph.handlers[from].join() === graph.handlers[to].join() &&
    allowed[to];

  const result = mergeBlocks(cfg, canMerge);
  const chains = result.chains.map(toIndices);
  deepStrictEqual(new Set(chains.flat()).size, chains.flat().length, "chains overlap");
  for (const chain of chains) {
    ok(chain.length > 1);
    chain
      .slice(1)
      .forEach((to, link) =>
        ok(isMergeable(chain[link], to), `[${chain}] is not mergeable at ${to}`),
      );
  }

  // An unreachable cycle of mergeable edges may be split at any block, so chains are validated.
  const findChain = (block: number) => chains.find((chain) => chain.includes(block)) ?? [block];
  graph.successors.forEach(([to], from) => {
    if (to !== undefined && isMergeable(from, to)) deepStrictEqual(findChain(from), findChain(to));
  });
  const successors = getBlocks(graph).map((block) => graph.successors[findChain(block).at(-1)!]);
  const kept = getBlocks(graph).filter((block) => findChain(block)[0] === block);
  const next = assertDerivedGraph(fixture, result.cfg, { ...graph, successors }, kept);

  const secondResult = mergeBlocks(next.cfg, canMerge);
  deepStrictEqual(secondResult.chains, []);
  assertGraphStructure(new CfgFixture(secondResult.cfg, next.graph, next.blocks));
  return next;
};

export const assertFilterEdges: RewriteAssertion = (fixture, random) => {
  const { cfg, graph, getIndex } = fixture;
  const salt = random(5);
  const keepsEdge = (from: number, to: number, kind: EdgeKind) =>
    (from + 3 * to + kind.length) % 5 !== salt;
  const filterLists = (kind: EdgeKind) =>
    getListsByKind(graph, kind).map((list, from) => list.filter((to) => keepsEdge(from, to, kind)));
  return assertDerivedGraph(
    fixture,
    cfg.filterEdges((from, to, kind) => keepsEdge(getIndex(from), getIndex(to), kind)),
    createReferenceGraph(filterLists("successor"), filterLists("handler"), graph.entry),
    getBlocks(graph),
  );
};
