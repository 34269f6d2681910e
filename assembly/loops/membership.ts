// The blocks of each loop. The total size of those lists can be quadratic, so they are stored as
// nested intervals and copied on demand.

import { createRange } from "../collections/range";
import { assignTreeIntervals } from "../collections/tree-intervals";
import { CsrGraph } from "../graph/csr-graph";
import { IntArray } from "../memory/int-array";
import { PackedRecord } from "../memory/packed-record";
import { scratch } from "../memory/scratch";
import { LoopForest } from "./forest";

const enum MembershipField {
  Start,
  End,
  Blocks,
  Count,
}

/**
 * Each loop as one interval of `blocks`: its header, the other blocks of which it is the innermost
 * loop in ascending order, and then its child loops.
 */
@unmanaged
export class LoopMembership extends PackedRecord {
  @inline
  get blocks(): IntArray {
    return this.getArray(MembershipField.Blocks);
  }

  @inline
  getStart(loop: i32): i32 {
    return this.getArray(MembershipField.Start)[loop];
  }

  @inline
  getEnd(loop: i32): i32 {
    return this.getArray(MembershipField.End)[loop];
  }

  /** Whether `inner` is `outer` or is nested in it. A negative `inner` means no loop. */
  encloses(outer: i32, inner: i32): bool {
    if (inner < 0) return false;
    const innerStart = this.getStart(inner);
    return this.getStart(outer) <= innerStart && innerStart < this.getEnd(outer);
  }
}

/** O(blocks). */
export function buildLoopMembership(forest: LoopForest): LoopMembership {
  const loopByBlock = forest.loopByBlock;
  const header = forest.header;
  const loopCount = header.length;
  const loops = createRange(loopCount);
  const ownBlockCounts = scratch.allocateZeroed(loopCount);
  for (let block = 0; block < loopByBlock.length; block++) {
    if (loopByBlock[block] >= 0) ownBlockCounts[loopByBlock[block]] += 1;
  }

  const nextPosition = scratch.allocateArray(loopCount);
  const membership = scratch.allocateRecord<LoopMembership>(MembershipField.Count);
  const start = membership.attach(MembershipField.Start, scratch.allocateArray(loopCount));
  const end = membership.attach(MembershipField.End, scratch.allocateArray(loopCount));
  const blocks = scratch.allocateArray(loopByBlock.length);
  const memberCount = inline.always(
    assignTreeIntervals(loops, forest.parent, ownBlockCounts, start, end, blocks),
  );
  for (let loop = 0; loop < loopCount; loop++) {
    blocks[start[loop]] = header[loop];
    nextPosition[loop] = start[loop] + 1;
  }
  for (let block = 0; block < loopByBlock.length; block++) {
    const loop = loopByBlock[block];
    if (loop < 0 || header[loop] == block) continue;
    blocks[nextPosition[loop]] = block;
    nextPosition[loop] += 1;
  }
  membership.attach(MembershipField.Blocks, blocks.truncate(memberCount));
  return membership;
}

export function isBlockInLoop(
  forest: LoopForest,
  membership: LoopMembership,
  loop: i32,
  block: i32,
): bool {
  return membership.encloses(loop, forest.loopByBlock[block]);
}

export function collectLoopBlocks(membership: LoopMembership, loop: i32): IntArray {
  const start = membership.getStart(loop);
  const blocks = scratch.allocateArray(membership.getEnd(loop) - start);
  for (let index = 0; index < blocks.length; index++)
    blocks[index] = membership.blocks[start + index];
  return blocks;
}

/** The members with an edge to the header, in ascending order. O(predecessors of the header). */
export function collectLoopLatches(
  transposed: CsrGraph,
  forest: LoopForest,
  membership: LoopMembership,
  loop: i32,
): IntArray {
  const header = forest.header[loop];
  const latches = scratch.allocateArray(transposed.getOutDegree(header));
  let latchCount = 0;
  for (let edge = transposed.getFirstEdge(header); edge < transposed.getEndEdge(header); edge++) {
    const source = transposed.targets[edge];
    if (latchCount > 0 && latches[latchCount - 1] == source) continue;
    if (membership.encloses(loop, forest.loopByBlock[source])) latches[latchCount++] = source;
  }
  return latches.truncate(latchCount);
}
