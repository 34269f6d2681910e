import { adversarialGraphs } from "./adversarial-graphs";
import { range } from "./random";

/** Each block leads to both of its neighbours. Repeated sweeps over it take quadratic time. */
export function createTwoWayChain(blockCount: number): number[][] {
  return range(blockCount).map((block) =>
    [block + 1, block - 1].filter((target) => target >= 0 && target < blockCount),
  );
}

/** The adversarial graphs and the two-way chain, each in both successor orders. */
export const dataflowShapes = [
  ...adversarialGraphs.map(({ name, reversed, build }) => ({
    name,
    reversed,
    build: (blockCount: number) => build(blockCount).successors,
  })),
  ...[false, true].map((reversed) => ({
    name: "two-way chain",
    reversed,
    build: (blockCount: number) =>
      createTwoWayChain(blockCount).map((targets) => (reversed ? targets.reverse() : targets)),
  })),
];

/** Variables that are each read in one block and written in another, spread over the graph. */
export function createLongLivedVariables(blockCount: number, variableCount: number) {
  const uses = range(blockCount).map((): number[] => []);
  const defs = range(blockCount).map((): number[] => []);
  for (let variable = 0; variable < variableCount; variable++) {
    const block = Math.floor((variable * (blockCount - 1)) / (variableCount - 1));
    uses[block].push(variable);
    defs[blockCount - 1 - block].push(variable);
  }
  return { uses, defs, variableCount };
}

/**
 * A sequence of triangles `a → b → c` and `a → c`, each with a variable of its own that `a` and `b`
 * write and `c` reads. It has three blocks for each variable.
 */
export function createShortLivedVariables(variableCount: number) {
  const blockCount = 3 * variableCount;
  const blocks = range(blockCount);
  return {
    successors: blocks.map((block) =>
      (block % 3 === 0 ? [block + 1, block + 2] : [block + 1]).filter((to) => to < blockCount),
    ),
    uses: blocks.map((block) => (block % 3 === 2 ? [Math.floor(block / 3)] : [])),
    defs: blocks.map((block) => (block % 3 === 2 ? [] : [Math.floor(block / 3)])),
    variableCount,
  };
}
