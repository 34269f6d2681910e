import { deepStrictEqual } from "node:assert";
import { describe, expect, test } from "vitest";
import {
  Cfg,
  coldBlocks,
  dominators,
  loops,
  postDominators,
  reachability,
  removeUnreachable,
  stackDepth,
  stronglyConnectedComponents,
} from "../../src/index";
import { loadCorpus, type CorpusGraph } from "../support/corpus";
import { sortNumbers } from "../support/reference-graph";

function forEachGraph<Item extends CorpusGraph>(
  graphs: Item[],
  assertGraph: (cfg: Cfg<number>, graph: Item) => void,
) {
  expect(graphs.length).toBeGreaterThan(100);
  for (const graph of graphs) {
    try {
      assertGraph(Cfg.fromSuccessors(graph.successors, { handlers: graph.handlers }), graph);
    } catch (cause) {
      throw new Error(`Result mismatch for ${graph.name}`, { cause });
    }
  }
}

function getIdoms(cfg: Cfg<number>, tree = dominators(cfg)) {
  return cfg.blocks.map((block) => tree.idom(block) ?? -1);
}

describe("matches Julia on", () => {
  const graphs = loadCorpus("julia");

  test("immediate dominators", () => {
    forEachGraph(graphs, (cfg, graph) => deepStrictEqual(getIdoms(cfg), graph.expect.idom));
  });

  test("the blocks in irreducible loops", () => {
    forEachGraph(graphs, (cfg, graph) => {
      const live = reachability(cfg);
      const actual = cfg.blocks.filter((block) => live.isIrreducible(block));
      deepStrictEqual(actual, graph.expect.irreducible);
    });
  });

  test("the blocks that each deletion makes unreachable", () => {
    forEachGraph(graphs, (cfg, graph) => {
      const live = reachability(cfg);
      const deletions = graph.expect.kills.map(([from, to]) => [
        from,
        to,
        sortNumbers(live.killEdge(from, to)),
      ]);
      deepStrictEqual(deletions, graph.expect.kills);
    });
  });
});

describe("matches LLVM on", () => {
  const graphs = loadCorpus("llvm");

  test("immediate dominators", () => {
    forEachGraph(graphs, (cfg, graph) => deepStrictEqual(getIdoms(cfg), graph.expect.idom));
  });

  test("immediate post-dominators", () => {
    forEachGraph(
      graphs.filter((graph) => graph.expect.ipdom),
      (cfg, graph) => deepStrictEqual(getIdoms(cfg, postDominators(cfg)), graph.expect.ipdom),
    );
  });

  test("dominance frontiers", () => {
    forEachGraph(graphs, (cfg, graph) => {
      const tree = dominators(cfg);
      const actual = cfg.blocks.map((block) => tree.frontier(block));
      deepStrictEqual(actual, graph.expect.frontiers);
    });
  });

  test("the number of reachable components", () => {
    forEachGraph(graphs, (cfg, graph) =>
      deepStrictEqual(
        stronglyConnectedComponents(removeUnreachable(cfg).cfg).count,
        graph.expect.sccCount,
      ),
    );
  });

  test("cycles, when successors are searched in LLVM's order", () => {
    type Cycle = { header: number; depth: number } & Record<"entries" | "blocks", Iterable<number>>;
    const normalizeCycles = (cycles: readonly Cycle[]) =>
      cycles
        .map(({ header, depth, entries, blocks }) => ({
          header,
          depth,
          entries: sortNumbers(entries),
          blocks: sortNumbers(blocks),
        }))
        .sort((a, b) => a.header - b.header);

    forEachGraph(graphs, (_, graph) => {
      const reversed = Cfg.fromSuccessors(graph.successors.map((list) => list.toReversed()));
      deepStrictEqual(normalizeCycles(loops(reversed).all), normalizeCycles(graph.expect.cycles));
    });
  });

  test("which graphs are reducible, and their loop depths", () => {
    forEachGraph(graphs, (cfg, graph) => {
      const forest = loops(cfg);
      const isReducible = graph.expect.cycles.every((cycle) => cycle.entries.length === 1);
      deepStrictEqual(forest.isReducible, isReducible);
      const depths = cfg.blocks.map((block) => forest.depth(block));
      if (isReducible) deepStrictEqual(depths, graph.expect.loopDepth);
    });
  });
});

describe("matches CPython on", () => {
  const graphs = loadCorpus("cpython");

  test("co_stacksize", () => {
    forEachGraph(graphs, (cfg, { peak, deltas, expect: { stackSize } }) =>
      deepStrictEqual(
        stackDepth(cfg, (block) => ({ peak: peak[block], deltas: deltas[block] })).max,
        stackSize,
      ),
    );
  });

  test("cold blocks", () => {
    forEachGraph(graphs, (cfg, graph) => deepStrictEqual(coldBlocks(cfg), graph.expect.cold));
  });
});
