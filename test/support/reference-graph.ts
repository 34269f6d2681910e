import { range } from "./generators/random";

export type EdgeKind = "successor" | "handler";

/** A graph as plain arrays, the input of the oracles. Blocks are 0..n-1. */
export interface ReferenceGraph {
  successors: number[][];
  handlers: number[][];
  entry: number;
}

export interface GraphEdge {
  from: number;
  to: number;
  kind: EdgeKind;
}

export function createReferenceGraph(
  successors: number[][],
  handlers?: number[][],
  entry = 0,
): ReferenceGraph {
  return { successors, handlers: handlers ?? successors.map(() => []), entry };
}

export function getBlocks(graph: ReferenceGraph): number[] {
  return range(graph.successors.length);
}

/** Each block's successors and then its handlers: the lists that every search follows. */
export function getTargetLists(graph: ReferenceGraph): number[][] {
  return graph.successors.map((targets, block) => [...targets, ...graph.handlers[block]]);
}

export function getEdges(graph: ReferenceGraph): GraphEdge[] {
  return getBlocks(graph).flatMap((from) => [
    ...graph.successors[from].map((to): GraphEdge => ({ from, to, kind: "successor" })),
    ...graph.handlers[from].map((to): GraphEdge => ({ from, to, kind: "handler" })),
  ]);
}

export function getListsByKind(graph: ReferenceGraph, kind: EdgeKind): number[][] {
  return kind === "successor" ? graph.successors : graph.handlers;
}

/** Each block's predecessors in block order, one for each edge. */
export function transposeLists(targets: number[][]): number[][] {
  const predecessors = targets.map((): number[] => []);
  targets.forEach((list, from) => list.forEach((to) => predecessors[to].push(from)));
  return predecessors;
}

/** The graph on the blocks in `kept`, renumbered by their index in `kept`. */
export function buildSubgraph(graph: ReferenceGraph, kept: number[]): ReferenceGraph {
  const renumber = (lists: number[][]) =>
    kept.map((block) => lists[block].map((to) => kept.indexOf(to)));
  return createReferenceGraph(
    renumber(graph.successors),
    renumber(graph.handlers),
    kept.indexOf(graph.entry),
  );
}

export function sortNumbers(numbers: Iterable<number>): number[] {
  return [...numbers].sort((a, b) => a - b);
}

export function sortPairs(pairs: number[][]): number[][] {
  return [...pairs].sort((a, b) => a[0] - b[0] || a[1] - b[1]);
}

export function deduplicatePairs(pairs: number[][]): number[][] {
  return sortPairs([...new Map(pairs.map((pair) => [pair.join(), pair])).values()]);
}

/** Yields the Cartesian product of `lists`. */
export function* enumerateProduct<Item>(lists: Item[][]): Generator<Item[]> {
  if (lists.length === 0) return yield [];
  for (const rest of enumerateProduct(lists.slice(1)))
    for (const item of lists[0]) yield [item, ...rest];
}

/** Every subset of the blocks 0..n-1, each in ascending order. */
export function enumerateSubsets(blockCount: number): number[][] {
  return range(2 ** blockCount).map((bits) => range(blockCount).filter((bit) => (bits >> bit) & 1));
}
