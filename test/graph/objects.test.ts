import assert from "node:assert";
import { inspect } from "node:util";
import { describe, expect, test } from "vitest";
import * as blockflow from "../../src/index";
import { Cfg, dominators, loops } from "../../src/index";
import { evictAllSegments } from "../support/eviction";
import { range } from "../support/generators/random";

/** A long path into a loop. The two variants have the same size, and differ only at the end. */
function createGraph(variant, blockCount = 20_000) {
  const successors = range(blockCount).map((block) => [block + 1]);
  const last = blockCount - 1;
  successors[last] = [];
  successors[last - 1] = variant === 0 ? [last, last - 3] : [last - 2, last - 2];
  successors[last - 4] = variant === 0 ? [last - 3, last - 3] : [last - 3, last - 1];
  return Cfg.fromSuccessors(successors);
}

const getZeroEffect = (cfg) => (block) => ({ peak: 0, deltas: cfg.successors(block).fill(0) });

/** Every block reads and writes the variable that is named after its number of distinct successors. */
function getAccesses(cfg) {
  const getVariables = (block) => [`v${new Set(cfg.successors(block)).size}`];
  return { uses: getVariables, defs: getVariables };
}

const RESULT_FACTORIES = {
  Cfg: (cfg) => cfg,
  Components: blockflow.stronglyConnectedComponents,
  DominatorTree: dominators,
  ControlDependence: blockflow.controlDependence,
  LoopForest: loops,
  Loop: (cfg) => loops(cfg).all[0],
  Reachability: blockflow.reachability,
  StackDepths: (cfg) => blockflow.stackDepth(cfg, getZeroEffect(cfg)),
  DeadCodeRemoval: blockflow.removeUnreachable,
  EmptyBlockRemoval: (cfg) => blockflow.removeEmptyBlocks(cfg, (block) => block === 1),
  BlockMerge: blockflow.mergeBlocks,
  BlockInsertion: (cfg) => blockflow.insertPreheaders(cfg, (header) => `preheader ${header}`),
  StructuredControlFlow: blockflow.structureControlFlow,
  Liveness: (cfg) => blockflow.computeLiveness(cfg, getAccesses(cfg)),
  PhiPlacement: (cfg) => blockflow.placePhis(cfg, getAccesses(cfg)),
  GenKillSolution: (cfg) =>
    blockflow.solveGenKill(cfg, {
      direction: "forward",
      meet: "union",
      gen: getAccesses(cfg).defs,
      kill: () => [],
    }),
  DataflowSolution: (cfg) =>
    blockflow.solveDataflow(cfg, {
      direction: "forward",
      boundary: 0,
      join: Math.min,
      equals: Object.is,
      transfer: (_, length) => length + 1,
    }),
  CfgBatch: (cfg) => blockflow.CfgBatch.from([cfg]),
};

function freezeDeeply(value) {
  if (typeof value !== "object" || value === null || Object.isFrozen(value)) return value;
  Object.freeze(value);
  for (const key of Reflect.ownKeys(value)) freezeDeeply(value[key]);
  return value;
}

describe.each(Object.entries(RESULT_FACTORIES))("%s", (className, createResult) => {
  test("of different graphs never compares equal", () => {
    const [first, second] = [0, 1].map((variant) => createResult(createGraph(variant)));
    evictAllSegments();
    assert.notDeepStrictEqual(first, second);
    assert.notDeepEqual(first, second);
    expect(first).not.toEqual(second);
  });

  test("has JSON that is plain, equal for equal graphs and different for different ones", () => {
    const [first, same, other] = [0, 0, 1].map((variant) => createResult(createGraph(variant, 9)));
    assert.deepStrictEqual(JSON.parse(JSON.stringify(first)), first.toJSON());
    assert.deepStrictEqual(first.toJSON(), same.toJSON());
    assert.notDeepStrictEqual(first.toJSON(), other.toJSON());
  });

  test("prints as its class and its JSON", () => {
    const result = createResult(createGraph(0, 9));
    expect(inspect(result)).toBe(`${className} ${inspect(result.toJSON(), { depth: null })}`);
  });

  test("gives its JSON to a formatter that passes no inspect function, as Chai 4 does", () => {
    const result = createResult(createGraph(0, 9));
    expect(result[inspect.custom](2, {})).toEqual(result.toJSON());
  });

  test("works when deeply frozen", () => {
    const result = freezeDeeply(createResult(freezeDeeply(createGraph(0, 9))));
    evictAllSegments();
    expect(result.toJSON()).toEqual(createResult(createGraph(0, 9)).toJSON());
  });
});

test("a frozen graph and tree build their indices on first use", () => {
  const cfg = freezeDeeply(Cfg.fromSuccessors([[1, 2], [3], [3], []]));
  const tree = freezeDeeply(dominators(cfg));
  expect([cfg.blocks, cfg.predecessors(3)]).toEqual([range(4), [1, 2]]);
  expect([tree.dominates(0, 3), tree.commonDominator(1, 2), tree.frontier(1)]).toEqual([
    true,
    0,
    [3],
  ]);
});

test("JSON names object blocks by index and label, so cyclic objects can be stringified", () => {
  const exit = { successors: [] };
  const header = { name: "header", successors: [exit] };
  header.successors.push(header);
  const cfg = Cfg.from({ entry: header, successors: (block) => block.successors });
  expect(JSON.parse(JSON.stringify(cfg))).toEqual({
    entry: "#0 header",
    blocks: [
      { block: "#0 header", successors: ["#1", "#0 header"] },
      { block: "#1", successors: [] },
    ],
  });
  expect(dominators(cfg).toJSON().blocks).toEqual([
    { block: "#0 header", idom: null },
    { block: "#1", idom: "#0 header" },
  ]);
});

test("every list that a loop forest caches is frozen", () => {
  const forest = loops(Cfg.fromSuccessors([[1], [2], [2, 3], [1, 4], []]));
  const [outer, inner] = forest.all;
  const lists = [forest.all, forest.roots, outer.children, inner.children, outer.blocks];
  for (const list of [
    ...lists,
    outer.entries,
    outer.latches,
    outer.exitEdges,
    outer.exitEdges[0],
  ]) {
    expect(() => list.push(0)).toThrow(TypeError);
  }
  expect([outer.children, outer.blocks, outer.exitEdges]).toEqual([[inner], [1, 3, 2], [[3, 4]]]);
});

test("functions that results carry work without their object", () => {
  const cfg = Cfg.fromSuccessors([[1, 2], [2], []]);
  const { controllersOf } = blockflow.controlDependence(cfg);
  const { at } = blockflow.stackDepth(cfg, getZeroEffect(cfg));
  expect([controllersOf(1), at(2)]).toEqual([[0], 0]);
});
