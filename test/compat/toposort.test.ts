import original from "toposort";
import { expect, test } from "vitest";
import toposort from "../../src/compat/toposort";
import { range, toShuffled } from "../support/generators/random";
import { reservedPropertyNames, forRandomEdgeLists, captureResult } from "./support";

const circular: Record<string, unknown> = {};
circular.self = circular;
const nonStringNodes = [
  ...reservedPropertyNames,
  undefined,
  null,
  NaN,
  0,
  "0",
  7n,
  circular,
  Symbol(),
  [1],
  {},
];
const pickNodes = (nodeCount, random) =>
  toShuffled([...nonStringNodes, ...range(nodeCount).map((node) => `n${node}`)], random).slice(
    0,
    nodeCount,
  );

test("gives the original's order, or names the same node of a cycle", () => {
  const messagePrefixes = new Set();
  forRandomEdgeLists(1500, ({ nodeCount, edges }, random) => {
    const nodes = pickNodes(nodeCount, random);
    const nodeEdges = edges.map(([from, to]) => [nodes[from], nodes[to]] as const);
    const expected = captureResult(() => original(nodeEdges));
    expect(captureResult(() => toposort(nodeEdges))).toEqual(expected);
    messagePrefixes.add(expected.message?.slice(0, 18));
  });
  expect(messagePrefixes).toEqual(new Set([undefined, "Cyclic dependency", "Cyclic dependency,"]));
});

test("array matches the original when nodes are missing, repeated or without edges", () => {
  forRandomEdgeLists(1500, ({ nodeCount, edges }, random) => {
    const nodes = pickNodes(nodeCount, random);
    const nodeEdges = edges.map(([from, to]) => [nodes[from], nodes[to]] as const);
    const duplicates = range(random(3)).map(() => nodes[random(nodeCount)]);
    const nodeArgument = toShuffled([...nodes, ...duplicates], random).slice(
      random(5) === 0 ? 1 : 0,
    );
    Object.freeze(nodeArgument);
    Object.freeze(nodeEdges);
    expect(captureResult(() => toposort.array(nodeArgument, nodeEdges))).toEqual(
      captureResult(() => original.array(nodeArgument, nodeEdges)),
    );
  });
});

test.each([
  ["no edges", []],
  ["an edge with one endpoint", [["a"], ["b", "a"]]],
  ["an edge with a label", [["a", "b", "label"]]],
  ["edges written as strings", ["ab", "ca"]],
  ["a missing edge", [["a", "b"], undefined]],
  ["no argument", undefined],
])("treats %s as the original does", (_, edges) => {
  expect(captureResult(() => toposort(edges))).toEqual(captureResult(() => original(edges)));
  for (const nodes of [[], ["c", "b", "a"]]) {
    expect(captureResult(() => toposort.array(nodes, edges)).value).toEqual(
      captureResult(() => original.array(nodes, edges)).value,
    );
  }
});

test("throws for a Set instead of an array", () => {
  expect(() => toposort(new Set([["a", "b"]]))).toThrow("edges must be an array, got [Set]");
  expect(() => toposort.array(new Set(["a"]), [])).toThrow("nodes must be an array");
});

test("may be called again from a getter of its input", () => {
  const edge = {
    0: "a",
    get 1() {
      return toposort([["b", "c"]])[0];
    },
  };
  expect(toposort([["z", "a"], edge, ["b", "y"]])).toEqual(["z", "a", "b", "y"]);
});
