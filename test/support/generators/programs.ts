import { getBlocks, type ReferenceGraph } from "../reference-graph";
import type { Random } from "./arbitraries";
import { range } from "./random";

/** For liveness, "gen" reads a variable and "kill" writes it. */
export interface Instruction {
  kind: "gen" | "kill";
  fact: number;
}

export interface Program {
  graph: ReferenceGraph;
  factCount: number;
  /** The few facts that instructions mention, spread over the range of `factCount`. */
  facts: number[];
  /** By block, in execution order. */
  instructions: Instruction[][];
}

/** Counts on both sides of a word's and a vector's size. */
const FACT_COUNTS = [1, 5, 32, 33, 64, 65, 100, 128, 129, 256, 700];

export function createRandomProgram(graph: ReferenceGraph, random: Random): Program {
  const factCount = FACT_COUNTS[random(FACT_COUNTS.length)];
  const facts = [factCount - 1, ...range(random(12)).map(() => random(factCount))];
  const maxLength = [1, 3, 6][random(3)];
  const instructions = getBlocks(graph).map(() =>
    range(random(maxLength + 1)).map((): Instruction => ({
      kind: random(2) ? "gen" : "kill",
      fact: facts[random(facts.length)],
    })),
  );
  return { graph, factCount, facts, instructions };
}

/** Each block's sets, as a user derives them from its instructions. */
export function summarizeBlocks({ instructions }: Program, direction: "forward" | "backward") {
  const collectFacts = (kind: Instruction["kind"]) =>
    instructions.map((list) => list.filter((item) => item.kind === kind).map(({ fact }) => fact));
  const gen = instructions.map((list) => {
    const facts = new Set<number>();
    for (const { kind, fact } of direction === "forward" ? list : list.toReversed()) {
      if (kind === "gen") facts.add(fact);
      else facts.delete(fact);
    }
    return [...facts];
  });
  return { gen, kill: collectFacts("kill"), generatedAnywhere: collectFacts("gen") };
}
