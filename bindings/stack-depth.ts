import { StackErrorCode, StackField } from "../assembly/layout";
import type { GraphHandle } from "./graph";
import { beginAnalysis, ensureResident, getElement, getField, moveToScratch } from "./runtime";
import { persistResult, type IntBuffer, type RecordHandle } from "./runtime";

export type StackDepthsHandle = RecordHandle<"StackDepthResult">;

export interface StackViolation {
  readonly kind: "inconsistent" | "underflow" | "overflow";
  readonly block: number;
  readonly depth: number;
  /** The depth that an inconsistent one contradicts. */
  readonly otherDepth: number;
}

/**
 * `effects` has, for each reachable block in breadth-first order: its index, its peak, its trough,
 * the number of its deltas, those deltas, and an absolute depth for each remaining edge.
 */
export function computeStackDepths(graph: GraphHandle, effects: IntBuffer): StackDepthsHandle {
  const kernels = beginAnalysis(graph);
  return persistResult(kernels.computeStackDepths(ensureResident(graph), moveToScratch(effects)));
}

export function getMaxStackDepth(depths: StackDepthsHandle): number {
  return getField(depths, StackField.Maximum);
}

/** `NONE` for an unreachable block. */
export function getStackDepth(depths: StackDepthsHandle, block: number): number {
  return getElement(depths, StackField.Depths, block);
}

export function getStackViolation(depths: StackDepthsHandle): StackViolation | undefined {
  const code = getField(depths, StackField.ErrorCode);
  if (code === StackErrorCode.None) return undefined;
  const rangeKind = code === StackErrorCode.Underflow ? "underflow" : "overflow";
  return {
    kind: code === StackErrorCode.Inconsistent ? "inconsistent" : rangeKind,
    block: getField(depths, StackField.ErrorBlock),
    depth: getField(depths, StackField.ErrorDepth),
    otherDepth: getField(depths, StackField.OtherDepth),
  };
}
