import { expect, test } from "vitest";
import { applyFolds, planFolds } from "../../examples/fold-branches/fold";
import { loadCorpus } from "../support/corpus";
import { findReachable } from "../support/oracles/search";
import { runExample } from "./run-example";

const graphs = loadCorpus("cpython");

/** Returns the blocks that each fold of a plan makes unreachable, by a full search after each. */
function computeDeadBlocksByFold({ graph, branches }) {
  const successors = [...graph.successors];
  const findLiveBlocks = () =>
    findReachable(
      successors.map((targets, block) => [...targets, ...(graph.handlers?.[block] ?? [])]),
      [0],
    );
  return branches.flatMap(({ block, keptTarget }) => {
    const before = findLiveBlocks();
    if (!before.has(block)) return [];
    successors[block] = [keptTarget];
    const after = findLiveBlocks();
    return [new Set([...before].filter((liveBlock) => !after.has(liveBlock)))];
  });
}

const expectedDeadBlocks = graphs.map(planFolds).flatMap(computeDeadBlocksByFold);

test("each fold returns the blocks that a full search no longer reaches", () => {
  const { folds } = applyFolds(graphs.map(planFolds));
  expect(folds.map(({ deadBlocks }) => new Set(deadBlocks))).toEqual(expectedDeadBlocks);
});

test("the table has the sample's totals, and the output fits a screen", () => {
  const output = runExample("fold-branches");
  const blockCount = graphs.flatMap((graph) => graph.successors).length;
  const deadBlockCount = expectedDeadBlocks.flatMap((set) => [...set]).length;
  const cells = [graphs.length, blockCount, expectedDeadBlocks.length, deadBlockCount].map((n) =>
    n.toLocaleString("en"),
  );
  expect(output).toMatch(new RegExp(`CPython +${cells.join(" +")}\n`));
  expect(output.split("\n").length).toBeLessThan(25);
});
