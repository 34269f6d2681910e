// Loops are numbered by the preorder of their headers.

import { ForestField } from "../assembly/layout";
import type { GraphHandle } from "./graph";
import { beginAnalysis, beginQuery, ensureResident, persistResult, readArray } from "./runtime";
import { copyElements, getElement, getField, type RecordHandle } from "./runtime";

export type LoopForestHandle = RecordHandle<"LoopForest">;
export type LoopMembershipHandle = RecordHandle<"LoopMembership">;
export type BoundaryIndexHandle = RecordHandle<"BoundaryIndex">;

export function computeLoopForest(graph: GraphHandle): LoopForestHandle {
  return persistResult(beginAnalysis(graph).computeLoopForest(ensureResident(graph)));
}

export function isForestReducible(forest: LoopForestHandle): boolean {
  return getField(forest, ForestField.IsReducible) !== 0;
}

/** Negative for a block outside all loops. */
export function getInnermostLoop(forest: LoopForestHandle, block: number): number {
  return getElement(forest, ForestField.LoopByBlock, block);
}

export function getLoopHeader(forest: LoopForestHandle, loop: number): number {
  return getElement(forest, ForestField.Header, loop);
}

export function getLoopDepth(forest: LoopForestHandle, loop: number): number {
  return getElement(forest, ForestField.Depth, loop);
}

/** By loop: its parent, or `NONE`. */
export function getLoopParents(forest: LoopForestHandle): number[] {
  return copyElements(forest, ForestField.Parent);
}

export function buildLoopMembership(forest: LoopForestHandle): LoopMembershipHandle {
  return persistResult(beginAnalysis(forest).buildLoopMembership(ensureResident(forest)));
}

export function isBlockInLoop(
  forest: LoopForestHandle,
  membership: LoopMembershipHandle,
  loop: number,
  block: number,
): boolean {
  const kernels = beginQuery(membership);
  return (
    kernels.isBlockInLoop(ensureResident(forest), ensureResident(membership), loop, block) !== 0
  );
}

export function collectLoopBlocks(membership: LoopMembershipHandle, loop: number): number[] {
  return readArray(beginQuery(membership).collectLoopBlocks(ensureResident(membership), loop));
}

export function collectLoopLatches(
  transposedGraph: GraphHandle,
  forest: LoopForestHandle,
  membership: LoopMembershipHandle,
  loop: number,
): number[] {
  return readArray(
    beginQuery(transposedGraph).collectLoopLatches(
      ensureResident(transposedGraph),
      ensureResident(forest),
      ensureResident(membership),
      loop,
    ),
  );
}

/** The index for exit edges or, given the transposed graph, for entries. */
export function buildBoundaryIndex(
  graph: GraphHandle,
  forest: LoopForestHandle,
  membership: LoopMembershipHandle,
): BoundaryIndexHandle {
  return persistResult(
    beginAnalysis(graph).buildBoundaryIndex(
      ensureResident(graph),
      ensureResident(forest),
      ensureResident(membership),
    ),
  );
}

export function collectLoopEntries(
  boundary: BoundaryIndexHandle,
  membership: LoopMembershipHandle,
  loop: number,
): number[] {
  const kernels = beginQuery(boundary);
  return readArray(
    kernels.collectLoopEntries(ensureResident(boundary), ensureResident(membership), loop),
  );
}

/** `from, to` for each edge that leaves the loop. */
export function collectLoopExitEdges(
  boundary: BoundaryIndexHandle,
  membership: LoopMembershipHandle,
  loop: number,
): number[] {
  return readArray(
    beginQuery(boundary).collectLoopExitEdges(
      ensureResident(boundary),
      ensureResident(membership),
      loop,
    ),
  );
}
