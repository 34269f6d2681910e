// Graphs whose plain structured form nests linearly, or has a quadratic number of dispatch arms.

import { createReferenceGraph, type ReferenceGraph } from "../reference-graph";
import { range } from "./random";

/** Returns the successors of `block`, given the last block. Those beyond it are removed. */
type Shape = (block: number, last: number) => number[];

const getAllButEntry = (last: number): number[] => range(last + 1).slice(1);

const SHAPES: Record<string, Shape> = {
  "fall-through switch": (block, last) => (block === 0 ? getAllButEntry(last) : [block + 1]),
  "resumable switch": (block, last) =>
    block === 0 ? getAllButEntry(last) : [block + 1, ...(block > 1 ? [block - 1] : [])],
  "loop with two entries and skips": (block, last) =>
    block === 0 ? [1, last >> 1] : block === last ? [1] : [block + 1, block + 2],
  // Headers, then a switch whose cases each repeat a different loop, or exit.
  "nest around a switch": (block, last) => {
    const switchBlock = last >> 1;
    if (block < switchBlock) return [block + 1];
    if (block === switchBlock) return range(last + 1).slice(switchBlock + 1);
    return block === last ? [] : [block - switchBlock - 1, last];
  },
  "else-if chain": (block, last) =>
    block === last ? [] : block % 2 === 0 ? [block + 1, block + 2] : [last],
  "nested ifs with code after each": (block, last) =>
    block < last >> 1 ? [block + 1, last - block] : [block + 1],
  // Each loop is entered at blocks `2i` and `2i + 1`, from the loop around it.
  "nested irreducible loops": (block, last) => {
    const depth = Math.floor(last / 3);
    if (block < 2 * depth) return block % 2 === 1 ? [block + 1] : [block + 1, block + 2];
    return block === last ? [] : [block + 1, Math.max(0, 2 * (last - block) - 3)];
  },
  "nested irreducible loops, all entered from outside": (block, last) => {
    if (block === 0) return getAllButEntry(last);
    return block > last >> 1 && block < last ? [block + 1, last - block] : [block + 1];
  },
};

function buildShape(shape: Shape, blockCount: number, reversed: boolean): ReferenceGraph {
  const successors = range(blockCount).map((block) => {
    const targets = shape(block, blockCount - 1).filter((target) => target < blockCount);
    return reversed ? targets.reverse() : targets;
  });
  return createReferenceGraph(successors);
}

/** Each block either returns through the last one, or throws to the next. */
function createHandlerChain(blockCount: number): ReferenceGraph {
  const last = blockCount - 1;
  return createReferenceGraph(
    range(blockCount).map((block) => (block < last ? [last] : [])),
    range(blockCount).map((block) => (block + 1 < last ? [block + 1] : [])),
  );
}

export const nestedGraphs = [
  ...Object.entries(SHAPES).flatMap(([name, shape]) =>
    [false, true].map((reversed) => ({
      name,
      reversed,
      build: (blockCount: number) => buildShape(shape, blockCount, reversed),
    })),
  ),
  { name: "handler chain", reversed: false, build: createHandlerChain },
];
