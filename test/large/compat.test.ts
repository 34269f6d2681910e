import { expect, test } from "vitest";
import { alg } from "../../src/compat/graphlib";
import rtsaoScc from "../../src/compat/rtsao-scc";
import scc from "../../src/compat/strongly-connected-components";
import toposort from "../../src/compat/toposort";
import { range } from "../support/generators/random";

const CHAIN_LENGTH = 1_000_000;

/** Replaces `toEqual`, which takes seconds on a million items. */
function isSameList<Item>(actual: readonly Item[], expected: readonly Item[]): boolean {
  return (
    actual.length === expected.length && actual.every((item, index) => item === expected[index])
  );
}

/** A chain with graphlib's methods. A real one of this length takes gigabytes. */
function createChainGraph(names: string[], isDirected: boolean) {
  const getNodeAt = (index) => (index in names ? [names[index]] : []);
  const getNeighbors = (node) => [...getNodeAt(Number(node) - 1), ...getNodeAt(Number(node) + 1)];
  return {
    isDirected: () => isDirected,
    hasNode: (node) => node in names,
    nodeCount: () => names.length,
    nodes: () => names,
    sinks: () => names.slice(-1),
    successors: (node) => getNodeAt(Number(node) + 1),
    predecessors: (node) => getNodeAt(Number(node) - 1),
    neighbors: getNeighbors,
    nodeEdges: (v) => getNeighbors(v).map((w) => ({ v, w })),
  };
}

test("every graphlib function accepts a chain of a million nodes", () => {
  const names = range(CHAIN_LENGTH).map(String);
  const graph = createChainGraph(names, true);
  expect(isSameList(alg.topsort(graph), names)).toBe(true);
  expect(isSameList(alg.preorder(graph, "0"), names)).toBe(true);
  expect(isSameList(alg.postorder(graph, "0"), names.toReversed())).toBe(true);
  expect(isSameList(alg.tarjan(graph).flat(), names.toReversed())).toBe(true);
  expect(alg.isAcyclic(graph)).toBe(true);
  expect(alg.findCycles(graph)).toEqual([]);
  expect(alg.findCycles(createChainGraph(names, false))).toEqual([]);
});

test("@rtsao/scc splits a chain of a million nodes", () => {
  const nodes = range(CHAIN_LENGTH);
  const graph = new Map(nodes.map((node) => [node, new Set(nodes.slice(node + 1, node + 2))]));
  const components = rtsaoScc(graph);
  expect(components).toHaveLength(CHAIN_LENGTH);
  const members = components.flatMap((set) => [...set]);
  expect(isSameList(members, nodes.toReversed())).toBe(true);
});

test("strongly-connected-components splits a chain of a million nodes", () => {
  const nodes = range(CHAIN_LENGTH);
  const { components, adjacencyList } = scc(nodes.map((node) => nodes.slice(node + 1, node + 2)));
  expect(components).toHaveLength(CHAIN_LENGTH);
  expect(isSameList(components.flat(), nodes.toReversed())).toBe(true);
  expect(isSameList(adjacencyList.flat(), nodes.slice(0, -1))).toBe(true);
});

test("toposort sorts a chain of a million nodes, and finds the cycle that closes it", () => {
  const nodes = range(CHAIN_LENGTH);
  const edges = nodes.slice(1).map((node) => [node, node - 1] as const);
  expect(isSameList(toposort.array(nodes, edges), nodes.toReversed())).toBe(true);
  expect(() => toposort([...edges, [0, CHAIN_LENGTH - 1]])).toThrow(`node was:${CHAIN_LENGTH - 1}`);
});
