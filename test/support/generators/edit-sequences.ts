// Graphs on which a sequence of deletions or queries is quadratic unless each one reuses earlier
// work. See samples/corpus/README.md.
import {
  createBothOrders,
  createLadder,
  type Edge,
  type GraphFamily,
  type GraphWithDeletions,
} from "./adversarial-graphs";
import { range } from "./random";

function createLadderWithDeletions(blockCount: number): GraphWithDeletions {
  const { successors } = createLadder(blockCount);
  const rungs = range(successors.length >> 1).map((rung): Edge => [2 * rung + 2, 2 * rung + 1]);
  return { successors, deletions: [[0, 1], ...rungs] };
}

function createResumableSwitch(blockCount: number): GraphWithDeletions {
  const cases = range(blockCount).slice(1);
  const neighbors = cases.map((block) =>
    [block + 1, block - 1].filter((to) => to > 0 && to < blockCount),
  );
  return { successors: [cases, ...neighbors], deletions: cases.map((to) => [0, to]) };
}

/** Makes the whole graph one irreducible SCC, with a second entry at a new last block. */
function nestInIrreducibleLoop({ successors, deletions }: GraphWithDeletions): GraphWithDeletions {
  const latch = successors.length + 1;
  const body = successors.map((targets) => [...targets.map((to) => to + 1), latch]);
  return {
    successors: [[1, latch], ...body, [1]],
    deletions: deletions.map(([from, to]) => [from + 1, to + 1]),
  };
}

/** Rung `i` is the blocks `h = 2i + 1` and `s = 2i + 2`, and each `s` leads to that of rung `i + 2`. */
function createAlternatingLadder(blockCount: number): GraphWithDeletions {
  const { successors, deletions } = createLadderWithDeletions(blockCount);
  successors[0].push(4);
  for (let s = 2; s < successors.length; s += 2) {
    successors[s] = s + 4 < successors.length ? [s + 4, s - 1] : [s - 1];
  }
  return { successors, deletions };
}

function createFormerlyIrreducibleLoop(blockCount: number): GraphWithDeletions {
  const [last, secondEntry] = [blockCount - 1, blockCount >> 1];
  const body = range(last)
    .slice(1)
    .map((block) => [block + 1, block + 2].filter((to) => to <= last));
  const shortcuts = range(last - 1)
    .slice(1)
    .map((block): Edge => [block, block + 2]);
  return {
    successors: [[1, secondEntry], ...body, [1]],
    deletions: [[0, secondEntry], ...shortcuts],
  };
}

/** A path of loop headers, a switch, its cases, a path of latches in reverse order, and the exit. */
function createNestAroundSwitch(blockCount: number): GraphWithDeletions {
  const depth = Math.floor((blockCount - 2) / 3);
  const [firstLatch, exit] = [2 * depth + 1, 3 * depth + 1];
  const cases = range(depth).map((index) => depth + 1 + index);
  const successors = [
    ...range(depth).map((header) => [header + 1]),
    [...cases, exit],
    ...cases.map(() => [firstLatch]),
    ...range(depth).map((index) =>
      [depth - 1 - index, firstLatch + index + 1].filter((to) => to !== exit),
    ),
    [],
  ];
  return { successors, deletions: [] };
}

const createNested =
  (build: GraphFamily["build"]): GraphFamily["build"] =>
  (blockCount) =>
    nestInIrreducibleLoop(build(blockCount - 2));

/** The deletions of each take near-linear time in total. */
export const deletionGraphs: GraphFamily[] = [
  ...createBothOrders("ladder with rung deletions", createLadderWithDeletions),
  ...createBothOrders("resumable switch", createResumableSwitch),
  ...createBothOrders("nested ladder", createNested(createLadderWithDeletions)),
  ...createBothOrders("nested resumable switch", createNested(createResumableSwitch)),
  ...createBothOrders("alternating ladder", createAlternatingLadder),
];

/** For `isIrreducible` after each deletion. The first deletion makes the loop reducible. */
export const formerlyIrreducibleLoops = createBothOrders(
  "formerly irreducible loop",
  createFormerlyIrreducibleLoop,
);

/** For `exitEdges` of every loop. */
export const nestsAroundSwitch = createBothOrders("nest around a switch", createNestAroundSwitch);

/** The known worst case: each deletion may cost the whole irreducible SCC. */
export const worstCaseGraphs = createBothOrders(
  "nested alternating ladder",
  createNested(createAlternatingLadder),
);
