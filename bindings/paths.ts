import type { GraphHandle } from "./graph";
import { beginQuery, ensureResident, moveOptionalToScratch, moveToScratch } from "./runtime";
import { NULL_ADDRESS, readArray, type IntBuffer } from "./runtime";

export function findReachable(
  graph: GraphHandle,
  roots: IntBuffer,
  avoided: IntBuffer | undefined,
): number[] {
  return readArray(
    beginQuery(graph).findReachable(
      ensureResident(graph),
      moveToScratch(roots),
      moveOptionalToScratch(avoided),
    ),
  );
}

export function findShortestPath(
  graph: GraphHandle,
  from: number,
  to: number,
  avoided: IntBuffer | undefined,
): number[] | undefined {
  const kernels = beginQuery(graph);
  const path = kernels.findShortestPath(
    ensureResident(graph),
    from,
    to,
    moveOptionalToScratch(avoided),
  );
  return path === NULL_ADDRESS ? undefined : readArray(path);
}
