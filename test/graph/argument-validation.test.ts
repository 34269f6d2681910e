/* eslint-disable @typescript-eslint/no-explicit-any -- these calls violate the types on purpose */
// `toThrow(error)` compares both the class and the whole message.
import { afterEach, describe, expect, test } from "vitest";
import * as blockflow from "../../src/index";
import { assertAllAnalyses } from "../support/assertions/analyses";
import { DeletionModel } from "../support/assertions/deletion";
import { createIndexedFixture, createKeyedFixture } from "../support/cfg-fixture";
import { createSeededRandom } from "../support/generators/random";
import { createReferenceGraph } from "../support/reference-graph";

const api: any = blockflow;
const { Cfg } = api;
const graph = createReferenceGraph([[1, 2], [2], [1, 3], []], [[3], [], [], []]);
const controlModel = new DeletionModel(createIndexedFixture(graph));
const cfg: any = controlModel.fixture.cfg;
const live: any = controlModel.live;

// A call that throws must leave existing objects unchanged.
afterEach(() => {
  controlModel.assertState();
  assertAllAnalyses(controlModel.fixture, createSeededRandom(1));
});

type InvalidValue = [value: unknown, formatted: string, ErrorClass: ErrorConstructor];

const INVALID_INDICES: InvalidValue[] = [
  ...[9, 4, -1, 1.5, NaN, Infinity, 2 ** 32 + 1].map((value): InvalidValue => [
    value,
    `${value}`,
    RangeError,
  ]),
  ["1", '"1"', TypeError],
  [1n, "1n", TypeError],
  [true, "true", TypeError],
  [null, "null", TypeError],
  [undefined, "undefined", TypeError],
];

describe.each(INVALID_INDICES)("the invalid block index %o", (value, formatted, ErrorClass) => {
  const createError = (name: string) =>
    new ErrorClass(`${name} must be an integer from 0 to 3, got ${formatted}.`);

  test(`throws ${ErrorClass.name} as an edge's endpoint`, () => {
    const lists = [[], [], [1, value], []];
    expect(() => Cfg.fromSuccessors(lists)).toThrow(createError("successors[2][1]"));
    expect(() => Cfg.fromSuccessors(graph.successors, { handlers: lists })).toThrow(
      createError("handlers[2][1]"),
    );
    expect(() => Cfg.fromEdges(4, [[value, 2]])).toThrow(createError("edges[0][0]"));
    expect(() => Cfg.fromEdges(4, [[2, value]])).toThrow(createError("edges[0][1]"));
    const targets = typeof value === "number" ? Float64Array.of(value) : [value];
    expect(() => Cfg.fromCsr(Int32Array.of(0, 0, 0, 1, 1), targets)).toThrow(
      createError("targets[0], an edge of block 2,"),
    );
  });

  // An undefined entry defaults to block 0.
  if (value === undefined) return;

  test(`throws ${ErrorClass.name} as the entry`, () => {
    const [options, error] = [{ entry: value }, createError("entry")];
    expect(() => Cfg.fromSuccessors(graph.successors, options)).toThrow(error);
    expect(() => Cfg.fromEdges(4, [], options)).toThrow(error);
    expect(() => Cfg.fromCsr(new Int32Array(5), new Int32Array(), options)).toThrow(error);
  });
});

describe("every query throws for a block of another graph", () => {
  const cases: [string, any, string, InvalidValue[]][] = [
    ["numbers", createIndexedFixture(graph), "an integer from 0 to 3", INVALID_INDICES],
    [
      "strings",
      createKeyedFixture(graph, (index) => `b${index}`),
      "a block of this graph",
      [
        ["b9", '"b9"', RangeError],
        [1, "1", RangeError],
      ],
    ],
    [
      "objects",
      createKeyedFixture(graph, (id) => ({ id })),
      "a block of this graph",
      [
        [{ id: 1 }, "[Object with id 1]", RangeError],
        [Object.create(null), "[Object]", RangeError],
        [Symbol("x"), "Symbol(x)", RangeError],
      ],
    ],
  ];

  test.each(cases)("when blocks are %s", (_, { cfg, blocks: [entry] }, expected, foreignBlocks) => {
    const tree = api.dominators(cfg);
    const state = api.reachability(cfg);
    const getEffect = (block) => ({
      peak: 0,
      deltas: [...cfg.successors(block), ...cfg.handlers(block)].fill(0),
    });
    const queries: [owner: any, methods: string[], parameters: string[]][] = [
      [cfg, ["successors", "handlers", "predecessors"], ["block"]],
      [tree, ["has", "idom", "children", "frontier"], ["block"]],
      [tree, ["dominates"], ["dominator", "block"]],
      [tree, ["commonDominator"], ["a", "b"]],
      [api.stronglyConnectedComponents(cfg), ["componentOf", "inCycle"], ["block"]],
      [api.controlDependence(cfg), ["controllersOf"], ["block"]],
      [api.loops(cfg), ["loopOf", "depth"], ["block"]],
      [state, ["isReachable", "isIrreducible"], ["block"]],
      [state, ["isEdgeLive", "killEdge"], ["from", "to"]],
      [state, ["foldBranch"], ["from", "keep"]],
      [api.removeEmptyBlocks(cfg, () => false), ["forward"], ["block"]],
      [api.stackDepth(cfg, getEffect), ["at"], ["block"]],
    ];
    for (const [block, formatted, ErrorClass] of foreignBlocks) {
      const createError = (name: string) =>
        new ErrorClass(`${name} must be ${expected}, got ${formatted}.`);
      for (const [owner, methods, parameters] of queries) {
        for (const invalidParameter of parameters) {
          const args = parameters.map((name) => (name === invalidParameter ? block : entry));
          for (const method of methods)
            expect(() => owner[method](...args), method).toThrow(createError(invalidParameter));
        }
      }
      expect(() => tree.iteratedFrontier([entry, block])).toThrow(createError("blocks[1]"));
      expect(() => api.postDominators(cfg, { exits: [block] })).toThrow(createError("exits[0]"));
      expect(() => api.controlDependence(cfg, { exits: [block] })).toThrow(createError("exits[0]"));
    }
  });
});

const formatOffsetError = (index: number, previous: number, edgeCount: number, actual: number) =>
  `offsets[${index}] must be an integer from ${previous} (the previous offset) to ${edgeCount} (targets.length), got ${actual}.`;

const createFromCall = (successors: unknown) => () => Cfg.from({ entry: "top", successors });
const createStackCall = (overrides: object) => () =>
  api.stackDepth(Cfg.fromSuccessors([[1], []]), (block) =>
    block === 0 ? { peak: 1, deltas: [1], ...overrides } : { peak: 0, deltas: [] },
  );
const getOverflowingEffect = (block) => ({ peak: 2 ** 30, deltas: block < 2 ? [2 ** 30] : [] });

/** Each key is the expected message of its call. */
const RANGE_ERRORS: Record<string, () => unknown> = {
  "blockCount must be a positive integer, got 2.5.": () => Cfg.fromEdges(2.5, []),
  "The graph has at least 4294967298 blocks, but the limit is 12000000.": () =>
    Cfg.fromEdges(2 ** 32 + 2, []),
  "handlers.length must be at most 1 (successors.length), got 2.": () =>
    Cfg.fromSuccessors([[]], { handlers: [[], [0]] }),
  "offsets[0] must be 0, got 1.": () => Cfg.fromCsr([1, 2], [0, 0]),
  [formatOffsetError(2, 2, 2, 1)]: () => Cfg.fromCsr(Int32Array.of(0, 2, 1, 2), [0, 0]),
  [formatOffsetError(1, 0, 2, 3)]: () => Cfg.fromCsr(Int32Array.of(0, 3), [0, 0]),
  [formatOffsetError(1, 0, 1, 0.5)]: () => Cfg.fromCsr(Float64Array.of(0, 0.5, 1), [0]),
  'blocks must be distinct, got "top" twice.': () =>
    Cfg.from({ blocks: ["top", "top"], successors: () => [] }),
  "The graph has no successor edge from block 3 to 1.": () => live.killEdge(3, 1),
  "The graph has no handler edge from block 0 to 1. There is a successor edge between them.": () =>
    live.killEdge(0, 1, "handler"),
  "The graph has no successor edge from block 1 to 3.": () => live.foldBranch(1, 3),
  "The graph has no successor edge from block 1 to 2.": () =>
    api.reachability(Cfg.fromEdges(3, [])).foldBranch(1, 2),
  "The graph has no successor edge from block 0 to 3. There is a handler edge between them.": () =>
    live.foldBranch(0, 3),
  "The graph has no successor edge from block 0 to 0.": () => api.simplifyBranches(cfg, () => 0),
  'The result of decide for block 0 must be one of its successors or undefined, got "1".': () =>
    api.simplifyBranches(cfg, () => "1"),
  "component must be an integer from 0 to 2, got 7.": () =>
    api.stronglyConnectedComponents(cfg).members(7),
  "component must be an integer from 0 to 2, got -1.": () =>
    api.stronglyConnectedComponents(cfg).cycle(-1),
  "isEmpty returned true for block 2, which has 2 successors. Fold the branch first, or keep the block.":
    () => api.removeEmptyBlocks(cfg, (block) => block === 2),
  "deltas.length of block 0 must be 1, one for each edge, got 0.": createStackCall({ deltas: [] }),
  "deltas.length of block 0 must be 1, one for each edge, got 2.": createStackCall({
    deltas: [1, 1],
  }),
  "deltas[0] of block 0 must be a 32-bit integer, got 0.5.": createStackCall({ deltas: [0.5] }),
  "deltas[0] of block 0 must be a 32-bit integer, got 4294967296.": createStackCall({
    deltas: [2 ** 32],
  }),
  "peak of block 0 must be a 32-bit integer, got NaN.": createStackCall({ peak: NaN }),
  "Block 1 takes the stack depth past 32 bits, from 1073741824.": () =>
    api.stackDepth(Cfg.fromSuccessors([[1], [2], []]), getOverflowingEffect),
};

const TYPE_ERRORS: Record<string, () => unknown> = {
  "successors must be an array of arrays, got [Object].": () => Cfg.fromSuccessors({ 0: [] }),
  "successors[1] must be an array, got 0.": () => Cfg.fromSuccessors([[1], 0]),
  "successors[1] must be an array, got undefined.": () => Cfg.fromSuccessors([[1], undefined]),
  "edges must be an array or another iterable, got 5.": () => Cfg.fromEdges(2, 5),
  "edges[0] must be a pair [from, to], got null.": () => Cfg.fromEdges(2, [null]),
  "successors must be a function, got undefined.": createFromCall(undefined),
  'successors("top") must be an array or another iterable, got undefined.': createFromCall(
    () => {},
  ),
  'successors("top") must be an array or another iterable, got "end".': createFromCall(() => "end"),
  'successors("top")[0] must be a block, got undefined.': createFromCall(() => [undefined]),
  'successors("top")[0] must be a block, got null.': createFromCall(() => [null]),
  'kind must be "successor" or "handler", got "jump".': () => live.killEdge(0, 1, "jump"),
  "onDeadBlock must be a function, got 5.": () => api.reachability(cfg, { onDeadBlock: 5 }),
  "predicate must be a function, got undefined.": () => cfg.filterEdges(),
  "decide must be a function, got undefined.": () => api.simplifyBranches(cfg),
  "isEmpty must be a function, got undefined.": () => api.removeEmptyBlocks(cfg),
  "effectOf must be a function, got undefined.": () => api.stackDepth(cfg),
  "The stack effect of block 0 must be { peak, deltas }, got undefined.": () =>
    api.stackDepth(cfg, () => undefined),
  "batch must be a CfgBatch, got an array of length 1.": () => api.analyzeBatch([[[]]], ["idom"]),
  'buffer must be an ArrayBuffer or a view of one, got "abcd".': () =>
    api.CfgBatch.fromBuffer("abcd"),
};

test.each(Object.entries(RANGE_ERRORS))("throws RangeError: %s", (message, call) => {
  expect(call).toThrow(new RangeError(message));
});

test.each(Object.entries(TYPE_ERRORS))("throws TypeError: %s", (message, call) => {
  expect(call).toThrow(new TypeError(message));
});

test("every constructor throws RangeError for a graph with no blocks", () => {
  const error = new RangeError("The graph is empty, but needs at least one block: its entry.");
  expect(() => Cfg.fromSuccessors([])).toThrow(error);
  expect(() => Cfg.fromEdges(0, [])).toThrow(error);
  expect(() => Cfg.fromCsr([0], [])).toThrow(error);
  expect(() => Cfg.from({ blocks: [], successors: () => [] })).toThrow(error);
});

const NOT_A_CFG = new TypeError(
  "cfg must be a Cfg, such as Cfg.from returns, got an array of length 2.",
);

test.each([
  ...["preorder", "postorder", "reversePostorder", "breadthFirst", "unreachableBlocks"],
  ...["stronglyConnectedComponents", "topologicalOrder", "dominators", "postDominators", "loops"],
  ...["controlDependence", "reachability", "removeUnreachable", "mergeBlocks", "coldBlocks"],
])("%s throws TypeError for successor lists instead of a Cfg", (name) => {
  expect(() => api[name]([[1], []])).toThrow(NOT_A_CFG);
});

test.each(["simplifyBranches", "removeEmptyBlocks", "stackDepth"])(
  "%s throws TypeError for successor lists before it calls its callback",
  (name) => expect(() => api[name]([[1], []], () => expect.unreachable())).toThrow(NOT_A_CFG),
);
