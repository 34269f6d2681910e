import original from "@rtsao/scc";
import { expect, test } from "vitest";
import scc from "../../src/compat/rtsao-scc";
import { range, toShuffled } from "../support/generators/random";
import {
  reservedPropertyNames,
  forRandomEdgeLists,
  captureResult,
  toSuccessorLists,
} from "./support";

/** Sets compare equal in any order, so they become arrays. */
const captureComponents = (findComponents, graph) =>
  captureResult(() => findComponents(graph).map((set) => [...set]));

test("gives the original's components in its order, or its error for an unknown node", () => {
  forRandomEdgeLists(1500, (sample, random) => {
    const nodes = toShuffled(
      [...reservedPropertyNames, undefined, {}, "0", ...range(sample.nodeCount)],
      random,
    );
    const entries = toSuccessorLists(sample).map(
      (targets, from) => [nodes[from], new Set(targets.map((to) => nodes[to]))] as const,
    );
    const graph = new Map(toShuffled(entries, random).slice(random(5) === 0 ? 1 : 0));
    expect(captureComponents(scc, graph)).toEqual(captureComponents(original, graph));
  });
});

class MapWithDefault extends Map {
  override get(key) {
    return super.get(key) ?? [];
  }
}

test.each([
  ["an empty map", new Map()],
  ["arrays instead of sets", new Map(Object.entries({ a: ["b", "b"], b: ["a"] }))],
  ["a value that is not iterable", new Map([["a", 5]])],
  ["a map with a default", new MapWithDefault([["a", ["c", "b"]]])],
  ["a plain object", { a: new Set() }],
  ["no argument", undefined],
])("treats %s as the original does", (_, graph) => {
  const { value, name } = captureComponents(original, graph);
  expect(captureComponents(scc, graph)).toEqual(
    value ? { value } : { name, message: expect.any(String) },
  );
});

test("names the unknown node in the error's cause", () => {
  expect(() => scc(new Map([["a", new Set(["b"])]]))).toThrow(
    expect.objectContaining({ cause: expect.stringContaining('node "b"') }),
  );
});

test.each([null, NaN])("accepts %s as a node like any other", (node) => {
  expect(scc(new Map([[node, new Set([node])]]))).toEqual([new Set([node])]);
});
