import { expect, test } from "vitest";
import { Cfg, dominators, preorder } from "../../src/index";
import { forRandomGraphs } from "../support/generators/arbitraries";
import { assertFilterEdges } from "../support/assertions/rewrites";
import { assertGraphStructure } from "../support/assertions/structure";
import { getBlocks, getEdges, createReferenceGraph, sortNumbers } from "../support/reference-graph";
import { findLiveBlocks } from "../support/oracles/search";
import { toShuffled } from "../support/generators/random";
import { forRandomFixtures, CfgFixture } from "../support/cfg-fixture";

test("a graph returns the blocks and edges that it was built from", () => {
  forRandomFixtures(300, assertGraphStructure);
});

test("fromEdges keeps each block's edges in the order given, from any iterable", () => {
  forRandomGraphs(150, (graph, random) => {
    const edges = toShuffled(getEdges(graph), random).map(({ from, to }): [number, number] => [
      from,
      to,
    ]);
    const blocks = getBlocks(graph);
    const lists = blocks.map((b) => edges.filter(([from]) => from === b).map(([, to]) => to));
    const { entry } = graph;
    const cfg = Cfg.fromEdges(blocks.length, random(2) ? edges : edges.values(), { entry });
    assertGraphStructure(
      new CfgFixture(cfg, createReferenceGraph(lists, undefined, entry), blocks),
    );
  });
});

test.each([Int32Array, Uint32Array, Uint16Array, Float64Array])("fromCsr copies a %o", (Type) => {
  forRandomGraphs(40, (graph) => {
    const { successors, entry } = graph;
    let end = 0;
    const offsets = Type.from([0, ...successors.map((list) => (end += list.length))]);
    const targets = Type.from([7, ...successors.flat()]).subarray(1);
    const cfg = Cfg.fromCsr(offsets, targets, { entry });
    offsets.fill(0);
    targets.fill(0);
    assertGraphStructure(
      new CfgFixture(cfg, createReferenceGraph(successors, undefined, entry), getBlocks(graph)),
    );
  });
});

test("from finds exactly the reachable blocks, with one callback per block", () => {
  forRandomGraphs(150, (graph) => {
    const visitedBlocks: number[] = [];
    const cfg = Cfg.from({
      entry: graph.entry,
      successors: (block) => (visitedBlocks.push(block), graph.successors[block]),
      handlers: (block) => graph.handlers[block],
    });
    expect(sortNumbers(cfg.blocks)).toEqual(sortNumbers(findLiveBlocks(graph)));
    expect(sortNumbers(visitedBlocks)).toEqual(sortNumbers(cfg.blocks));
    expect(cfg.blocks.map((block) => [cfg.successors(block), cfg.handlers(block)])).toEqual(
      cfg.blocks.map((block) => [graph.successors[block], graph.handlers[block]]),
    );
  });
});

test("from lists the given blocks first, starts at the first, and adds the others as found", () => {
  const successorsByBlock: Record<string, string[]> = {
    a: ["d", "c"],
    b: ["a"],
    c: [],
    d: ["e"],
    e: [],
  };
  const cfg = Cfg.from({ blocks: ["a", "b"], successors: (block) => successorsByBlock[block] });
  expect(cfg.entry).toBe("a");
  expect(cfg.blocks).toEqual(["a", "b", "d", "c", "e"]);
});

test("the entry is block 0 by default", () => {
  expect(Cfg.fromSuccessors([[1], []]).entry).toBe(0);
  expect(Cfg.fromEdges(2, [[1, 0]]).entry).toBe(0);
  expect(Cfg.fromCsr(Int32Array.of(0, 0, 1), Int32Array.of(0)).entry).toBe(0);
});

test("falsy values are blocks like any other", () => {
  const blocks = [0, "", false, 0n];
  const cfg = Cfg.from({
    blocks,
    successors: (block) => blocks.slice(blocks.indexOf(block) + 1, 4),
  });
  expect(preorder(cfg)).toEqual(blocks);
  expect(blocks.map((block) => dominators(cfg).idom(block))).toEqual([undefined, 0, 0, 0]);
});

test("indexOf gives -1 for anything that is not a block", () => {
  const cfg = Cfg.fromSuccessors([[1], []]);
  for (const nonBlock of [2, -1, 0.5, NaN, "1", undefined])
    expect(cfg.indexOf(nonBlock as never)).toBe(-1);
});

test("changing the input or a returned list does not change the graph", () => {
  const successors = [[1, 2], [2], []];
  const cfg = Cfg.fromSuccessors(successors);
  successors[0].pop();
  cfg.successors(0).pop();
  cfg.predecessors(2).pop();
  preorder(cfg).pop();
  expect([cfg.successors(0), cfg.predecessors(2), preorder(cfg)]).toEqual([
    [1, 2],
    [0, 1],
    [0, 1, 2],
  ]);
});

test("reordering cfg.blocks in place cannot rename the graph's blocks", () => {
  const cfg = Cfg.from({ blocks: ["b", "a"], successors: (block) => (block === "b" ? ["a"] : []) });
  expect(() => (cfg.blocks as string[]).sort()).toThrow(TypeError);
  expect(preorder(cfg)).toEqual(["b", "a"]);
});

test("filterEdges keeps every block and exactly the accepted edges", () => {
  forRandomFixtures(200, assertFilterEdges);
});

test("sparse handlers have the same meaning after a JSON round trip", () => {
  const handlers = [];
  handlers[1] = [2];
  const cfg = Cfg.fromSuccessors([[1], [], []], JSON.parse(JSON.stringify({ handlers })));
  expect(cfg.blocks.map((block) => cfg.handlers(block))).toEqual([[], [2], []]);
});

test("fromEdges and fromCsr throw for the unsupported handlers option", () => {
  const options = { entry: 0, handlers: [[1]] };
  expect(() => Cfg.fromEdges(2, [], options)).toThrow(/handlers/);
  expect(() => Cfg.fromCsr([0, 0, 0], [], options)).toThrow(/handlers/);
});

function freezeRecursively(value) {
  if (typeof value !== "object" || value === null || Object.isFrozen(value)) return;
  Object.freeze(value);
  Object.values(value).forEach(freezeRecursively);
}

test("recursively freezing one graph does not affect other graphs", () => {
  const diamond = [[1, 2], [3], [3], []];
  freezeRecursively({ cfg: Cfg.fromSuccessors(diamond) });
  for (let index = 0; index < 100_000; index++) dominators(Cfg.fromSuccessors(diamond));
  expect(dominators(Cfg.fromSuccessors(diamond)).idom(3)).toBe(0);
});
