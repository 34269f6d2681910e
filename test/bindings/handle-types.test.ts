import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { findTypeErrors } from "../support/type-check";

test("a handle type-checks only as its own kind, and exposes nothing", () => {
  const source = `import * as bindings from "../bindings";
    declare const graph: bindings.GraphHandle;
    const tree = bindings.computeDominatorTree(graph);
    bindings.computePreorderIntervals(tree);
    bindings.computePreorderIntervals(graph);
    bindings.computeDominatorTree(tree);
    graph.segment;`;
  const fileName = fileURLToPath(new URL("../../src/probe.ts", import.meta.url));
  expect(findTypeErrors(fileName, source).map(({ line }) => line)).toEqual([5, 6, 7]);
});
