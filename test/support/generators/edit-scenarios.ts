// Long sequences of edits that are quadratic for a naive editable graph.

import type { EditableCfg } from "../../../src/index";
import { adversarialGraphs, type GraphWithDeletions } from "./adversarial-graphs";
import { deletionGraphs, formerlyIrreducibleLoops, nestsAroundSwitch } from "./edit-sequences";
import { worstCaseGraphs } from "./edit-sequences";
import { createSeededRandom, range } from "./random";

/** A structural type, so that the built package's class is accepted too. */
export type EditTarget = Omit<EditableCfg, "toCfg">;

export interface EditScenario {
  name: string;
  /** The successor lists to start from, for about `size` steps. */
  createInitial(size: number): number[][];
  /** Makes the edits of step `step`, from 0 to `size - 1`, and returns the block to query. */
  applyStep(graph: EditTarget, step: number, size: number): number;
}

const createOneEdge = (): number[][] => [[1], []];

/** Each step adds one block, whose number is `step + 2`. */
export const growthScenarios: EditScenario[] = [
  {
    name: "append to a chain",
    createInitial: createOneEdge,
    applyStep: (graph, step) => (graph.addEdge(step + 1, graph.addBlock()), step + 2),
  },
  {
    name: "split the entry",
    createInitial: createOneEdge,
    applyStep: (graph) => (graph.splitBlock(0), 1),
  },
  {
    name: "split the last edge",
    createInitial: createOneEdge,
    applyStep: (graph, step) => (graph.splitEdge(step === 0 ? 0 : step + 1, 1), 1),
  },
  {
    name: "add cases to a switch and its join",
    createInitial: createOneEdge,
    applyStep(graph) {
      const block = graph.addBlock();
      graph.addEdge(block, 1);
      graph.addEdge(0, block);
      return 1;
    },
  },
  {
    name: "append to a fan-in",
    createInitial: createOneEdge,
    applyStep(graph, step) {
      graph.addEdge(step === 0 ? 0 : step + 1, graph.addBlock());
      graph.addEdge(step + 2, 1);
      return 1;
    },
  },
];

/** The entry branches to the cases 2 to `size + 1`, which all jump to block 1. */
function createSwitch(size: number): number[][] {
  return [range(size).map((index) => index + 2), [], ...range(size).map(() => [1])];
}

/** The entry has `size` edges to block 2, and then `size` edges to block 1. */
function createParallelEdges(size: number): number[][] {
  return [range(2 * size).map((index) => (index < size ? 2 : 1)), [], []];
}

/** The entry branches to two switches, 2 and 3, whose `size` cases each all jump to block 1. */
function createTwoSwitches(size: number): number[][] {
  const cases = range(2 * size).map((index) => index + 4);
  return [[2, 3], [], cases.slice(0, size), cases.slice(size), ...cases.map(() => [1])];
}

/** A chain from the entry through 2, 3 and so on, each block of which also jumps to block 1. */
function createFanIn(size: number): number[][] {
  return [[2], [], ...range(size).map((index) => [index + 3, 1]), [1]];
}

/** Each step edits one edge of a block that has `size` edges or more. */
export const highDegreeScenarios: EditScenario[] = [
  {
    name: "remove a switch's cases, first to last",
    createInitial: createSwitch,
    applyStep: (graph, step) => (graph.removeEdge(0, step + 2), 1),
  },
  {
    name: "remove a switch's cases, last to first",
    createInitial: createSwitch,
    applyStep: (graph, step, size) => (graph.removeEdge(0, size + 1 - step), 1),
  },
  {
    name: "split a switch's edges",
    createInitial: createSwitch,
    applyStep: (graph, step, size) => graph.splitEdge(0, size + 1 - step),
  },
  {
    name: "thread a switch's edges to its join",
    createInitial: createSwitch,
    applyStep: (graph, step) => (graph.redirectEdge(0, step + 2, 1), 1),
  },
  {
    name: "split a join's edges",
    createInitial: createSwitch,
    applyStep: (graph, step) => (graph.splitEdge(step + 2, 1), 1),
  },
  {
    name: "remove a join's edges",
    createInitial: createSwitch,
    applyStep: (graph, step) => (graph.removeEdge(step + 2, 1), 1),
  },
  {
    name: "remove the edges into a join of two switches",
    createInitial: createTwoSwitches,
    applyStep: (graph, step, size) => (graph.removeEdge(size + 4 + step, 1), 1),
  },
  {
    name: "remove a fan-in's edges, first to last",
    createInitial: createFanIn,
    applyStep: (graph, step) => (graph.removeEdge(step + 2, 1), 1),
  },
  {
    name: "redirect parallel edges",
    createInitial: createParallelEdges,
    applyStep: (graph) => (graph.redirectEdge(0, 1, 2), 1),
  },
];

/** Runs every step with two queries after it, and returns a number that depends on their results. */
export function playScenario(graph: EditTarget, scenario: EditScenario, size: number): number {
  let total = 0;
  for (let step = 0; step < size; step++) {
    const block = scenario.applyStep(graph, step, size);
    total ^=
      (graph.idom(block) ?? -1) + Number(graph.dominates((step >> 1) % graph.blockCount, block));
  }
  return total;
}

/** Every hard shape, in both successor orders. */
export const hardShapes = [
  adversarialGraphs,
  deletionGraphs,
  formerlyIrreducibleLoops,
  nestsAroundSwitch,
  worstCaseGraphs,
].flat();

/** The edits that both `EditableCfg` and its model have. */
type EdgeEditor = Pick<EditTarget, "addEdge" | "removeEdge" | "redirectEdge"> & {
  splitBlock(block: number, newBlock: number): unknown;
};

/**
 * Edits of every cost for a hard shape: up to `count` of its deletions and their reinsertion, and
 * then `count` rounds of a random edge that is added, redirected and removed, and a split block.
 */
export function createShapeEdits(
  { successors, deletions }: GraphWithDeletions,
  count: number,
): ((graph: EdgeEditor) => unknown)[] {
  const blockCount = successors.length;
  const random = createSeededRandom(blockCount);
  const deleted = deletions.slice(0, count);
  return [
    ...deleted.map(
      ([from, to]) =>
        (graph: EdgeEditor) =>
          graph.removeEdge(from, to),
    ),
    ...deleted.map(
      ([from, to]) =>
        (graph: EdgeEditor) =>
          graph.addEdge(from, to),
    ),
    ...range(count).flatMap((round): ((graph: EdgeEditor) => unknown)[] => {
      const [from, to, newTarget] = [
        round % 4 ? random(blockCount) : 0,
        random(blockCount),
        random(blockCount),
      ];
      return [
        (graph) => graph.addEdge(from, to),
        (graph) => graph.redirectEdge(from, to, newTarget),
        (graph) => graph.removeEdge(from, newTarget),
        (graph) => graph.splitBlock(round % 64 ? to : from, blockCount + round),
      ];
    }),
  ];
}
