// Dataflow problems and their results. Blocks and facts are indices.

import { FactSet, FlowField, GraphField, NONE, type ProblemFlag } from "../assembly/layout";
import { takeBlockSets, type IndexSets } from "./block-sets";
import { getEndEdge, getFirstHandler, type GraphHandle } from "./graph";
import type { VariableKernel } from "./index-lists";
import { beginAnalysis, ensureResident, getArrayLength, moveToScratch } from "./runtime";
import { readArrayField, type IntBuffer } from "./runtime";

export { FactSet, MAX_SET_ENTRY_COUNT, ProblemFlag } from "../assembly/layout";
export { BlockSide, type IndexSets } from "./block-sets";
export { MAX_PAIR_COUNT, solveIndexLists, type VariableKernel } from "./index-lists";

/** A graph with its edges in the direction of flow: see assembly/dataflow/flow-graph.ts. */
export interface FlowGraph {
  readonly blockByNode: number[];
  readonly nodeByBlock: number[];
  readonly firstEdgeByNode: number[];
  readonly nextEdge: number[];
  readonly links: number[];
}

export function buildFlowGraph(graph: GraphHandle, isBackward: boolean): FlowGraph {
  const flow = beginAnalysis(graph).buildFlowGraph(ensureResident(graph), isBackward ? 1 : 0);
  return {
    blockByNode: readArrayField(flow, FlowField.BlockByNode),
    nodeByBlock: readArrayField(flow, FlowField.NodeByBlock),
    firstEdgeByNode: readArrayField(flow, FlowField.FirstEdgeByNode),
    nextEdge: readArrayField(flow, FlowField.NextEdge),
    links: readArrayField(flow, FlowField.Links),
  };
}

/** The first block that has a handler edge, or `NONE`. */
export function findBlockWithHandler(graph: GraphHandle): number {
  const blockCount = getArrayLength(graph, GraphField.FirstHandlers);
  for (let block = 0; block < blockCount; block++) {
    if (getFirstHandler(graph, block) < getEndEdge(graph, block)) return block;
  }
  return NONE;
}

export function getLinkTarget(link: number): number {
  return link >> 1;
}

export function isHandlerLink(link: number): boolean {
  return (link & 1) !== 0;
}

/** Adds `fact` to one of the sets of `block`, in the problem that `pairs` describes. */
export function appendFact(pairs: IntBuffer, block: number, set: FactSet, fact: number): void {
  const start = pairs.length;
  const items = pairs.extend(2);
  items[start] = block * FactSet.Count + set;
  items[start + 1] = fact;
}

/** `undefined` if the result would have more than `MAX_SET_ENTRY_COUNT` entries. */
export function solveGenKill(
  graph: GraphHandle,
  pairs: IntBuffer,
  factCount: number,
  flags: ProblemFlag,
): IndexSets | undefined {
  const kernels = beginAnalysis(graph);
  return takeBlockSets(
    kernels.solveGenKill(ensureResident(graph), moveToScratch(pairs), factCount, flags),
  );
}

/** As `solveGenKill`, for uses and definitions. Phis are each block's `in` set. */
export function solveVariablePairs(
  kernel: VariableKernel,
  graph: GraphHandle,
  pairs: IntBuffer,
  variableCount: number,
): IndexSets | undefined {
  const kernels = beginAnalysis(graph);
  return takeBlockSets(kernels[kernel](ensureResident(graph), moveToScratch(pairs), variableCount));
}
