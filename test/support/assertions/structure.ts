// These assertions use node:assert, which costs far less per call than `expect`.
import { deepStrictEqual, ok } from "node:assert";
import {
  breadthFirst,
  CycleError,
  postorder,
  preorder,
  reversePostorder,
  stronglyConnectedComponents,
  topologicalOrder,
  unreachableBlocks,
  type Cfg,
} from "../../../src/index";
import {
  getBlocks,
  getEdges,
  buildSubgraph,
  sortNumbers,
  getTargetLists,
  transposeLists,
  type ReferenceGraph,
} from "../reference-graph";
import {
  computeNaiveSccs,
  findDeadBlocks,
  searchDepthFirst,
  isCyclic,
  findLiveBlocks,
} from "../oracles/search";
import { range } from "../generators/random";
import { CfgFixture } from "../cfg-fixture";

export function assertGraphStructure<Block>({
  cfg,
  graph,
  blocks,
  getIndex,
  toIndices,
}: CfgFixture<Block>): void {
  deepStrictEqual(
    {
      entry: getIndex(cfg.entry),
      blocks: toIndices(cfg.blocks),
      blockCount: cfg.blockCount,
      edgeCount: cfg.edgeCount,
      indices: blocks.map((block) => cfg.indexOf(block)),
      successors: blocks.map((block) => toIndices(cfg.successors(block))),
      handlers: blocks.map((block) => toIndices(cfg.handlers(block))),
      predecessors: blocks.map((block) => toIndices(cfg.predecessors(block))),
    },
    {
      ...graph,
      blocks: getBlocks(graph),
      blockCount: blocks.length,
      edgeCount: getEdges(graph).length,
      indices: getBlocks(graph),
      predecessors: transposeLists(getTargetLists(graph)),
    },
  );
}

/** Asserts that `cfg` is the subgraph of `expected` on the `kept` blocks, and returns its fixture. */
export function assertDerivedGraph<Block>(
  fixture: CfgFixture<Block>,
  cfg: Cfg<Block>,
  expected: ReferenceGraph,
  kept: number[] = sortNumbers(findLiveBlocks(expected)),
): CfgFixture<Block> {
  const derived = new CfgFixture(cfg, buildSubgraph(expected, kept), fixture.toBlocks(kept));
  assertGraphStructure(derived);
  fixture.blocks.forEach((block, offset) =>
    deepStrictEqual(cfg.indexOf(block), kept.indexOf(offset)),
  );
  return derived;
}

export function assertOrders<Block>({ cfg, graph, toIndices }: CfgFixture<Block>): void {
  const search = searchDepthFirst(getTargetLists(graph), [graph.entry]);
  deepStrictEqual(toIndices(preorder(cfg)), search.preorder);
  deepStrictEqual(toIndices(postorder(cfg)), search.postorder);
  deepStrictEqual(toIndices(reversePostorder(cfg)), search.postorder.toReversed());
  deepStrictEqual(toIndices(breadthFirst(cfg)), [...findLiveBlocks(graph)]);
  deepStrictEqual(toIndices(unreachableBlocks(cfg)), findDeadBlocks(graph));
}

function assertCycle(targets: number[][], cycle: number[]): void {
  ok(cycle.length > 0 && new Set(cycle).size === cycle.length, `[${cycle}] is not a simple cycle`);
  cycle.forEach((from, offset) => {
    const to = cycle[(offset + 1) % cycle.length];
    ok(targets[from].includes(to), `the cycle [${cycle}] uses ${from} → ${to}, a missing edge`);
  });
}

export function assertComponents<Block>({
  cfg,
  graph,
  blocks,
  toIndices,
}: CfgFixture<Block>): void {
  const targets = getTargetLists(graph);
  const actual = stronglyConnectedComponents(cfg);
  const members = range(actual.count).map((component) =>
    sortNumbers(toIndices(actual.members(component))),
  );
  deepStrictEqual(
    members.toSorted((a, b) => a[0] - b[0]),
    computeNaiveSccs(targets, getBlocks(graph)),
  );
  members.forEach((list, component) => {
    const cyclic = isCyclic(targets, list);
    for (const block of list) deepStrictEqual(actual.componentOf(blocks[block]), component);
    for (const block of list) deepStrictEqual(actual.inCycle(blocks[block]), cyclic);
    if (!cyclic) return deepStrictEqual(actual.cycle(component), undefined);
    const cycle = toIndices(actual.cycle(component)!);
    assertCycle(targets, cycle);
    ok(list.includes(cycle[0]), "the cycle lies in another component");
  });
  for (const { from, to } of getEdges(graph)) {
    ok(actual.componentOf(blocks[to]) <= actual.componentOf(blocks[from]), "sinks must come first");
  }
}

export function assertTopologicalOrder<Block>({ cfg, graph, toIndices }: CfgFixture<Block>): void {
  let order: number[];
  try {
    order = toIndices(topologicalOrder(cfg));
  } catch (error) {
    if (!(error instanceof CycleError)) throw error;
    return assertCycle(getTargetLists(graph), toIndices(error.cycle as Block[]));
  }
  deepStrictEqual(sortNumbers(order), getBlocks(graph));
  for (const { from, to } of getEdges(graph)) {
    ok(order.indexOf(from) < order.indexOf(to), `${from} → ${to} points backward`);
  }
}
