import fc from "fast-check";
import { createReferenceGraph, type ReferenceGraph } from "../reference-graph";
import { range, createSeededRandom, toShuffled } from "./random";

export type Random = (bound: number) => number;

/** Generated edge by edge, so that fast-check can shrink a failure to a few blocks. */
const smallGraphArbitrary: fc.Arbitrary<ReferenceGraph> = fc
  .integer({ min: 1, max: 9 })
  .chain((blockCount) => {
    const block = fc.nat(blockCount - 1);
    const createListArbitrary = (maxLength: number) => fc.array(block, { maxLength });
    const createListsArbitrary = (list: fc.Arbitrary<number[]>) =>
      fc.array(list, { minLength: blockCount, maxLength: blockCount });
    return fc.record(
      {
        successors: createListsArbitrary(createListArbitrary(3)),
        handlers: createListsArbitrary(
          fc.oneof({ arbitrary: createListArbitrary(0), weight: 2 }, createListArbitrary(2)),
        ),
        entry: block,
      },
      { noNullPrototype: true },
    );
  });

/**
 * A graph in one of several styles. Uniformly random edges nearly always give one big irreducible
 * loop, so most styles keep edges short, which gives nests, sequences of loops and deep trees.
 */
export function createRandomGraph(random: Random, blockCount: number): ReferenceGraph {
  const maxEdgeSpan = [3, 5, 8, blockCount][random(4)];
  const backwardPercent = [0, 20, 35, 50, 50][random(5)];
  const fallThroughPercent = [50, 90, 100, 100][random(4)];
  const handlerPercent = [0, 0, 25][random(3)];
  const pickNearbyBlock = (block: number) =>
    random(100) < backwardPercent
      ? Math.max(0, block - random(maxEdgeSpan + 1))
      : Math.min(blockCount - 1, block + 1 + random(maxEdgeSpan));

  const successors = range(blockCount).map((block) => {
    if (block === blockCount - 1 && random(4) > 0) return [];
    const degree = random(60) === 0 ? 10 + random(60) : [0, 0, 1, 1, 2][random(5)];
    const targets = range(degree).map(() => pickNearbyBlock(block));
    if (block + 1 < blockCount && random(100) < fallThroughPercent) targets.push(block + 1);
    return toShuffled(targets, random);
  });
  const handlers = range(blockCount).map((block) =>
    random(100) < handlerPercent ? range(1 + random(2)).map(() => pickNearbyBlock(block)) : [],
  );

  const original = random(2) ? toShuffled(range(blockCount), random) : range(blockCount);
  const newIndexByBlock: number[] = [];
  original.forEach((block, newIndex) => (newIndexByBlock[block] = newIndex));
  const renumberLists = (lists: number[][]) =>
    original.map((block) => lists[block].map((to) => newIndexByBlock[to]));
  return createReferenceGraph(
    renumberLists(successors),
    renumberLists(handlers),
    newIndexByBlock[0],
  );
}

const seedArbitrary = fc.noShrink(fc.noBias(fc.integer()));

const largeGraphArbitrary: fc.Arbitrary<ReferenceGraph> = fc
  .tuple(seedArbitrary, fc.integer({ min: 2, max: 60 }))
  .map(([seed, blockCount]) => createRandomGraph(createSeededRandom(seed), blockCount));

/** Self loops, parallel edges, handlers, dead blocks, wide switches and any entry all occur. */
export const graphArbitrary: fc.Arbitrary<ReferenceGraph> = fc.oneof(
  smallGraphArbitrary,
  largeGraphArbitrary,
);

/** Set BLOCKFLOW_SEED and BLOCKFLOW_RUNS (a multiplier) to search further than the suite does. */
const seed = Number(process.env.BLOCKFLOW_SEED ?? 1);
const runCountFactor = Number(process.env.BLOCKFLOW_RUNS ?? 1);

/** Runs `check` on random graphs, with a seeded source for any further choices. */
export function forRandomGraphs(
  runCount: number,
  check: (graph: ReferenceGraph, random: Random) => void,
): void {
  fc.assert(
    fc.property(
      graphArbitrary,
      seedArbitrary,
      (graph, choiceSeed) => void check(graph, createSeededRandom(choiceSeed)),
    ),
    { seed, numRuns: runCount * runCountFactor },
  );
}
