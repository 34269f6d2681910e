import { CsrGraph } from "../graph/csr-graph";
import { NONE, StackErrorCode, StackField } from "../layout";
import { IntArray } from "../memory/int-array";
import { PackedRecord } from "../memory/packed-record";
import { scratch } from "../memory/scratch";

/** The depths, or the first error: see `StackField`. */
@unmanaged
export class StackDepthResult extends PackedRecord {
  recordError(code: StackErrorCode, block: i32, depth: i32): StackDepthResult {
    this.set(StackField.ErrorCode, code);
    this.set(StackField.ErrorBlock, block);
    this.set(StackField.ErrorDepth, depth);
    return this;
  }
}

/**
 * The stack depth on entry to each block. O(blocks + edges).
 *
 * `effects` lists the reachable blocks, each after one of its predecessors, as `block, peak, trough,
 * deltaCount` and one value for each edge. The first `deltaCount` values are relative to the block's
 * depth, and the others are absolute.
 */
export function computeStackDepths(graph: CsrGraph, effects: IntArray): StackDepthResult {
  const result = scratch.allocateRecord<StackDepthResult>(StackField.Count);
  const depths = result.attach(StackField.Depths, scratch.allocateFilled(graph.blockCount, NONE));
  depths[graph.entry] = 0;
  let maxDepth = 0;

  for (let offset = 0; offset < effects.length;) {
    const block = effects[offset++];
    const depth = depths[block];
    const peak = effects[offset++];
    const trough = effects[offset++];
    const firstAbsoluteDepthEdge = graph.getFirstEdge(block) + effects[offset++];
    if (depth + trough < 0)
      return result.recordError(StackErrorCode.Underflow, block, depth + trough);
    if (peak > i32.MAX_VALUE - depth)
      return result.recordError(StackErrorCode.Overflow, block, depth);
    maxDepth = max(maxDepth, depth + max(peak, 0));

    for (let edge = graph.getFirstEdge(block), end = graph.getEndEdge(block); edge < end; edge++) {
      const target = graph.targets[edge];
      const base = edge < firstAbsoluteDepthEdge ? depth : 0;
      const delta = effects[offset++];
      if (delta > i32.MAX_VALUE - base)
        return result.recordError(StackErrorCode.Overflow, block, depth);
      const targetDepth = base + delta;
      if (targetDepth < 0) return result.recordError(StackErrorCode.Underflow, block, targetDepth);
      if (depths[target] != NONE && depths[target] != targetDepth) {
        result.set(StackField.OtherDepth, depths[target]);
        return result.recordError(StackErrorCode.Inconsistent, target, targetDepth);
      }
      depths[target] = targetDepth;
    }
  }
  result.set(StackField.Maximum, maxDepth);
  result.set(StackField.ErrorCode, StackErrorCode.None);
  return result;
}
