// Dataflow with one node for each program point. A block of k instructions has k + 1 points, each
// with an ordinary edge to every handler of the block, so there is no special rule for handlers.
import type { Instruction, Program } from "../generators/programs";
import { range } from "../generators/random";
import { getBlocks, getTargetLists, transposeLists } from "../reference-graph";
import { computeNaiveDominators } from "./dominance";
import { findLiveBlocks } from "./search";

export interface PointProblem {
  direction: "forward" | "backward";
  meet: "union" | "intersection";
  boundary?: number[];
  /** Facts that are generated on an edge between blocks. */
  getEdgeFacts?: (from: number, to: number) => number[];
}

const toBits = (facts: number[]) => facts.reduce((bits, fact) => bits | (1n << BigInt(fact)), 0n);
const toFacts = (bits: bigint) =>
  [...bits.toString(2)].reverse().flatMap((digit, fact) => (digit === "1" ? [fact] : []));

/** The edges between points, in execution order. A point is `[block, instruction index]`. */
function collectPointEdges({ graph, instructions }: Program, blocks: number[]) {
  return blocks.flatMap((block) =>
    range(instructions[block].length + 1).flatMap((index) => {
      const instruction: Instruction | undefined = instructions[block][index];
      const from = [block, index];
      const targets = [...graph.handlers[block], ...(instruction ? [] : graph.successors[block])];
      return [
        ...(instruction ? [{ from, to: [block, index + 1], instruction }] : []),
        ...targets.map((target) => ({ from, to: [target, 0], instruction: undefined })),
      ];
    }),
  );
}

/** Each block's facts at its first and its last point, in ascending order. */
export function solveByPoint(program: Program, problem: PointProblem) {
  const { graph, instructions, factCount } = program;
  const isForward = problem.direction === "forward";
  const isUnion = problem.meet === "union";
  const blocks = isForward ? [...findLiveBlocks(graph)] : getBlocks(graph);
  const allFacts = toBits(range(factCount));
  const states = instructions.map((list, block) =>
    range(list.length + 1).map(() => (isUnion || !blocks.includes(block) ? 0n : allFacts)),
  );
  const meetInto = ([block, index]: number[], bits: bigint) => {
    const previous = states[block][index];
    states[block][index] = isUnion ? previous | bits : previous & bits;
    return states[block][index] !== previous;
  };

  const exits = blocks.filter((block) => graph.successors[block].length === 0);
  const boundaryPoints = isForward
    ? [[graph.entry, 0]]
    : exits.map((block) => [block, instructions[block].length]);
  for (const point of boundaryPoints) meetInto(point, toBits(problem.boundary ?? []));

  const edges = collectPointEdges(program, blocks);
  for (let isChanged = true; isChanged; edges.reverse()) {
    isChanged = false;
    for (const { from, to, instruction } of edges) {
      const [block, index] = isForward ? from : to;
      let bits = states[block][index];
      if (!instruction) bits |= toBits(problem.getEdgeFacts?.(from[0], to[0]) ?? []);
      else if (instruction.kind === "gen") bits |= toBits([instruction.fact]);
      else bits &= ~toBits([instruction.fact]);
      isChanged = meetInto(isForward ? to : from, bits) || isChanged;
    }
  }
  return {
    in: states.map((points) => toFacts(points[0])),
    out: states.map((points) => toFacts(points.at(-1)!)),
  };
}

/** By variable: the blocks that need a phi, from the definition of the iterated frontier. */
export function placePhisNaively(program: Program): Map<number, number[]> {
  const { graph, instructions, facts } = program;
  const liveIn = solveByPoint(program, { direction: "backward", meet: "union" }).in;
  const dominance = computeNaiveDominators(graph);
  const reachable = getBlocks(graph).filter((block) => dominance.inTree.has(block));
  const predecessors = transposeLists(getTargetLists(graph));
  const frontiers = getBlocks(graph).map((block) =>
    reachable.filter(
      (join) =>
        (block === join || !dominance.dominates(block, join)) &&
        predecessors[join].some(
          (from) => dominance.inTree.has(from) && dominance.dominates(block, from),
        ),
    ),
  );

  const placeVariable = (variable: number) => {
    const defBlocks = reachable.filter((block) =>
      instructions[block].some(({ kind, fact }) => kind === "kill" && fact === variable),
    );
    const phis = new Set(
      defBlocks.flatMap((block) => [...graph.handlers[block], ...frontiers[block]]),
    );
    for (const block of phis) for (const join of frontiers[block]) phis.add(join);
    return reachable.filter((block) => phis.has(block) && liveIn[block].includes(variable));
  };
  return new Map(facts.map((variable) => [variable, placeVariable(variable)]));
}

/** The most definitions that reach one read of `variable`, once `phiBlocks` define it too. */
export function countReachingDefinitions(program: Program, variable: number, phiBlocks: number[]) {
  const { graph, instructions } = program;
  const edges = collectPointEdges(program, [...findLiveBlocks(graph)]);
  const definitions = instructions.map((list) =>
    range(list.length + 1).map(() => new Set<string>()),
  );
  for (const block of phiBlocks) definitions[block][0].add(`phi ${block}`);
  if (!phiBlocks.includes(graph.entry)) definitions[graph.entry][0].add("initial value");

  for (let isChanged = true; isChanged;) {
    isChanged = false;
    for (const { from, to, instruction } of edges) {
      if (!instruction && phiBlocks.includes(to[0])) continue;
      const isWrite = instruction?.kind === "kill" && instruction.fact === variable;
      const target = definitions[to[0]][to[1]];
      const previousSize = target.size;
      for (const name of isWrite ? [from.join()] : definitions[from[0]][from[1]]) target.add(name);
      isChanged ||= target.size > previousSize;
    }
  }
  const reads = edges.filter(
    ({ instruction }) => instruction?.kind === "gen" && instruction.fact === variable,
  );
  return Math.max(1, ...reads.map(({ from }) => definitions[from[0]][from[1]].size));
}
