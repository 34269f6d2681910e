import { describe, expect, it } from "vitest";
import {
  BLOCK_STYLES,
  EditableFixture,
  type BlockStyle,
  type EditWeights,
} from "../support/editable-fixture";
import { allocateGarbage, createPathCfg, evictAllSegments } from "../support/eviction";
import { adversarialGraphs } from "../support/generators/adversarial-graphs";
import { createSeededRandom, range } from "../support/generators/random";
import { computeNaiveDominators } from "../support/oracles/dominance";
import { createReferenceGraph } from "../support/reference-graph";

type Random = ReturnType<typeof createSeededRandom>;
const STYLES = Object.keys(BLOCK_STYLES) as BlockStyle[];
/** Multiplies the number of graphs, for a longer search than the test suite's. */
const SCALE = Number(process.env.BLOCKFLOW_EDIT_SCALE ?? 1);

/** A path with extra edges of both kinds, each of which spans at most `maxDistance` blocks. */
function createRandomGraph(random: Random, blockCount: number, maxDistance: number) {
  const pickTarget = (block: number) =>
    Math.min(Math.max(block + random(2 * maxDistance) - (maxDistance >> 1), 0), blockCount - 1);
  const blocks = range(blockCount);
  const successors = blocks.map((block) => [
    ...(block + 1 < blockCount && random(30) > 0 ? [block + 1] : []),
    ...range(random(3)).map(() => pickTarget(block)),
  ]);
  const handlers = blocks.map((block) => (random(8) === 0 ? [pickTarget(block)] : []));
  return createReferenceGraph(successors, handlers, random(8) === 0 ? random(blockCount) : 0);
}

function runEdits(fixture: EditableFixture, editCount: number, weights?: EditWeights) {
  for (let edit = 0; edit < editCount; edit++) {
    fixture.applyRandomEdit(weights);
    fixture.assertMatchesModel();
  }
}

describe("after each random edit, every query equals a recomputation", () => {
  it.each(STYLES)("on small graphs of %s", (style) => {
    const random = createSeededRandom(STYLES.indexOf(style));
    for (let count = 0; count < 8 * SCALE; count++) {
      const graph = createRandomGraph(random, 1 + random(16), 1 + random(8));
      runEdits(new EditableFixture(graph, style, random), 40);
    }
  });

  it("on deep dominator trees", () => {
    const random = createSeededRandom(10);
    for (let count = 0; count < 2 * SCALE; count++) {
      const fixture = new EditableFixture(createRandomGraph(random, 150, 2), "indices", random);
      runEdits(fixture, 60, {
        addEdge: 3,
        removeEdge: 1,
        redirectEdge: 2,
        splitBlock: 2,
        splitEdge: 2,
        mergeWithSuccessor: 2,
      });
    }
  });

  it("on blocks with many parallel edges", () => {
    const random = createSeededRandom(11);
    for (let count = 0; count < 4 * SCALE; count++) {
      const createLists = () => range(4).map(() => range(random(30)).map(() => random(4)));
      runEdits(
        new EditableFixture(createReferenceGraph(createLists(), createLists()), "indices", random),
        80,
      );
    }
  });

  it.each(adversarialGraphs)("on the $name (reversed: $reversed)", ({ build }) => {
    const random = createSeededRandom(12);
    for (let count = 0; count < SCALE; count++) {
      runEdits(
        new EditableFixture(createReferenceGraph(build(40).successors), "indices", random),
        30,
      );
    }
  });

  it("with many graphs alive, while memory grows and segments are evicted", () => {
    const random = createSeededRandom(13);
    const fixtures = range(20).map(
      (index) =>
        new EditableFixture(
          createRandomGraph(random, 1 + random(40), 4),
          STYLES[index % STYLES.length],
          random,
        ),
    );
    for (let round = 0; round < 12; round++) {
      if (round % 3 === 0) evictAllSegments();
      // Each of these graphs is larger than any before it, so memory grows under resident records.
      if (round % 6 === 4) createPathCfg(100_000 * round);
      for (const fixture of fixtures) {
        fixture.applyRandomEdit();
        if (random(8) === 0) allocateGarbage(1);
        fixture.assertMatchesModel();
      }
    }
  });
});

it("is exact after many edits without a query", () => {
  const random = createSeededRandom(14);
  for (let count = 0; count < 10 * SCALE; count++) {
    const fixture = new EditableFixture(createRandomGraph(random, 30, 4), "strings", random);
    for (let round = 0; round < 6; round++) {
      for (let edit = random(120); edit > 0; edit--) fixture.applyRandomEdit();
      fixture.assertMatchesModel();
    }
  }
});

it("agrees with the definition of dominance on every pair of blocks", () => {
  const random = createSeededRandom(15);
  for (let count = 0; count < 20 * SCALE; count++) {
    const fixture = new EditableFixture(createRandomGraph(random, 8, 3), "indices", random);
    for (let edit = 0; edit < 15; edit++) {
      fixture.applyRandomEdit();
      const { blocks } = fixture.model;
      const naive = computeNaiveDominators(fixture.model.toReferenceGraph());
      expect(blocks.map((a) => blocks.map((b) => fixture.graph.dominates(a, b)))).toEqual(
        blocks.map((_, a) => blocks.map((_, b) => naive.dominates(a, b))),
      );
    }
  }
});

it.each(STYLES)("keeps the order of %s while removed blocks are reclaimed", (style) => {
  const random = createSeededRandom(16);
  const fixture = new EditableFixture(createRandomGraph(random, 5, 2), style, random);
  runEdits(fixture, 600, {
    addBlock: 4,
    splitBlock: 1,
    mergeWithSuccessor: 6,
    removeUnreachable: 2,
  });
});
