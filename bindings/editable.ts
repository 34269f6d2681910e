// The editable graph: one mutable record with spare capacity, which is replaced when it is full.
// An edit that adds blocks or edges must follow a `reserve` for them, and a new block has the next
// index. An edit that takes an edge returns false if the graph has no such edge.

import { DeletionField, EdgeKind, EditableField } from "../assembly/layout";
import { EDITABLE_BLOCK_WORDS, EDITABLE_IDOM_OFFSET } from "../assembly/layout";
import { getBlockCount, getEdgeCount as getCsrEdgeCount, type GraphHandle } from "./graph";
import { MAX_BLOCK_COUNT, MAX_EDGE_COUNT } from "./input-checks";
import { beginAnalysis, beginOperation, ensureResident, getField } from "./runtime";
import { persistMutableResult, persistResult, readArray, readArrayField } from "./runtime";
import type { Kernels, RecordHandle } from "./runtime";
import { getRecordStart, getWords } from "./runtime/handle";

/** Opaque outside this file. */
export interface EditableGraphHandle {
  record: RecordHandle<"EditableGraph">;
  /** A copy of the record's field, which is faster to read. */
  scratchWords: number;
  /** A lower bound on both the spare blocks and the spare edges. */
  spareCount: number;
}

/** A new graph can grow by an eighth, and by this many blocks and edges, before it is copied. */
const MIN_SPARE_CAPACITY = 4;

export function create(source: GraphHandle): EditableGraphHandle {
  const blockCapacity = addSpareCapacity(getBlockCount(source), MAX_BLOCK_COUNT);
  const edgeCapacity = addSpareCapacity(getCsrEdgeCount(source), MAX_EDGE_COUNT);
  const kernels = beginAnalysis(source);
  const record = persistMutableResult(
    kernels.createEditableGraph(ensureResident(source), blockCapacity, edgeCapacity),
  );
  const spareCount = Math.min(
    blockCapacity - getBlockCount(source),
    edgeCapacity - getCsrEdgeCount(source),
  );
  return { record, scratchWords: getField(record, EditableField.ScratchWords), spareCount };
}

/**
 * Makes capacity for `blockCount` more blocks and `edgeCount` more edges. Returns false, and
 * changes nothing, if that would pass a limit.
 */
export function reserve(
  graph: EditableGraphHandle,
  blockCount: number,
  edgeCount: number,
): boolean {
  graph.spareCount -= blockCount > edgeCount ? blockCount : edgeCount;
  return graph.spareCount >= 0 || ensureCapacity(graph, blockCount, edgeCount);
}

/** The blocks that have not been removed, renumbered in order. */
export function convertToCsr(graph: EditableGraphHandle): GraphHandle {
  return persistResult(beginAccess(graph).convertToCsr(ensureResident(graph.record)));
}

export function getEdgeCount(graph: EditableGraphHandle): number {
  return getField(graph.record, EditableField.EdgeCount);
}

export function countHandlers(graph: EditableGraphHandle, block: number): number {
  return getField(graph.record, EditableField.HasHandlers)
    ? collectEdgeTargets(graph, block, EdgeKind.Handler).length
    : 0;
}

export function addBlock(graph: EditableGraphHandle): void {
  beginAccess(graph).addBlock(ensureResident(graph.record));
}

export function addEdge(
  graph: EditableGraphHandle,
  from: number,
  to: number,
  kind: EdgeKind,
): void {
  beginAccess(graph).addEdge(ensureResident(graph.record), from, to, kind);
}

export function removeEdge(
  graph: EditableGraphHandle,
  from: number,
  to: number,
  kind: EdgeKind,
): boolean {
  return beginAccess(graph).removeEdge(ensureResident(graph.record), from, to, kind) !== 0;
}

export function redirectEdge(
  graph: EditableGraphHandle,
  from: number,
  to: number,
  newTarget: number,
  kind: EdgeKind,
): boolean {
  return (
    beginAccess(graph).redirectEdge(ensureResident(graph.record), from, to, newTarget, kind) !== 0
  );
}

/** Adds a block and an edge. */
export function splitEdge(
  graph: EditableGraphHandle,
  from: number,
  to: number,
  kind: EdgeKind,
): boolean {
  return beginAccess(graph).splitEdge(ensureResident(graph.record), from, to, kind) !== 0;
}

/** Adds a block, an edge, and one more edge for each handler of `block`. */
export function splitBlock(graph: EditableGraphHandle, block: number): void {
  beginAccess(graph).splitBlock(ensureResident(graph.record), block);
}

/** The caller has checked that the merge is legal. */
export function mergeWithSuccessor(
  graph: EditableGraphHandle,
  block: number,
  successor: number,
): void {
  beginAccess(graph).mergeWithSuccessor(ensureResident(graph.record), block, successor);
}

/** `endpoints` has `from, to` for each predecessor that a remaining block lost. */
export function removeUnreachable(graph: EditableGraphHandle): {
  blocks: number[];
  endpoints: number[];
} {
  const result = beginAccess(graph).removeUnreachableBlocks(ensureResident(graph.record));
  return {
    blocks: readArrayField(result, DeletionField.DeadBlocks),
    endpoints: readArrayField(result, DeletionField.RemovedEdges),
  };
}

export function collectEdgeTargets(
  graph: EditableGraphHandle,
  block: number,
  kind: EdgeKind,
): number[] {
  return readArray(
    beginAccess(graph).collectEdgeTargets(ensureResident(graph.record), block, kind),
  );
}

export function collectEdgeSources(graph: EditableGraphHandle, block: number): number[] {
  return readArray(beginAccess(graph).collectEdgeSources(ensureResident(graph.record), block));
}

/** `NONE` for the entry, and `UNREACHED` for an unreachable block. */
export function queryIdom(graph: EditableGraphHandle, block: number): number {
  const words = getWords(graph.record);
  const fields = getRecordStart(graph.record) + 1;
  // While most of the budget is left, the tree is not stale and the kernel has nothing to do.
  if (words[fields + EditableField.UpdateBudget] > words[fields + EditableField.RenewalThreshold]) {
    return words[
      fields +
        words[fields + EditableField.Blocks] +
        block * EDITABLE_BLOCK_WORDS +
        EDITABLE_IDOM_OFFSET
    ];
  }
  return beginAccess(graph).queryIdom(ensureResident(graph.record), block);
}

export function queryDominance(
  graph: EditableGraphHandle,
  dominator: number,
  block: number,
): boolean {
  return beginAccess(graph).queryDominance(ensureResident(graph.record), dominator, block) !== 0;
}

export function queryCommonDominator(graph: EditableGraphHandle, a: number, b: number): number {
  return beginAccess(graph).queryCommonDominator(ensureResident(graph.record), a, b);
}

export function collectChildren(graph: EditableGraphHandle, block: number): number[] {
  return readArray(beginAccess(graph).collectOrderedChildren(ensureResident(graph.record), block));
}

/** Begins an edit or a query. */
function beginAccess(graph: EditableGraphHandle): Kernels {
  return beginOperation(graph.scratchWords);
}

function addSpareCapacity(count: number, limit: number): number {
  return Math.min(count + (count >> 3) + MIN_SPARE_CAPACITY, limit);
}

/** The slow path of `reserve`. It doubles each capacity that is too small. */
function ensureCapacity(
  graph: EditableGraphHandle,
  blockCount: number,
  edgeCount: number,
): boolean {
  const { record } = graph;
  const requiredBlocks = getField(record, EditableField.IndexCount) + blockCount;
  const requiredEdges = getEdgeCount(graph) + edgeCount;
  graph.spareCount = 0;
  if (requiredBlocks > MAX_BLOCK_COUNT || requiredEdges > MAX_EDGE_COUNT) return false;

  let blockCapacity = getField(record, EditableField.BlockCapacity);
  let edgeCapacity = getField(record, EditableField.EdgeCapacity);
  if (requiredBlocks > blockCapacity || requiredEdges > edgeCapacity) {
    if (requiredBlocks > blockCapacity)
      blockCapacity = Math.min(2 * requiredBlocks, MAX_BLOCK_COUNT);
    if (requiredEdges > edgeCapacity) edgeCapacity = Math.min(2 * requiredEdges, MAX_EDGE_COUNT);
    const kernels = beginAnalysis(record);
    graph.record = persistMutableResult(
      kernels.growEditableGraph(ensureResident(record), blockCapacity, edgeCapacity),
    );
    graph.scratchWords = getField(graph.record, EditableField.ScratchWords);
  }
  graph.spareCount = Math.min(blockCapacity - requiredBlocks, edgeCapacity - requiredEdges);
  return true;
}
