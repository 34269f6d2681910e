import { forRandomGraphs, type Random } from "../support/generators/arbitraries";
import { range, toShuffled } from "../support/generators/random";

/** Names that are special as property keys of a plain object or an array. */
export const reservedPropertyNames = ["", "constructor", "__proto__", "toString", "length"];

/** Returns the value or the error of `call`, in a form that is comparable between packages. */
export function captureResult<Value>(call: () => Value) {
  try {
    return { value: call() };
  } catch (error) {
    const { name, message } = error as Error;
    return { name, message };
  }
}

export interface EdgeListSample {
  nodeCount: number;
  /** In random order, with self loops and parallel edges. */
  edges: [number, number][];
}

/** Runs `check` on random graphs, of which over half are acyclic and some have one cycle at most. */
export function forRandomEdgeLists(
  runCount: number,
  check: (sample: EdgeListSample, random: Random) => void,
): void {
  forRandomGraphs(runCount, ({ successors }, random) => {
    const rank = toShuffled(range(successors.length), random);
    const allEdges = successors.flatMap((targets, from) =>
      targets.map((to): [number, number] => [from, to]),
    );
    const forwardEdges = allEdges.filter(([from, to]) => rank[from] < rank[to]);
    const edges = [allEdges, forwardEdges, [...forwardEdges, ...allEdges.slice(-1)]][random(3)];
    check({ nodeCount: successors.length, edges: toShuffled(edges, random) }, random);
  });
}

export function toSuccessorLists({ nodeCount, edges }: EdgeListSample): number[][] {
  const successors = range(nodeCount).map((): number[] => []);
  for (const [from, to] of edges) successors[from].push(to);
  return successors;
}
