import { DeletionField, RewriteField, type EdgeKind } from "../assembly/layout";
import type { GraphHandle } from "./graph";
import { readRewrite, type Rewrite } from "./rewrite";
import { beginAnalysis, beginQuery, ensureResident, persistMutableResult } from "./runtime";
import { NULL_ADDRESS, readArrayField, type Address, type RecordHandle } from "./runtime";

export type ReachabilityHandle = RecordHandle<"ReachabilityState">;

export function createReachabilityState(graph: GraphHandle): ReachabilityHandle {
  return persistMutableResult(beginAnalysis(graph).createReachabilityState(ensureResident(graph)));
}

export function cloneReachabilityState(state: ReachabilityHandle): ReachabilityHandle {
  return persistMutableResult(beginQuery(state).cloneReachabilityState(ensureResident(state)));
}

export function isReachable(state: ReachabilityHandle, block: number): boolean {
  return beginQuery(state).isReachable(ensureResident(state), block) !== 0;
}

export function isEdgeLive(
  state: ReachabilityHandle,
  from: number,
  to: number,
  kind: EdgeKind,
): boolean {
  return beginQuery(state).isEdgeLive(ensureResident(state), from, to, kind) !== 0;
}

export function isIrreducible(state: ReachabilityHandle, block: number): boolean {
  return beginQuery(state).isIrreducible(ensureResident(state), block) !== 0;
}

/**
 * Returns the blocks that became unreachable, or `undefined` if the graph never had the edge.
 * If `removedEdges` is given, appends `from, to` to it for each predecessor that a live block lost.
 */
export function killEdge(
  state: ReachabilityHandle,
  from: number,
  to: number,
  kind: EdgeKind,
  removedEdges: number[] | undefined,
): number[] | undefined {
  const kernels = beginQuery(state);
  const result = kernels.killEdge(ensureResident(state), from, to, kind, removedEdges ? 1 : 0);
  return result === NULL_ADDRESS ? undefined : readDeletion(result, removedEdges);
}

/** As `killEdge`, with `undefined` if the edge to `keep` cannot be kept. */
export function foldBranch(
  state: ReachabilityHandle,
  from: number,
  keep: number,
  removedEdges: number[] | undefined,
): number[] | undefined {
  const kernels = beginQuery(state);
  const result = kernels.foldBranch(ensureResident(state), from, keep, removedEdges ? 1 : 0);
  return result === NULL_ADDRESS ? undefined : readDeletion(result, removedEdges);
}

/** The changes are `from, to` for each predecessor that a remaining block lost. */
export function buildLiveSubgraph(
  graph: GraphHandle,
  state: ReachabilityHandle,
): Rewrite<number[]> {
  const kernels = beginAnalysis(graph);
  const result = kernels.buildLiveSubgraph(ensureResident(graph), ensureResident(state));
  return readRewrite(result, readArrayField(result, RewriteField.Changes));
}

function readDeletion(
  result: Address<"DeletionResult">,
  removedEdges: number[] | undefined,
): number[] {
  if (removedEdges !== undefined) {
    for (const block of readArrayField(result, DeletionField.RemovedEdges)) {
      removedEdges.push(block);
    }
  }
  return readArrayField(result, DeletionField.DeadBlocks);
}
