import original from "strongly-connected-components";
import { expect, test } from "vitest";
import scc from "../../src/compat/strongly-connected-components";
import { forRandomEdgeLists, captureResult, toSuccessorLists } from "./support";

test("gives the original's components and adjacency list, in its order", () => {
  forRandomEdgeLists(1500, (sample) => {
    const successors = toSuccessorLists(sample);
    expect(scc(successors)).toStrictEqual(original(successors));
  });
});

test("ignores edges to unknown nodes, as the original does", () => {
  forRandomEdgeLists(300, (sample, random) => {
    const unknown = [sample.nodeCount, -1, 0.5, NaN, 2 ** 32, null, undefined, "", "00", "x"];
    const successors = toSuccessorLists(sample).map((targets) =>
      targets.toSpliced(random(3), 0, unknown[random(unknown.length)]),
    );
    expect(scc(successors)).toStrictEqual(original(successors));
  });
});

test.each([
  ["an empty graph", []],
  ["typed arrays", [Int32Array.of(1), Uint8Array.of(0, 2), new Float64Array()]],
  ["a missing list", [[1], undefined]],
  ["no argument", undefined],
])("treats %s as the original does", (_, graph) => {
  expect(captureResult(() => scc(graph))).toEqual(captureResult(() => original(graph)));
});

test("follows a target written as a string, and returns it as a number", () => {
  expect(scc([["1"], ["0", "2"], []])).toEqual(original([[1], [0, 2], []]));
});

test("throws for sets, whose edges the original ignores", () => {
  expect(() => scc([new Set([1]), new Set([0])])).toThrow(
    "Each item of adjacencyList must be an array",
  );
});

test("throws for a graph above the size limit before reading it", () => {
  expect(() => scc({ length: 2 ** 31 })).toThrow(/the limit is/);
});
