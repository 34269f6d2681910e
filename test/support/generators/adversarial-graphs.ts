// Graphs that are quadratic for some well-known implementation. See samples/corpus/README.md.
import { range, createSeededRandom, toShuffled } from "./random";

export type Edge = [from: number, to: number];

/** A graph whose entry is 0, and the edges to delete from it, in order. */
export interface GraphWithDeletions {
  successors: number[][];
  deletions: Edge[];
}

export interface GraphFamily {
  name: string;
  /** Whether every successor list is in the opposite order. */
  reversed: boolean;
  /** Builds the shape with `blockCount` blocks (at least 10), or up to two fewer. */
  build(blockCount: number): GraphWithDeletions;
}

type GraphBuilder = (blockCount: number) => GraphWithDeletions;

/** For shapes that stress the analyses rather than deletion: deletes every edge from the entry. */
function withEntryEdgeDeletions(successors: number[][]): GraphWithDeletions {
  return { successors, deletions: successors[0].map((to) => [0, to]) };
}

function createPath(blockCount: number): number[][] {
  return range(blockCount).map((block) => (block + 1 < blockCount ? [block + 1] : []));
}

function createFanIn(blockCount: number): GraphWithDeletions {
  const exit = blockCount - 1;
  const successors = [...createPath(exit).map((next) => [...next, exit]), []];
  return { successors, deletions: range(exit).map((from) => [from, exit]) };
}

function createWideSwitch(blockCount: number): GraphWithDeletions {
  const cases = range(blockCount).slice(1);
  return withEntryEdgeDeletions([cases, ...cases.map(() => [])]);
}

function createCycleWithChords(blockCount: number): GraphWithDeletions {
  const random = createSeededRandom(blockCount);
  const size = blockCount - 1;
  const cycle = range(size).map((index) => [1 + ((index + 1) % size), 1 + random(size)]);
  const edges = cycle.flatMap((targets, index) => targets.map((to): Edge => [index + 1, to]));
  return { successors: [[1, 1 + (size >> 1)], ...cycle], deletions: toShuffled(edges, random) };
}

function createIrreducibleLoopSequence(blockCount: number): GraphWithDeletions {
  const successors = [[1]];
  const deletions: Edge[] = [];
  for (let branchBlock = 1; branchBlock + 5 <= blockCount; branchBlock += 3) {
    successors.push(
      [branchBlock + 1, branchBlock + 2],
      [branchBlock + 2],
      [branchBlock + 1, branchBlock + 3],
    );
    deletions.push([branchBlock, branchBlock + 1]);
  }
  successors.push([1, successors.length + 1], []);
  return { successors, deletions };
}

function createComb(blockCount: number): GraphWithDeletions {
  const length = (blockCount - 1) >> 1;
  const teeth = range(length).map((tooth) => 1 + length + tooth);
  const spine = range(length).map((index) => (index + 1 < length ? [index + 2] : [...teeth]));
  return withEntryEdgeDeletions([[1, ...teeth], ...spine, ...teeth.map(() => [])]);
}

function createZigzag(blockCount: number): GraphWithDeletions {
  const successors = [[1, 3]];
  for (let x = 1; x + 3 <= blockCount; x += 3) {
    const [y, z] = [x + 1, x + 2];
    if (x + 6 <= blockCount) successors.push([y, x + 3], [z, z + 3], [y]);
    else successors.push([y], [z], [y]);
  }
  return withEntryEdgeDeletions(successors);
}

function createDeepNest(blockCount: number): GraphWithDeletions {
  const successors = createPath(blockCount);
  successors[blockCount - 1] = range(blockCount - 1);
  return withEntryEdgeDeletions(successors);
}

/** Rung `i` is the blocks `h = 2i + 1` and `s = 2i + 2`. */
export function createLadder(blockCount: number): GraphWithDeletions {
  const successors = [[1, 2]];
  for (let h = 1; h + 2 <= blockCount; h += 2) {
    const previous = h > 1 ? [h - 2] : [];
    if (h + 4 <= blockCount) successors.push([h + 2, ...previous], [h + 3, h]);
    else successors.push(previous, [h]);
  }
  return withEntryEdgeDeletions(successors);
}

function createRepeatUntilNest(blockCount: number): GraphWithDeletions {
  const depth = (blockCount - 1) >> 1;
  const successors = createPath(2 * depth + 1);
  for (let header = 0; header < depth; header++) successors[2 * depth - header].push(header);
  return withEntryEdgeDeletions(successors);
}

export function createBothOrders(name: string, build: GraphBuilder): GraphFamily[] {
  const buildReversed: GraphBuilder = (blockCount) => {
    const { successors, deletions } = build(blockCount);
    return { successors: successors.map((targets) => [...targets].reverse()), deletions };
  };
  return [
    { name, reversed: false, build },
    { name, reversed: true, build: buildReversed },
  ];
}

/** Ten shapes, each in both successor orders. Every operation on them must take near-linear time. */
export const adversarialGraphs: GraphFamily[] = [
  ...createBothOrders("chain", (blockCount) => withEntryEdgeDeletions(createPath(blockCount))),
  ...createBothOrders("fan-in", createFanIn),
  ...createBothOrders("wide switch", createWideSwitch),
  ...createBothOrders("cycle with chords", createCycleWithChords),
  ...createBothOrders("irreducible loop sequence", createIrreducibleLoopSequence),
  ...createBothOrders("comb", createComb),
  ...createBothOrders("zigzag", createZigzag),
  ...createBothOrders("deep nest", createDeepNest),
  ...createBothOrders("ladder", createLadder),
  ...createBothOrders("repeat-until nest", createRepeatUntilNest),
];
