import { deepStrictEqual } from "node:assert";
import { describe, expect, test } from "vitest";
import { analyzeBatch, Cfg, CfgBatch, stronglyConnectedComponents } from "../../src/index";
import { forRandomGraphs, createRandomGraph } from "../support/generators/arbitraries";
import { loadCorpus } from "../support/corpus";
import {
  createReferenceGraph,
  getBlocks,
  getTargetLists,
  type ReferenceGraph,
} from "../support/reference-graph";
import {
  findIrreducibleBlocks,
  computeNaiveDominators,
  computeNaivePostDominators,
} from "../support/oracles/dominance";
import { findInnermostLoop, computeNaiveLoops } from "../support/oracles/loops";
import { searchDepthFirst } from "../support/oracles/search";
import { readReleaseFixture, releaseGraphs } from "../support/release-graphs";
import { evictAllSegments } from "../support/eviction";
import { range, toShuffled } from "../support/generators/random";
import { createIndexedFixture, createRandomFixture } from "../support/cfg-fixture";

function computeExpectedColumns(graph: ReferenceGraph) {
  const blocks = getBlocks(graph);
  const [dominance, postDominance] = [
    computeNaiveDominators(graph),
    computeNaivePostDominators(graph),
  ];
  const order = searchDepthFirst(getTargetLists(graph), [graph.entry]).postorder.reverse();
  const forest = computeNaiveLoops(graph);
  const irreducible = findIrreducibleBlocks(graph);
  // Any sinks-first numbering is valid, so this column must only match the single call's.
  const components = stronglyConnectedComponents(createIndexedFixture(graph).cfg);
  return {
    idom: blocks.map((block) => dominance.idom(block)),
    ipdom: blocks.map((block) => postDominance.idom(block)),
    component: blocks.map((block) => components.componentOf(block)),
    reachable: blocks.map((block) => Number(order.includes(block))),
    reversePostorder: blocks.map((index) => order[index] ?? -1),
    loopDepth: blocks.map((block) => findInnermostLoop(forest, block)?.depth ?? 0),
    loopHeader: blocks.map((block) => findInnermostLoop(forest, block)?.header ?? -1),
    irreducible: blocks.map((block) => Number(irreducible.includes(block))),
  };
}

type Column = keyof ReturnType<typeof computeExpectedColumns>;
const COLUMNS = Object.keys(
  computeExpectedColumns({ successors: [[]], handlers: [[]], entry: 0 }),
) as Column[];
const DIAMOND = [[1, 2], [3], [3], []];

test("any choice of columns equals the definitions, for every input form", () => {
  forRandomGraphs(100, (first, random) => {
    const graphs = [
      first,
      ...range(random(3)).map(() => createRandomGraph(random, 1 + random(20))),
    ];
    const inputs = graphs.map((graph) => {
      if (graph.entry === 0 && graph.handlers.flat().length === 0) return graph.successors;
      return random(2) ? graph : createRandomFixture(graph, random).cfg;
    });
    const built = CfgBatch.from(random(2) ? inputs : inputs.values());
    const batch = random(2) ? built : CfgBatch.fromBuffer(built.buffer);
    let end = 0;
    deepStrictEqual(batch.graphCount, graphs.length);
    deepStrictEqual(
      [...batch.blockOffsets],
      [0, ...graphs.map((graph) => (end += graph.successors.length))],
    );

    const expected = graphs.map(computeExpectedColumns);
    for (const names of [COLUMNS, toShuffled(COLUMNS, random).slice(0, 1 + random(3))]) {
      const columns = names.map((name) => [
        name,
        Int32Array.from(expected.flatMap((e) => e[name])),
      ]);
      deepStrictEqual(analyzeBatch(batch, names), Object.fromEntries(columns));
    }
  });
});

test("the buffer written by 0.1.0 opens with every block, edge, handler and entry", () => {
  const batch = CfgBatch.fromBuffer(readReleaseFixture("batch.bin"));
  expect([batch.graphCount, [...batch.blockOffsets]]).toEqual([4, [0, 1, 5, 12, 15]]);
  expect(batch.toJSON().graphs).toEqual(
    releaseGraphs.map(({ entry = 0, successors, handlers }) => ({ entry, successors, handlers })),
  );

  const expected = releaseGraphs.map(({ successors, handlers, entry }) =>
    computeExpectedColumns(createReferenceGraph(successors, handlers, entry)),
  );
  const columns = analyzeBatch(batch, COLUMNS);
  for (const name of COLUMNS)
    expect([...columns[name]], name).toEqual(expected.flatMap((graph) => graph[name]));
});

test("one batch of all of LLVM's graphs gives LLVM's dominators", () => {
  const graphs = loadCorpus("llvm");
  const { idom } = analyzeBatch(CfgBatch.from(graphs), ["idom"]);
  deepStrictEqual(idom, Int32Array.from(graphs.flatMap((graph) => graph.expect.idom)));
});

test("a batch of no graphs gives empty columns", () => {
  const batch = CfgBatch.fromBuffer(CfgBatch.from([]).buffer);
  expect([batch.graphCount, analyzeBatch(batch, ["idom"])]).toEqual([
    0,
    { idom: new Int32Array() },
  ]);
});

test("a batch and its columns remain valid after later calls", () => {
  const batch = CfgBatch.from([DIAMOND, [[1], []]]);
  const { idom } = analyzeBatch(batch, ["idom"]);
  analyzeBatch(CfgBatch.from([[[2], [], [1]]]), ["idom"]);
  evictAllSegments();
  expect([...idom]).toEqual([-1, 0, 0, 0, -1, 0]);
  expect(analyzeBatch(batch, ["idom"])).toEqual({ idom });
});

test("the iterable may itself use the library", () => {
  function* generateGraphs() {
    for (let iteration = 0; iteration < 3; iteration++) {
      evictAllSegments();
      yield CfgBatch.from([[[]]]).graphCount === iteration ? Cfg.fromSuccessors(DIAMOND) : DIAMOND;
    }
  }
  const { ipdom } = analyzeBatch(CfgBatch.from(generateGraphs()), ["ipdom"]);
  expect([...ipdom]).toEqual(range(3).flatMap(() => [3, 3, 3, -1]));
});

describe("throws for", () => {
  test.each([
    [[[9]], RangeError, "successors[0][0] must be an integer from 0 to 0, got 9."],
    [[["0"]], TypeError, 'successors[0][0] must be an integer from 0 to 0, got "0".'],
    [[], RangeError, "The graph is empty, but needs at least one block: its entry."],
    [null, TypeError, "Each graph must be successor lists, { successors } or a Cfg, got null."],
    [{ successors: [[]], entry: 4 }, RangeError, "entry must be an integer from 0 to 0, got 4."],
  ])("the invalid graph %j, and names its index", (invalidGraph, ErrorClass, message) => {
    const graphs = [...range(17).map(() => DIAMOND), invalidGraph as never];
    expect(() => CfgBatch.from(graphs)).toThrow(new ErrorClass(`Graph 17: ${message}`));
  });

  test("an unknown column, and names it", () => {
    expect(() => analyzeBatch(CfgBatch.from([DIAMOND]), ["idoms" as never])).toThrow(/idoms/);
    expect(() => analyzeBatch(CfgBatch.from([DIAMOND]), ["toString" as never])).toThrow(/toString/);
  });
});
