import { deepStrictEqual, ok } from "node:assert";
import { describe, expect, test } from "vitest";
import { Cfg, solveDataflow } from "../../src/index";
import { forRandomFixtures } from "../support/cfg-fixture";
import { createRandomProgram, summarizeBlocks } from "../support/generators/programs";
import { range } from "../support/generators/random";
import { solveByPoint } from "../support/oracles/dataflow";
import { findReachable } from "../support/oracles/search";
import { createReferenceGraph, getBlocks, getTargetLists } from "../support/reference-graph";
import { sortNumbers, transposeLists } from "../support/reference-graph";

const computeUnion = (...lists) => sortNumbers(new Set(lists.flat()));
const computeDifference = (a, b) => a.filter((fact) => !b.includes(fact));
const computeIntersection = (a, b) => a.filter((fact) => b.includes(fact));

describe.each([
  { direction: "forward", meet: "union" },
  { direction: "forward", meet: "intersection" },
  { direction: "backward", meet: "union" },
  { direction: "backward", meet: "intersection" },
] as const)("a lattice of sets, $direction with $meet", ({ direction, meet }) => {
  test("equals a solver with one node for each instruction", () => {
    forRandomFixtures(100, ({ graph: randomGraph }, random) => {
      // A backward state starts only at an exit, so give every block a path to one.
      const exit = randomGraph.successors.length;
      const successors = [...randomGraph.successors, []];
      const graph = createReferenceGraph(
        successors,
        [...randomGraph.handlers, []],
        randomGraph.entry,
      );
      for (const block of range(exit)) {
        const reached = [...findReachable(getTargetLists(graph), [block])];
        if (reached.every((to) => successors[to].length > 0))
          successors[block] = [...successors[block], exit];
      }

      const program = createRandomProgram(graph, random);
      const boundary = computeUnion(program.facts.filter(() => random(3) === 0));
      const { gen, kill, generatedAnywhere } = summarizeBlocks(program, direction);
      const solution = solveDataflow(Cfg.fromSuccessors(successors, graph), {
        direction,
        boundary,
        join: meet === "union" ? computeUnion : computeIntersection,
        equals: (a, b) => a.join() === b.join(),
        transfer: (block, facts) => computeUnion(gen[block], computeDifference(facts, kill[block])),
        transferHandler(block, facts) {
          if (direction === "backward") return facts;
          return meet === "union"
            ? computeUnion(facts, generatedAnywhere[block])
            : computeDifference(facts, kill[block]);
        },
      });
      const expected = solveByPoint(program, { direction, meet, boundary });
      for (const block of getBlocks(graph)) {
        deepStrictEqual(solution.getIn(block) ?? [], expected.in[block]);
        deepStrictEqual(solution.getOut(block) ?? [], expected.out[block]);
      }
    });
  });
});

describe.each(["forward", "backward"] as const)("a %s problem", (direction) => {
  const counter = {
    direction,
    boundary: 0,
    join: Math.max,
    equals: Object.is,
    transfer: (_, count) => count + 1,
    transferHandler: (_, count) => count + 1,
  };

  test("has a state exactly where the edges that can be taken lead", () => {
    forRandomFixtures(150, ({ cfg, graph, blocks, getIndex }) => {
      const canTake = (from, to) => (from + 2 * to) % 5 !== 0;
      const canThrow = (block) => block % 3 !== 0;
      const solution = solveDataflow(cfg, {
        ...counter,
        transfer: (_, state) => state,
        transferEdge: (from, to, state) =>
          canTake(getIndex(from), getIndex(to)) ? state : undefined,
        transferHandler: (block, state) => (canThrow(getIndex(block)) ? state : undefined),
      });
      const targets = graph.successors.map((list, from) => [
        ...list.filter((to) => canTake(from, to)),
        ...(canThrow(from) ? graph.handlers[from] : []),
      ]);
      const exits = getBlocks(graph).filter((block) => graph.successors[block].length === 0);
      const reached =
        direction === "forward"
          ? findReachable(targets, [graph.entry])
          : findReachable(transposeLists(targets), exits);
      blocks.forEach((block, index) => {
        const expected = reached.has(index) ? 0 : undefined;
        deepStrictEqual([solution.getIn(block), solution.getOut(block)], [expected, expected]);
      });
    });
  });

  test("is widened to a fixed point on every cycle, irreducible or through handlers", () => {
    forRandomFixtures(200, ({ cfg, blocks }) => {
      const widen = (previous, next) => (next > previous ? Infinity : previous);
      const solution = solveDataflow(cfg, { ...counter, widen, maxVisits: 200 });
      for (const from of blocks) {
        for (const to of cfg.successors(from)) {
          const [source, target] =
            direction === "forward"
              ? [solution.getOut(from), solution.getIn(to)]
              : [solution.getIn(to), solution.getOut(from)];
          ok(source === undefined || target >= source);
        }
      }
    });
  });

  test("that diverges throws, naming a block of the cycle", () => {
    const successors = { start: ["loop"], loop: ["loop", "end"], end: [] };
    const cfg = Cfg.from({ entry: "start", successors: (block) => successors[block] });
    expect(() => solveDataflow(cfg, counter)).toThrow(/does not converge.* block "loop"/);
  });
});

test("widening leaves acyclic joins and a loop's entry values exact", () => {
  // Blocks 1 and 2 enter the loop at 3 with different values; the loop changes nothing.
  const cfg = Cfg.fromSuccessors([[1, 2], [3], [3], [3, 4], []]);
  const solution = solveDataflow(cfg, {
    direction: "forward",
    boundary: 0,
    join: Math.max,
    equals: Object.is,
    transfer: (block, value) => value + [0, 20, 10, 0, 0][block],
    widen: (previous, next) => (next > previous ? Infinity : previous),
  });
  expect(solution.getIn(4)).toBe(20);
});

test("maxVisits admits a chain that is longer than the default allows", () => {
  const cfg = Cfg.fromSuccessors([[0]]);
  const problem = {
    direction: "forward",
    boundary: 0,
    join: Math.max,
    equals: Object.is,
    transfer: (_, count) => Math.min(count + 1, 50_000),
  } as const;
  expect(() => solveDataflow(cfg, problem)).toThrow(RangeError);
  expect(() => solveDataflow(cfg, problem)).toThrow("raise maxVisits");
  expect(solveDataflow(cfg, { ...problem, maxVisits: 50_001 }).getIn(0)).toBe(50_000);
});

test("an acyclic graph runs transfer once for each block", () => {
  const cfg = Cfg.fromSuccessors([[3, 1], [2, 3], [3], [4], []]);
  const visited = [];
  const transfer = (block, length) => (visited.push(block), length + 1);
  const problem = { boundary: 0, join: Math.max, equals: Object.is, transfer };
  expect(solveDataflow(cfg, { ...problem, direction: "forward" }).getOut(4)).toBe(5);
  expect(solveDataflow(cfg, { ...problem, direction: "backward" }).getIn(0)).toBe(5);
  expect(visited).toEqual([0, 1, 2, 3, 4, 4, 3, 2, 1, 0]);
});

test.each(["forward", "backward"])(
  "a %s maximum over a two-way chain takes a constant number of visits for each block",
  (direction) => {
    // Block 0 and the last block are the two ends. Every other block reaches every other.
    const blockCount = 5000;
    const successors = Array.from({ length: blockCount }, (_, block) =>
      block === blockCount - 1 ? [] : block < 2 ? [block + 1] : [block + 1, block - 1],
    );
    const getRank = (block) => (direction === "forward" ? block : blockCount - 1 - block);
    let visitCount = 0;
    const solution = solveDataflow(Cfg.fromSuccessors(successors), {
      direction,
      boundary: 0,
      join: Math.max,
      equals: Object.is,
      transfer: (block, state) => (visitCount++, Math.max(getRank(block), state)),
    });
    expect(solution.getOut(blockCount >> 1)).toBe(blockCount - 2);
    expect(visitCount).toBeLessThan(24 * blockCount);
  },
);
