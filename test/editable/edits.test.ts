import { inspect } from "node:util";
import { describe, expect, it, vi } from "vitest";
import { Cfg, dominators, EditableCfg, loops, removeUnreachable } from "../../src/index";

const createGraph = (successors: number[][], handlers?: number[][]) =>
  EditableCfg.from(Cfg.fromSuccessors(successors, { handlers }));
const createDiamond = () => createGraph([[1, 2], [3], [3], []]);

describe("edits", () => {
  it("change neither the original nor an earlier result of toCfg", () => {
    const cfg = Cfg.fromSuccessors([[1], []]);
    const graph = EditableCfg.from(cfg);
    const before = graph.toCfg();
    graph.addEdge(graph.splitBlock(1), 1);
    expect([cfg.toJSON(), before.toJSON()]).toEqual(
      Array(2).fill(Cfg.fromSuccessors([[1], []]).toJSON()),
    );
    expect(loops(graph.toCfg()).depth(2)).toBe(1);
  });

  it("leave the blocks of an earlier toCfg as they were", () => {
    const graph = EditableCfg.from(Cfg.from({ blocks: ["a", "b"], successors: () => [] }));
    graph.addEdge("a", graph.addBlock("c"));
    const before = graph.toCfg();
    graph.removeUnreachable();
    graph.addBlock("d");
    graph.addBlock("b");
    const blocks = ["a", "b", "c", "d"];
    expect(blocks.map((block) => before.indexOf(block))).toEqual([0, 1, 2, -1]);
    expect(blocks.map((block) => graph.toCfg().indexOf(block))).toEqual([0, 3, 1, 2]);
  });

  it("choose the first of parallel edges, and keep its index", () => {
    const graph = createGraph([[1, 2, 1, 1], [], []]);
    graph.splitEdge(0, 1);
    graph.redirectEdge(0, 1, 0);
    expect(graph.successors(0)).toEqual([3, 2, 0, 1]);
    graph.removeEdge(0, 2);
    expect(graph.successors(0)).toEqual([3, 0, 1]);
  });

  it("give the handlers to both halves of a split block", () => {
    const graph = createGraph([[1], [], []], [[2], [], []]);
    const secondHalf = graph.splitBlock(0);
    expect([graph.handlers(0), graph.handlers(secondHalf)]).toEqual([[2], [2]]);
    expect([graph.idom(1), graph.idom(2)]).toEqual([secondHalf, 0]);
    expect(graph.mergeWithSuccessor(0)).toBe(secondHalf);
    expect(graph.toJSON()).toEqual(createGraph([[1], [], []], [[2], [], []]).toJSON());
  });

  it("keep an unreachable block's edges until it is removed", () => {
    const graph = createDiamond();
    graph.removeEdge(0, 2);
    expect([graph.isReachable(2), graph.idom(3), graph.predecessors(3)]).toEqual([
      false,
      1,
      [1, 2],
    ]);
    graph.addEdge(0, 2);
    expect(graph.idom(3)).toBe(0);
    graph.removeEdge(0, 1);
    expect(graph.removeUnreachable()).toEqual({ removedBlocks: [1], removedEdges: [[1, 3]] });
    expect([graph.has(1), graph.blockCount, graph.toCfg().blocks]).toEqual([false, 3, [0, 2, 3]]);
  });
});

describe("new blocks", () => {
  it("default to a number above all that were used", () => {
    const graph = createDiamond();
    expect(graph.addBlock()).toBe(4);
    graph.removeUnreachable();
    expect([graph.addBlock(), graph.addBlock(20), graph.addBlock(), graph.addBlock(4)]).toEqual([
      5, 20, 21, 4,
    ]);
    expect(graph.toCfg().blocks).toEqual([0, 1, 2, 3, 5, 20, 21, 4]);
  });

  it("have a default in the result of a pass", () => {
    const { cfg } = removeUnreachable(Cfg.fromSuccessors([[2], [], []]));
    expect(EditableCfg.from(cfg).addBlock()).toBe(3);
  });

  it("need no index from getIndex, which an editable graph never calls", () => {
    const blocks = [{ index: 0 }, { index: 1 }];
    const getIndex = vi.fn((block: { index: number }) => block.index);
    const cfg = Cfg.from({ blocks, getIndex, successors: ({ index }) => blocks.slice(index + 1) });
    getIndex.mockClear();
    const graph = EditableCfg.from(cfg);
    const inserted = graph.splitEdge(blocks[0], blocks[1], { index: 1 });
    blocks[1].index = 2;
    expect(graph.idom(blocks[1])).toBe(inserted);
    expect(dominators(graph.toCfg()).idom(blocks[1])).toBe(inserted);
    expect(getIndex).not.toHaveBeenCalled();
  });
});

describe("a wrong edit throws, names the values and changes nothing", () => {
  /** 5 has been removed, and 6 and 7 are unreachable. */
  function createFixture() {
    const graph = createGraph([[1, 2], [3], [3], [4], [0], []], [[], [], [], [2], [], []]);
    graph.removeUnreachable();
    graph.addEdge(graph.addBlock(), 6);
    graph.addBlock();
    return graph;
  }
  const cases: [(graph: EditableCfg<unknown>) => unknown, ErrorConstructor, string][] = [
    [(graph) => graph.addEdge(9, 0), RangeError, "from must be a block of this graph, got 9."],
    [(graph) => graph.addEdge(0, 5), RangeError, "to must be a block of this graph, got 5."],
    [(graph) => graph.addEdge(0, "1"), TypeError, 'to must be a block of this graph, got "1".'],
    [
      (graph) => graph.addEdge(0, 1, "catch" as never),
      TypeError,
      'kind must be "successor" or "handler", got "catch".',
    ],
    [(graph) => graph.splitBlock(-1), RangeError, "block must be a block of this graph, got -1."],
    [
      (graph) => graph.redirectEdge(0, 1, 1.5),
      RangeError,
      "newTarget must be a block of this graph, got 1.5.",
    ],
    [
      (graph) => graph.dominates(5, 0),
      RangeError,
      "dominator must be a block of this graph, got 5.",
    ],
    [(graph) => graph.removeEdge(0, 3), RangeError, "no successor edge from block 0 to 3."],
    [
      (graph) => graph.redirectEdge(3, 2, 1),
      RangeError,
      "from block 3 to 2. There is a handler edge between them.",
    ],
    [
      (graph) => graph.splitEdge(0, 1, 30, "handler"),
      RangeError,
      "no handler edge from block 0 to 1. There is a successor",
    ],
    [
      (graph) => graph.addBlock(7),
      RangeError,
      "newBlock must be a block that is not in this graph yet, got 7.",
    ],
    [(graph) => graph.splitEdge(0, 1, 2), RangeError, "not in this graph yet, got 2."],
    [(graph) => graph.splitBlock(0, null), TypeError, "newBlock must be a block, got null."],
    [
      (graph) => graph.mergeWithSuccessor(0),
      RangeError,
      "Block 0 cannot be merged with its successor: it must have 1 successor, got 2.",
    ],
    [(graph) => graph.mergeWithSuccessor(7), RangeError, "it must have 1 successor, got 0."],
    [(graph) => graph.mergeWithSuccessor(1), RangeError, "3 must have 1 incoming edge, got 2."],
    [(graph) => graph.mergeWithSuccessor(3), RangeError, "4 must have the same handlers"],
    [(graph) => graph.mergeWithSuccessor(4), RangeError, "0 is the entry."],
    [(graph) => graph.mergeWithSuccessor(6), RangeError, "it is its own successor."],
  ];
  it.each(cases)("%#: %s", (edit, errorType, message) => {
    const graph = createFixture();
    expect(() => edit(graph)).toThrow(errorType);
    expect(() => edit(graph)).toThrow(message);
    expect(graph.toJSON()).toEqual(createFixture().toJSON());
    expect([graph.addBlock(), graph.idom(4)]).toEqual([8, 3]);
  });

  it("for an omitted newBlock where blocks are not numbers", () => {
    const graph = EditableCfg.from(Cfg.from({ entry: "start", successors: () => [] }));
    expect(() => graph.addBlock()).toThrow(
      new TypeError("newBlock must be a block, got undefined."),
    );
    expect(graph.blockCount).toBe(1);
  });

  it("for a source that is not a Cfg", () => {
    expect(() => EditableCfg.from([[1], []] as never)).toThrow(/^cfg must be a Cfg/);
  });
});

describe("the object", () => {
  it("is rejected by an analysis, with an error that names toCfg", () => {
    expect(() => loops(createDiamond() as never)).toThrow(
      "cfg must be a Cfg, such as its toCfg() returns, got [EditableCfg].",
    );
  });

  it("works when frozen", () => {
    const graph = createDiamond();
    Object.freeze(graph);
    for (let count = 0; count < 50; count++) graph.splitBlock(0);
    expect(graph.idom(3)).toBe(4);
  });

  it("equals no other graph", () => {
    expect(createDiamond()).not.toEqual(createGraph([[]]));
  });

  it("prints its edges", () => {
    expect(inspect(createGraph([[0]]))).toMatch(/^EditableCfg {[^]*successors: \[ 0 ]/);
  });

  it("returns fresh lists", () => {
    const graph = createDiamond();
    for (const list of [graph.successors(0), graph.predecessors(3), graph.children(0)])
      list.length = 0;
    expect([graph.successors(0), graph.predecessors(3), graph.children(0)]).toEqual([
      [1, 2],
      [1, 2],
      [2, 1, 3],
    ]);
  });
});
