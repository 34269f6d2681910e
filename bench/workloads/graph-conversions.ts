// One graph in the forms that the library's constructors and the npm packages take.
import { Graph } from "@dagrejs/graphlib";

export const toEdgeList = (successors: number[][]): [number, number][] =>
  successors.flatMap((targets, from) => targets.map((to): [number, number] => [from, to]));

export function toCsr(successors: number[][]): [offsets: Int32Array, targets: Int32Array] {
  const offsets = new Int32Array(successors.length + 1);
  successors.forEach((targets, from) => (offsets[from + 1] = offsets[from] + targets.length));
  return [offsets, Int32Array.from(successors.flat())];
}

export const toAdjacencyMap = <Key>(successors: number[][], keys: Key[]): Map<Key, Set<Key>> =>
  new Map(successors.map((targets, from) => [keys[from], new Set(targets.map((to) => keys[to]))]));

export function toGraphlib(successors: number[][], names: string[]): Graph {
  const graph = new Graph();
  for (const name of names) graph.setNode(name);
  for (const [from, to] of toEdgeList(successors)) graph.setEdge(names[from], names[to]);
  return graph;
}
