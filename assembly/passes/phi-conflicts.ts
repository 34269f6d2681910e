// Chooses the empty blocks that must stay, so that each phi needs one operand for each predecessor.
//
// An edge that is moved past empty blocks takes the phi operand of the last one, its *via* block.
// Two edges with the same ends *conflict* if their via blocks differ, or only one of them has one.

import { CsrGraph } from "../graph/csr-graph";
import { transposeGraph } from "../graph/edge-list";
import { NONE } from "../layout";
import { IntArray } from "../memory/int-array";
import { scratch } from "../memory/scratch";

/** After this many selections, the edges of every block count, so that the next is the last. */
const MAX_EXACT_ROUNDS = 4;

/**
 * `next` has the successor of each block to remove, and no cycle. Sets it to `NONE` for the blocks
 * whose removal would cause a conflict. O(blocks + edges).
 */
export function keepConflictingBlocks(graph: CsrGraph, next: IntArray): void {
  const blockCount = graph.blockCount;
  const transposed = transposeGraph(graph);
  // Only the edges of blocks that stay can conflict. An empty block that turns out to stay keeps
  // its handlers, so it has several edges too, and the selection is repeated with those.
  const hasLiveEdges = scratch.allocateArray(blockCount);
  for (let block = 0; block < blockCount; block++) hasLiveEdges[block] = i32(next[block] == NONE);
  const top = scratch.getTop();
  for (let round = 1; ; round++) {
    const keptBlocks = selectKeptBlocks(transposed, next, hasLiveEdges);
    let isFinal = true;
    for (let index = 0; index < keptBlocks.length; index++) {
      const block = keptBlocks[index];
      if (hasLiveEdges[block] || graph.getOutDegree(block) == 1) continue;
      hasLiveEdges[block] = 1;
      isFinal = false;
    }
    if (isFinal) {
      for (let index = 0; index < keptBlocks.length; index++) next[keptBlocks[index]] = NONE;
      return;
    }
    if (round == MAX_EXACT_ROUNDS) {
      for (let block = 0; block < blockCount; block++) hasLiveEdges[block] = 1;
    }
    scratch.release(top);
  }
}

/**
 * All blocks that stay. For each of them as `target`, it visits the tree of empty blocks that lead
 * there, nearest first, and removes each one whose incoming edges agree with those moved so far.
 */
function selectKeptBlocks(transposed: CsrGraph, next: IntArray, hasLiveEdges: IntArray): IntArray {
  const blockCount = transposed.blockCount;
  const sources = transposed.targets;
  const viaByBlock = scratch.allocateFilled(blockCount, NONE);
  // The last target to which each source was found to have an edge, and that edge's via block.
  const targetBySource = scratch.allocateFilled(blockCount, NONE);
  const viaBySource = scratch.allocateArray(blockCount);
  const queue = scratch.allocateArray(blockCount);
  const keptBlocks = scratch.allocateArray(blockCount);
  let keptCount = 0;
  for (let block = 0; block < blockCount; block++) {
    if (next[block] == NONE) keptBlocks[keptCount++] = block;
  }

  for (let keptIndex = 0; keptIndex < keptCount; keptIndex++) {
    const target = keptBlocks[keptIndex];
    queue[0] = target;
    for (let queueHead = 0, queueLength = 1; queueHead < queueLength; queueHead++) {
      const block = queue[queueHead];
      const via = block == target ? NONE : viaByBlock[block];
      const firstEdge = transposed.getFirstEdge(block);
      const endEdge = transposed.getEndEdge(block);

      let hasConflict = false;
      for (let edge = firstEdge; edge < endEdge && !hasConflict; edge++) {
        const source = sources[edge];
        hasConflict =
          hasLiveEdges[source] != 0 &&
          targetBySource[source] == target &&
          viaBySource[source] != via;
      }
      if (hasConflict) {
        keptBlocks[keptCount++] = block;
        continue;
      }

      for (let edge = firstEdge; edge < endEdge; edge++) {
        const source = sources[edge];
        targetBySource[source] = target;
        viaBySource[source] = via;
        if (next[source] != block || viaByBlock[source] != NONE) continue;
        viaByBlock[source] = block == target ? source : via;
        queue[queueLength++] = source;
      }
    }
  }
  return keptBlocks.truncate(keptCount);
}
