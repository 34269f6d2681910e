import { deepStrictEqual } from "node:assert";
import { describe, expect, test } from "vitest";
import { Cfg, reachability } from "../../src/index";
import {
  assertIrreducibleBlocks,
  assertReachability,
  DeletionModel,
  DeletionRecorder,
} from "../support/assertions/deletion";
import {
  deduplicatePairs,
  getEdges,
  createReferenceGraph,
  enumerateProduct,
  sortNumbers,
  enumerateSubsets,
} from "../support/reference-graph";
import { computeExpectedRemovals, deleteEdge } from "../support/oracles/deletion";
import {
  findLiveBlocks,
  findReachable,
  computeReachableMask,
  toMask,
} from "../support/oracles/search";
import { createSeededRandom, range, toShuffled } from "../support/generators/random";
import { adversarialGraphs } from "../support/generators/adversarial-graphs";
import {
  deletionGraphs,
  formerlyIrreducibleLoops,
  worstCaseGraphs,
} from "../support/generators/edit-sequences";
import { forRandomFixtures, createIndexedFixture } from "../support/cfg-fixture";

function createRecordedReachability(successors: number[][], handlers?: number[][]) {
  const fixture = createIndexedFixture(createReferenceGraph(successors, handlers));
  const recorder = new DeletionRecorder(fixture);
  return { live: reachability(fixture.cfg, recorder.callbacks), recorder };
}

/** Deletes each edge in order, comparing the returned blocks with a full search. */
function assertDeletions(successors: number[][], deletions: number[][]) {
  const live = reachability(Cfg.fromSuccessors(successors));
  const lists = successors.map((list) => [...list]);
  let before = findReachable(lists, [0]);
  for (const [from, to] of deletions) {
    lists[from].splice(lists[from].indexOf(to), 1);
    const after = findReachable(lists, [0]);
    const deadBlocks = sortNumbers(live.killEdge(from, to));
    const expected = sortNumbers([...before].filter((block) => !after.has(block)));
    if (deadBlocks.join() !== expected.join())
      deepStrictEqual({ successors, from, to, deadBlocks }, { deadBlocks: expected });
    before = after;
  }
}

describe("equals a full search", () => {
  test("through random deletions and folds, in results, callbacks and queries", () => {
    forRandomFixtures(250, (fixture, random) => {
      const model = new DeletionModel(fixture);
      if (random(2)) model.assertState();
      for (let step = 0; step < 5 + fixture.blocks.length; step++) {
        model.applyRandomDeletion(random);
        if (random(15) === 0) model.assertState();
      }
      model.assertState();
    });
  });

  test("while every edge is deleted, starting with those that preserve reachability", () => {
    forRandomFixtures(150, ({ cfg, graph, blocks }, random) => {
      // Random deletions soon disconnect the graph; this order forces many support updates.
      const live = reachability(cfg);
      const liveCount = findLiveBlocks(graph).size;
      let current = graph;
      for (const preserveReachability of [true, false]) {
        for (const { from, to, kind } of toShuffled(getEdges(current), random)) {
          const next = deleteEdge(current, from, to, kind);
          const after = findLiveBlocks(next).size;
          if (preserveReachability && after < liveCount) continue;
          deepStrictEqual(
            live.killEdge(blocks[from], blocks[to], kind).length,
            findLiveBlocks(current).size - after,
          );
          current = next;
        }
      }
    });
  });

  test.each([1, 2, 3, 4])(
    "on every graph of %i blocks under every single deletion",
    (blockCount) => {
      for (const successors of enumerateProduct(
        range(blockCount).map(() => enumerateSubsets(blockCount)),
      )) {
        const cfg = Cfg.fromSuccessors(successors);
        const masks = successors.map(toMask);
        const before = computeReachableMask(masks);
        for (let from = 0; from < blockCount; from++) {
          for (const to of successors[from]) {
            const expected =
              before - computeReachableMask(masks.with(from, masks[from] - (1 << to)));
            const deadBlocks = toMask(reachability(cfg).killEdge(from, to));
            if (deadBlocks !== expected)
              deepStrictEqual({ successors, from, to, deadBlocks }, { deadBlocks: expected });
          }
        }
      }
    },
  );

  test.each([...adversarialGraphs, ...deletionGraphs, ...worstCaseGraphs])(
    "on a $name (reversed: $reversed)",
    (family) => {
      const { successors, deletions } = family.build(300);
      assertDeletions(successors, deletions);
    },
  );

  test("on two-way paths with random chords, where supporting paths are often replaced", () => {
    const random = createSeededRandom(1);
    for (let round = 0; round < 300; round++) {
      const blockCount = 5 + random(40);
      const successors = range(blockCount).map((block) => [
        ...[block + 1, block - 1].filter((to) => to > 0 && to < blockCount),
        ...range(random(block === 0 ? blockCount : 3)).map(() => random(blockCount)),
      ]);
      const edges = successors.flatMap((targets, from) => targets.map((to) => [from, to]));
      assertDeletions(successors, toShuffled(edges, random));
    }
  });

  test.each(formerlyIrreducibleLoops)(
    "in isIrreducible on a $name (reversed: $reversed)",
    ({ build }) => {
      const { successors, deletions } = build(20);
      const fixture = createIndexedFixture(createReferenceGraph(successors));
      const live = reachability(fixture.cfg);
      let current = fixture.graph;
      for (const [from, to] of deletions) {
        assertIrreducibleBlocks(fixture, live, current);
        live.killEdge(from, to);
        current = deleteEdge(current, from, to, "successor");
      }
    },
  );
});

describe("killEdge", () => {
  test("returns a block whose only other predecessor was never reachable", () => {
    const { live, recorder } = createRecordedReachability([[1], [], [1]]);
    expect(live.killEdge(0, 1)).toEqual([1]);
    expect(recorder.takeEvents()).toEqual({ blocks: [1], edges: [] });
  });

  test("reports no edge into a block that becomes unreachable in the same call", () => {
    const { live, recorder } = createRecordedReachability([[1, 4], [2, 3], [3], [4], []]);
    live.killEdge(0, 1);
    expect(recorder.takeEvents()).toEqual({ blocks: [1, 2, 3], edges: [[3, 4]] });
  });

  test("reports a pair only when its last edge of either kind is deleted", () => {
    const { live, recorder } = createRecordedReachability([[1, 2, 2], [2], []], [[2], [], []]);
    live.killEdge(0, 2);
    live.killEdge(0, 2);
    expect(recorder.takeEvents().edges).toEqual([]);
    live.killEdge(0, 2, "handler");
    expect(recorder.takeEvents().edges).toEqual([[0, 2]]);
  });

  test("does nothing the second time", () => {
    const { live } = createRecordedReachability([[1], []]);
    expect([live.killEdge(0, 1), live.killEdge(0, 1)]).toEqual([[1], []]);
  });

  test("makes a two-entry loop reducible by removing one entry", () => {
    const { live } = createRecordedReachability([[1, 2], [2], [1]]);
    expect(live.isIrreducible(1)).toBe(true);
    live.killEdge(0, 1);
    expect([live.isReachable(1), live.isIrreducible(1)]).toEqual([true, false]);
  });
});

test("foldBranch keeps one of several parallel edges, and the handlers", () => {
  const { live } = createRecordedReachability([[1, 2, 1], [], [], []], [[3], [], [], []]);
  expect(live.foldBranch(0, 1)).toEqual([2]);
  expect([live.toCfg().successors(0), live.toCfg().handlers(0)]).toEqual([[1], [3]]);
});

test("an edge that never existed is not live", () => {
  const { live } = createRecordedReachability([[1], []]);
  expect([live.isEdgeLive(1, 0), live.isEdgeLive(0, 1, "handler")]).toEqual([false, false]);
});

test("clones, and clones of clones, are independent", () => {
  forRandomFixtures(80, (fixture, random) => {
    const models = [new DeletionModel(fixture)];
    for (let step = 0; step < 30; step++) {
      const model = models[random(models.length)];
      if (random(8) === 0) models.push(new DeletionModel(fixture, model));
      else model.applyRandomDeletion(random);
    }
    for (const model of models) model.assertState();
  });
});

test("callbacks see the final state, may delete more edges, and receive each event once", () => {
  forRandomFixtures(250, (fixture, random) => {
    const { cfg, graph, blocks, getIndex } = fixture;
    const pending = toShuffled(getEdges(graph), random).slice(0, 12);
    const recorder = new DeletionRecorder(fixture);
    let current = graph;

    const deleteNextEdge = () => {
      const edge = pending.pop();
      if (!edge) return;
      const before = current;
      current = deleteEdge(before, edge.from, edge.to, edge.kind);
      const expected = computeExpectedRemovals(before, current).blocks;
      deepStrictEqual(
        sortNumbers(live.killEdge(blocks[edge.from], blocks[edge.to], edge.kind).map(getIndex)),
        expected,
      );
    };
    const handleEvent = () => {
      if (random(4) === 0) assertReachability(fixture, live, current);
      if (random(2) === 0) deleteNextEdge();
    };
    const live = reachability(cfg, {
      onDeadBlock: (block) => (recorder.callbacks.onDeadBlock(block), handleEvent()),
      onDeadEdge: (from, to) => (recorder.callbacks.onDeadEdge(from, to), handleEvent()),
    });
    while (pending.length > 0) deleteNextEdge();

    const events = recorder.takeEvents();
    const liveBlocks = findLiveBlocks(current);
    deepStrictEqual(events.edges, deduplicatePairs(events.edges));
    deepStrictEqual(
      { ...events, edges: events.edges.filter(([, to]) => liveBlocks.has(to)) },
      computeExpectedRemovals(graph, current),
    );
  });
});

test("a long cascade of deletions from callbacks does not overflow the stack", () => {
  // Each callback deletes the edge to the next case, as when one fold enables the next.
  const caseCount = 30_000;
  const cases = range(caseCount).map((index) => index + 1);
  let deadCount = 0;
  const live = reachability(Cfg.fromSuccessors([cases, ...cases.map(() => [])]), {
    onDeadBlock(block) {
      deadCount++;
      if (block < caseCount) live.killEdge(0, block + 1);
    },
  });
  expect(live.killEdge(0, 1)).toEqual([1]);
  expect(deadCount).toBe(caseCount);
});
