import { InsertionField, RewriteField } from "../assembly/layout";
import type { GraphHandle } from "./graph";
import { readJaggedLists, type JaggedLists } from "./jagged-array";
import { readRewrite, type Rewrite } from "./rewrite";
import { beginAnalysis, ensureResident, moveToScratch, type IntBuffer } from "./runtime";
import { getFieldAddress, persistResult, readArray, readArrayField, type Address } from "./runtime";

/** The changes are `from, to` for each predecessor that a remaining block lost. */
export function removeUnreachable(graph: GraphHandle): Rewrite<number[]> {
  const result = beginAnalysis(graph).removeUnreachable(ensureResident(graph));
  return readRewrite(result, readArrayField(result, RewriteField.Changes));
}

export interface EmptyBlockChanges {
  /** `from, kind, index, to, via` for each edge that moved. */
  readonly movedEdges: number[];
  /** By old block: the block that a jump to it now leads to. */
  readonly forwardByBlock: number[];
}

/** Each of `emptyBlocks` must have exactly one successor. */
export function removeEmptyBlocks(
  graph: GraphHandle,
  emptyBlocks: IntBuffer,
  allowParallelEdges: boolean,
): Rewrite<EmptyBlockChanges> {
  const result = beginAnalysis(graph).removeEmptyBlocks(
    ensureResident(graph),
    moveToScratch(emptyBlocks),
    allowParallelEdges ? 1 : 0,
  );
  return readRewrite(result, {
    movedEdges: readArrayField(result, RewriteField.Changes),
    forwardByBlock: readArrayField(result, RewriteField.Forward),
  });
}

/** `from, to` for each pair of blocks that the graph's structure allows to merge. */
export function collectMergeCandidates(graph: GraphHandle): number[] {
  return readArray(beginAnalysis(graph).collectMergeCandidates(ensureResident(graph)));
}

/** The changes are the chains of merged blocks. */
export function mergeBlocks(graph: GraphHandle, pairs: IntBuffer): Rewrite<JaggedLists> {
  const result = beginAnalysis(graph).mergeBlocks(ensureResident(graph), moveToScratch(pairs));
  return readRewrite(result, readJaggedLists(getFieldAddress(result, RewriteField.Changes)));
}

/** A graph with new blocks, whose indices follow those of the old ones. */
export interface Insertion {
  readonly graph: GraphHandle;
  /** The only successor of each new block. */
  readonly successors: number[];
  /** `from, kind, index, to` for each old edge that now leads to a new block. */
  readonly movedEdges: number[];
}

/** New block `i` is on moved edge `i`. */
export function splitCriticalEdges(graph: GraphHandle): Insertion {
  return readInsertion(beginAnalysis(graph).splitCriticalEdges(ensureResident(graph)));
}

export function insertPreheaders(graph: GraphHandle): Insertion {
  return readInsertion(beginAnalysis(graph).insertPreheaders(ensureResident(graph)));
}

function readInsertion(result: Address<"InsertionResult">): Insertion {
  const successors = readArrayField(result, InsertionField.Successors);
  const movedEdges = readArrayField(result, InsertionField.MovedEdges);
  const graph = persistResult(getFieldAddress<"CsrGraph">(result, InsertionField.Graph));
  return { graph, successors, movedEdges };
}
