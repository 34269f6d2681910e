// These check results on large graphs. The benchmark measures how the time grows.

import { describe, expect, it, vi } from "vitest";
import { Cfg, dominators, EditableCfg } from "../../src/index";
import { EditableModel } from "../support/editable-model";
import {
  createShapeEdits,
  growthScenarios,
  hardShapes,
  highDegreeScenarios,
  playScenario,
} from "../support/generators/edit-scenarios";
import { range } from "../support/generators/random";
import { createReferenceGraph } from "../support/reference-graph";

const STEP_COUNT = 20_000;

/** The first block whose immediate dominator differs from the one computed from `cfg`. */
function findWrongIdom(graph: EditableCfg, cfg = graph.toCfg()): number | undefined {
  const tree = dominators(cfg);
  return cfg.blocks.find((block) => graph.idom(block) !== tree.idom(block));
}

// This test is first, so that Wasm memory has not grown for another test's graph.
it("splits and merges without using up memory", () => {
  const graph = EditableCfg.from(Cfg.fromSuccessors([[1], []]));
  const grow = vi.spyOn(WebAssembly.Memory.prototype, "grow");
  for (let step = 0; step < 150_000; step++) {
    graph.splitBlock(0);
    graph.mergeWithSuccessor(0);
  }
  expect(graph.toCfg().blocks).toEqual([0, 1]);
  const addedBytes = grow.mock.calls.reduce((total, [pageCount]) => total + pageCount * 65536, 0);
  grow.mockRestore();
  expect(addedBytes).toBeLessThan(10e6);
});

describe("with queries after every step", () => {
  it.each(growthScenarios)("grows by 20,000 blocks: $name", (scenario) => {
    const graph = EditableCfg.from(Cfg.fromSuccessors(scenario.createInitial(STEP_COUNT)));
    playScenario(graph, scenario, STEP_COUNT);
    expect([graph.blockCount, findWrongIdom(graph)]).toEqual([STEP_COUNT + 2, undefined]);
  });

  it("grows to a million blocks, by each kind of step in turn", () => {
    const graph = EditableCfg.from(Cfg.fromSuccessors([[1], []]));
    for (let block = 2; block < 1_000_000; block++) {
      if (block % 3 === 0) graph.splitBlock(block - 1);
      else if (block % 3 === 1) graph.splitEdge(block - 2, block - 1);
      else graph.addEdge(block - 1, graph.addBlock());
      if (graph.idom(block) === undefined) throw new Error(`Block ${block} is unreachable.`);
    }
    expect([graph.blockCount, findWrongIdom(graph)]).toEqual([1_000_000, undefined]);
  });

  it.each(highDegreeScenarios)("edits 20,000 edges of one block: $name", (scenario) => {
    const graph = EditableCfg.from(Cfg.fromSuccessors(scenario.createInitial(STEP_COUNT)));
    playScenario(graph, scenario, STEP_COUNT);
    expect(findWrongIdom(graph)).toBeUndefined();
  });
});

describe.each(hardShapes)("the $name (reversed: $reversed)", ({ build }) => {
  it("takes 4,000 edits with one query at the end", () => {
    const shape = build(4000);
    const graph = EditableCfg.from(Cfg.fromSuccessors(shape.successors));
    graph.idom(0);
    for (const applyEdit of createShapeEdits(shape, 1000)) applyEdit(graph);
    expect(findWrongIdom(graph)).toBeUndefined();
  });

  it("has exact dominators after each edit", () => {
    const shape = build(200);
    const graph = EditableCfg.from(Cfg.fromSuccessors(shape.successors));
    const model = new EditableModel(
      createReferenceGraph(shape.successors),
      range(shape.successors.length),
    );
    for (const applyEdit of createShapeEdits(shape, 8)) {
      applyEdit(graph);
      applyEdit(model);
      const cfg = Cfg.fromSuccessors(model.blocks.map((block) => model.getTargets(block)));
      expect(findWrongIdom(graph, cfg)).toBeUndefined();
    }
  });
});

it("lists the children of every block of a deep nest of branches", () => {
  const depth = 50_000;
  // Block `b` branches to `b + 1` and to its own join, `2 * depth - b`, where both arms meet.
  const successors = range(2 * depth + 1).map((block) =>
    block < depth ? [block + 1, 2 * depth - block] : block < 2 * depth ? [block + 1] : [],
  );
  const graph = EditableCfg.from(Cfg.fromSuccessors(successors));
  const hasWrongChildren = (block: number) =>
    graph.children(block).join() !== `${block + 1},${2 * depth - block}`;
  expect(range(depth).find(hasWrongChildren)).toBeUndefined();
});
