import { IntervalsField, TreeField } from "../assembly/layout";
import type { GraphHandle } from "./graph";
import { beginAnalysis, beginQuery, ensureResident, persistResult, readArray } from "./runtime";
import {
  copyElements,
  getArrayLength,
  getElement,
  moveOptionalToScratch,
  moveToScratch,
} from "./runtime";
import type { IntBuffer, RecordHandle } from "./runtime";

export type DominatorTreeHandle = RecordHandle<"DominatorTree">;
export type IntervalsHandle = RecordHandle<"PreorderIntervals">;
export type ParentIndexHandle = RecordHandle<"ParentIndex">;
export type JoinEdgeIndexHandle = RecordHandle<"JoinEdgeIndex">;

export function computeDominatorTree(graph: GraphHandle, entries?: IntBuffer): DominatorTreeHandle {
  const kernels = beginAnalysis(graph);
  return persistResult(
    kernels.computeDominatorTree(ensureResident(graph), moveOptionalToScratch(entries)),
  );
}

export function computePostDominatorTree(
  graph: GraphHandle,
  exits: IntBuffer | undefined,
): DominatorTreeHandle {
  const kernels = beginAnalysis(graph);
  return persistResult(
    kernels.computePostDominatorTree(ensureResident(graph), moveOptionalToScratch(exits)),
  );
}

/** `NONE` for a root, and `UNREACHED` for a block outside the tree. */
export function getImmediateDominator(tree: DominatorTreeHandle, block: number): number {
  return getElement(tree, TreeField.Idom, block);
}

export function computePreorderIntervals(tree: DominatorTreeHandle): IntervalsHandle {
  return persistResult(beginAnalysis(tree).computePreorderIntervals(ensureResident(tree)));
}

export function getTreePreorder(intervals: IntervalsHandle): number[] {
  return copyElements(intervals, IntervalsField.Order);
}

/**
 * Elements `2 * block` and `2 * block + 1` are where the block's subtree starts and ends in the
 * preorder. Both are `NONE` outside the tree.
 */
export function copySubtreeBounds(intervals: IntervalsHandle): number[] {
  const blockCount = getArrayLength(intervals, IntervalsField.Start);
  const bounds = new Array<number>(2 * blockCount);
  for (let block = 0; block < blockCount; block++) {
    bounds[2 * block] = getElement(intervals, IntervalsField.Start, block);
    bounds[2 * block + 1] = getElement(intervals, IntervalsField.End, block);
  }
  return bounds;
}

export function collectChildren(intervals: IntervalsHandle, block: number): number[] {
  return readArray(beginQuery(intervals).collectChildren(ensureResident(intervals), block));
}

export function buildParentIndex(
  tree: DominatorTreeHandle,
  intervals: IntervalsHandle,
): ParentIndexHandle {
  const kernels = beginAnalysis(intervals);
  return persistResult(kernels.buildParentIndex(ensureResident(tree), ensureResident(intervals)));
}

/** `NONE` if the blocks have no common dominator. */
export function findCommonDominator(
  intervals: IntervalsHandle,
  parents: ParentIndexHandle,
  a: number,
  b: number,
): number {
  const kernels = beginQuery(intervals);
  return kernels.findCommonDominator(ensureResident(intervals), ensureResident(parents), a, b);
}

/** For post-dominators, `graph` is the transposed graph. */
export function buildJoinEdgeIndex(
  graph: GraphHandle,
  tree: DominatorTreeHandle,
  intervals: IntervalsHandle,
): JoinEdgeIndexHandle {
  return persistResult(
    beginAnalysis(graph).buildJoinEdgeIndex(
      ensureResident(graph),
      ensureResident(tree),
      ensureResident(intervals),
    ),
  );
}

export function computeFrontier(
  intervals: IntervalsHandle,
  joinEdges: JoinEdgeIndexHandle,
  blocks: IntBuffer,
  isIterated: boolean,
): number[] {
  return readArray(
    beginQuery(joinEdges).computeFrontier(
      ensureResident(intervals),
      ensureResident(joinEdges),
      moveToScratch(blocks),
      isIterated ? 1 : 0,
    ),
  );
}
