import { expect, test } from "vitest";
import { Cfg, removeEmptyBlocks } from "../../src/index";
import { forRandomGraphs } from "../support/generators/arbitraries";

/** The pairs `from → to` whose edges would need two different phi operands. */
function findPhiConflicts({ cfg, movedEdges }) {
  return cfg.blocks.flatMap((from) => {
    const operandByTarget = new Map();
    return ["successor", "handler"].flatMap((kind) =>
      cfg[`${kind}s`](from).flatMap((to, index) => {
        const moved = movedEdges.find(
          (edge) => edge.from === from && edge.kind === kind && edge.index === index,
        );
        const operand = moved?.via ?? from;
        if (!operandByTarget.has(to)) operandByTarget.set(to, operand);
        return operandByTarget.get(to) === operand ? [] : [[from, to]];
      }),
    );
  });
}

test("one arm of an empty diamond stays, so each phi operand has its own predecessor", () => {
  const diamond = Cfg.fromSuccessors([[1, 2], [3], [3], []]);
  const isEmpty = (block) => block === 1 || block === 2;
  const result = removeEmptyBlocks(diamond, isEmpty);
  expect(result.removedBlocks).toEqual([1]);
  expect(result.cfg.successors(0)).toEqual([3, 2]);
  expect(result.movedEdges).toEqual([{ from: 0, kind: "successor", index: 0, to: 3, via: 1 }]);

  const parallel = removeEmptyBlocks(diamond, isEmpty, { allowParallelEdges: true });
  expect(parallel.cfg.successors(0)).toEqual([3, 3]);
  expect(findPhiConflicts(parallel)).toEqual([[0, 3]]);
});

test("parallel edges through the same empty block are not a conflict", () => {
  const cfg = Cfg.fromSuccessors([[1, 2], [3], [3], [4], []]);
  const result = removeEmptyBlocks(cfg, (block) => block > 0 && block < 4);
  expect(result.removedBlocks).toEqual([1, 2, 3]);
  expect(result.movedEdges.map(({ to, via }) => [to, via])).toEqual([
    [4, 3],
    [4, 3],
  ]);
});

test("the default never leaves a conflict, and keeps a block only to avoid one", () => {
  let conflictCount = 0;
  forRandomGraphs(1500, ({ successors, handlers, entry }, random) => {
    const cfg = Cfg.fromSuccessors(successors, { handlers, entry });
    const emptyFlags = successors.map((targets) => targets.length <= 1 && random(4) > 0);
    const isEmpty = (block) => emptyFlags[block];
    const result = removeEmptyBlocks(cfg, isEmpty);
    expect(findPhiConflicts(result)).toEqual([]);

    // Apart from which blocks stay, it is the plain pass.
    const options = { allowParallelEdges: true };
    const isRemoved = (block) => result.removedBlocks.includes(block);
    const replayed = removeEmptyBlocks(cfg, isRemoved, options);
    expect(result.toJSON()).toEqual(replayed.toJSON());
    expect(cfg.blocks.map(result.forward)).toEqual(cfg.blocks.map(replayed.forward));

    expect(removeEmptyBlocks(result.cfg, isEmpty).removedBlocks).toEqual([]);

    const plain = removeEmptyBlocks(cfg, isEmpty, options);
    if (findPhiConflicts(plain).length === 0) expect(result.toJSON()).toEqual(plain.toJSON());
    else conflictCount++;
  });
  expect(conflictCount).toBeGreaterThan(50);
});

test("allowParallelEdges must be a boolean", () => {
  const options = { allowParallelEdges: "no" };
  expect(() => removeEmptyBlocks(Cfg.fromSuccessors([[]]), () => true, options)).toThrow(
    new TypeError('allowParallelEdges must be true or false, got "no".'),
  );
});
