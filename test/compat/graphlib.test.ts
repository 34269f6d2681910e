import * as newer from "@dagrejs/graphlib";
import older from "graphlib";
import { describe, expect, test, vi } from "vitest";
import { alg } from "../../src/compat/graphlib";
import { range, toShuffled } from "../support/generators/random";
import { reservedPropertyNames, forRandomEdgeLists, captureResult } from "./support";

const ALGORITHM_NAMES = ["tarjan", "topsort", "isAcyclic", "findCycles", "preorder", "postorder"];
const runAlgorithms = (algorithms, graph, roots, names = ALGORITHM_NAMES) =>
  Object.fromEntries(
    names.map((name) => [name, captureResult(() => algorithms[name](graph, roots))]),
  );

/** Builds a graph with insertions and removals, since removals change its key order. */
function buildGraph(Graph, options, { nodeCount, edges }, random) {
  // Objects list keys like "12" first, whenever they were added.
  const names = range(nodeCount).map((node) => (random(3) === 0 ? `${node}` : `n${node}`));
  const graph = new Graph(options);
  for (const name of toShuffled(names, random).slice(random(nodeCount))) graph.setNode(name);
  for (const [from, to] of edges) {
    const label = options.multigraph ? [undefined, "x", "y"][random(3)] : undefined;
    graph.setEdge(names[from], names[to], 1, label);
  }
  if (random(4) === 0) graph.removeNode(names[random(nodeCount)]);
  for (const edge of graph.edges()) if (random(20) === 0) graph.removeEdge(edge);
  const roots = range(random(4)).map(() => names[random(nodeCount)]);
  return { graph, roots: random(3) === 0 ? names[0] : roots };
}

describe.each([
  ["@dagrejs/graphlib", newer.Graph],
  ["graphlib", older.Graph],
])("on a graph of %s", (_, Graph) => {
  test.each([
    { directed: true, multigraph: false },
    { directed: true, multigraph: true, compound: true },
    { directed: false, multigraph: false },
    { directed: false, multigraph: true },
  ])("gives the newer package's results and errors for %o", (options) => {
    forRandomEdgeLists(400, (sample, random) => {
      const { graph, roots } = buildGraph(Graph, options, sample, random);
      expect(runAlgorithms(alg, graph, roots)).toEqual(runAlgorithms(newer.alg, graph, roots));
    });
  });

  test.each([[[]], ["a"], [undefined]])(
    "matches the newer package on an empty graph, from roots %j",
    (roots) => {
      expect(runAlgorithms(alg, new Graph(), roots)).toEqual(
        runAlgorithms(newer.alg, new Graph(), roots),
      );
    },
  );

  test("matches the newer package on roots given as numbers", () => {
    const graph = new Graph().setEdge(1, 2).setEdge(2, 3);
    expect(runAlgorithms(alg, graph, 1)).toEqual(runAlgorithms(newer.alg, graph, 1));
  });
});

test("gives the older package's results on its simple directed graphs", () => {
  forRandomEdgeLists(400, (sample, random) => {
    const { graph, roots } = buildGraph(older.Graph, {}, sample, random);
    const expected = runAlgorithms(older.alg, graph, roots);
    if (expected.topsort.name) expected.topsort.name = "CycleException";
    expect(runAlgorithms(alg, graph, roots)).toEqual(expected);
  });
});

test("exports CycleException at the same paths as each package", () => {
  const sort = () => alg.topsort(new newer.Graph().setEdge("a", "a"));
  expect(sort).toThrow(alg.CycleException);
  expect(sort).toThrow(alg.topsort.CycleException);
  expect(new alg.CycleException("why")).toStrictEqual(
    expect.objectContaining({ name: "CycleException", message: "why" }),
  );
});

test.each(reservedPropertyNames)("treats a node named %j like any other", (reservedName) => {
  for (const path of ["axb", "xx", "xax", "axba"]) {
    const createPathGraph = (name) =>
      new newer.Graph().setPath([...path].map((node) => (node === "x" ? name : node)));
    const expected = JSON.stringify(runAlgorithms(newer.alg, createPathGraph("x"), "x"));
    expect(runAlgorithms(alg, createPathGraph(reservedName), reservedName)).toEqual(
      JSON.parse(expected.replaceAll('"x"', `"${reservedName}"`)),
    );
  }
});

test("lists a root that is given as a number once, though a cycle leads back to it", () => {
  const graph = new older.Graph().setPath(["1", "2", "1"]);
  expect(alg.preorder(graph, [1, "1"])).toEqual(older.alg.preorder(graph, [1, "1"]));
});

test.each(["missing", ...reservedPropertyNames])("throws for the unknown root %j", (root) => {
  for (const { Graph } of [newer, older]) {
    expect(() => alg.postorder(new Graph().setEdge("a", "b"), ["a", root, "z"])).toThrow(
      new Error(`Graph does not have node: ${root}`),
    );
  }
});

test.each(ALGORITHM_NAMES)("%s throws for an older graph with a node named __proto__", (name) => {
  const graph = new older.Graph().setPath(["a", "__proto__", "a"]);
  expect(() => alg[name](graph, "a")).toThrow('cannot hold one named "__proto__"');
});

test("a search reads only the nodes that it reaches", () => {
  const graph = new newer.Graph().setPath(["a", "b", "c", "d"]);
  const successors = vi.spyOn(graph, "successors");
  const nodes = vi.spyOn(graph, "nodes");
  expect(alg.preorder(graph, "c")).toEqual(["c", "d"]);
  expect(successors.mock.calls).toEqual([["c"], ["d"]]);
  expect(nodes).not.toHaveBeenCalled();
});
