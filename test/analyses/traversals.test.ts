import { expect, test } from "vitest";
import { Cfg, CycleError, topologicalOrder } from "../../src/index";
import { forRandomGraphs } from "../support/generators/arbitraries";
import {
  assertComponents,
  assertOrders,
  assertTopologicalOrder,
} from "../support/assertions/structure";
import { getBlocks, createReferenceGraph } from "../support/reference-graph";
import { toShuffled } from "../support/generators/random";
import { forRandomFixtures, createRandomFixture } from "../support/cfg-fixture";

test("the orders equal a recursive search and a queue, successors before handlers", () => {
  forRandomFixtures(400, assertOrders);
});

test("components are the classes of mutual reachability, sinks first, each with a valid cycle", () => {
  forRandomFixtures(300, assertComponents);
});

test("topologicalOrder points every edge forward or throws a valid cycle", () => {
  forRandomFixtures(300, assertTopologicalOrder);
});

test("topologicalOrder orders all blocks of an acyclic graph, including unreachable ones", () => {
  forRandomGraphs(200, (graph, random) => {
    const rank = toShuffled(getBlocks(graph), random);
    const keepForwardEdges = (lists: number[][]) =>
      lists.map((list, from) => list.filter((to) => rank[from] < rank[to]));
    const acyclic = createReferenceGraph(
      keepForwardEdges(graph.successors),
      keepForwardEdges(graph.handlers),
      graph.entry,
    );
    assertTopologicalOrder(createRandomFixture(acyclic, random));
  });
});

test("a cycle among unreachable blocks is still a CycleError", () => {
  const sort = () => topologicalOrder(Cfg.fromSuccessors([[], [1]]));
  expect(sort).toThrow(CycleError);
  expect(sort).toThrow(expect.objectContaining({ name: "CycleError", cycle: [1] }));
});
