import { NONE } from "../layout";
import { IntArray } from "../memory/int-array";
import { scratch } from "../memory/scratch";

/**
 * `next` maps each block to at most one other. Breaks every cycle by setting `next` of its minimum
 * block to `NONE`. O(blocks).
 */
export function breakCycles(next: IntArray): void {
  const visitedFrom = scratch.allocateFilled(next.length, NONE);
  for (let start = 0; start < next.length; start++) {
    let block = start;
    for (; next[block] != NONE && visitedFrom[block] == NONE; block = next[block]) {
      visitedFrom[block] = start;
    }
    if (visitedFrom[block] != start) continue;
    let minBlock = block;
    for (let member = next[block]; member != block; member = next[member])
      minBlock = min(minBlock, member);
    next[minBlock] = NONE;
  }
}
