import { describe, expect, it, vi } from "vitest";
import { Cfg, EditableCfg } from "../../src/index";
import { range } from "../support/generators/random";

// The real limits take gigabytes to reach.
vi.mock("../../bindings/input-checks", async (importOriginal) => ({
  ...(await importOriginal<object>()),
  MAX_BLOCK_COUNT: 50_000,
  MAX_EDGE_COUNT: 60_000,
}));

const createPath = (blockCount: number) =>
  range(blockCount).map((block) => (block + 1 < blockCount ? [block + 1] : []));

describe("when memory cannot grow", () => {
  /** Runs `action` while Wasm memory cannot grow. */
  function runWithoutGrowth(action: () => void) {
    const grow = vi.spyOn(WebAssembly.Memory.prototype, "grow").mockImplementation(() => {
      throw new RangeError("Maximum memory size exceeded");
    });
    try {
      action();
    } finally {
      grow.mockRestore();
    }
  }

  // This test is first, so that memory is still too small for anything to be evicted.
  it("every edit throws and changes nothing", () => {
    const cfg = Cfg.fromSuccessors(createPath(300));
    const graph = EditableCfg.from(cfg);
    graph.idom(0);
    runWithoutGrowth(() => {
      expect(() => range(1e6).forEach(() => Cfg.fromSuccessors([[]]))).toThrow(/^Out of memory/);
      for (const edit of [
        () => graph.addEdge(0, 200),
        () => graph.removeEdge(5, 6),
        () => graph.redirectEdge(5, 6, 100),
        () => graph.splitEdge(5, 6),
        () => graph.splitBlock(5),
        () => graph.mergeWithSuccessor(5),
        () => graph.removeUnreachable(),
      ]) {
        expect(edit).toThrow(/^Out of memory/);
      }
    });
    expect(graph.toJSON()).toEqual(cfg.toJSON());
    expect([graph.idom(200), graph.addBlock()]).toEqual([199, 300]);
  });

  it("a graph that cannot grow keeps every edit before that", () => {
    const graph = EditableCfg.from(Cfg.fromSuccessors([[]]));
    let lastBlock = 0;
    runWithoutGrowth(() => {
      expect(() => range(40_000).forEach(() => (lastBlock = graph.splitBlock(lastBlock)))).toThrow(
        /^Out of memory/,
      );
    });
    expect(graph.toJSON()).toEqual(Cfg.fromSuccessors(createPath(lastBlock + 1)).toJSON());
    expect(graph.idom(graph.splitBlock(lastBlock))).toBe(lastBlock);
  });
});

describe("at a limit", () => {
  it("refuses another block, until one is removed", () => {
    const graph = EditableCfg.from(Cfg.fromSuccessors(createPath(49_999)));
    expect(graph.addBlock()).toBe(49_999);
    const message = "The graph has at least 50001 blocks, but the limit is 50000.";
    for (const edit of [
      () => graph.addBlock(),
      () => graph.splitBlock(0),
      () => graph.splitEdge(0, 1),
    ]) {
      expect(edit).toThrow(new RangeError(message));
    }
    expect([graph.blockCount, graph.successors(0)]).toEqual([50_000, [1]]);
    graph.removeUnreachable();
    expect([graph.splitBlock(0), graph.idom(1)]).toEqual([50_000, 50_000]);
  });

  it("refuses another edge, counting the handlers that a split copies", () => {
    const successors = [Array(59_997).fill(1), []];
    const graph = EditableCfg.from(Cfg.fromSuccessors(successors, { handlers: [[1, 1], []] }));
    expect(() => graph.splitBlock(0)).toThrow("at least 60002 edges, but the limit is 60000.");
    graph.addEdge(1, 0);
    expect(() => graph.addEdge(1, 1)).toThrow("at least 60001 edges");
    graph.removeEdge(1, 0);
    graph.addEdge(1, 1);
    expect([graph.blockCount, graph.edgeCount, graph.successors(1)]).toEqual([2, 60_000, [1]]);
  });
});
