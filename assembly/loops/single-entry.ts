import { CsrGraph } from "../graph/csr-graph";
import { NONE, UNREACHED } from "../layout";
import { IntArray } from "../memory/int-array";
import { scratch } from "../memory/scratch";
import { LoopForest } from "./forest";
import { LoopMembership } from "./membership";

/**
 * By loop: 1 if every reachable edge into it from outside leads to its header. O(blocks + edges).
 *
 * An edge comes from inside a loop if the interval of its source's innermost loop starts within
 * that loop's, so only the least and the greatest such start matter.
 */
export function computeSingleEntryFlags(
  graph: CsrGraph,
  forest: LoopForest,
  membership: LoopMembership,
): IntArray {
  const loopByBlock = forest.loopByBlock;
  const loopCount = forest.header.length;
  const hasSingleEntry = scratch.allocateArray(loopCount);
  // By loop: those extremes, over the edges to its members other than the header.
  const minSource = scratch.allocateFilled(loopCount, i32.MAX_VALUE);
  const maxSource = scratch.allocateFilled(loopCount, NONE);
  for (let block = 0; block < graph.blockCount; block++) {
    if (loopByBlock[block] == UNREACHED) continue;
    const source = loopByBlock[block] == NONE ? NONE : membership.getStart(loopByBlock[block]);
    for (let edge = graph.getFirstEdge(block); edge < graph.getEndEdge(block); edge++) {
      const target = graph.targets[edge];
      let loop = loopByBlock[target];
      if (loop != NONE && forest.header[loop] == target) loop = forest.parent[loop];
      if (loop == NONE) continue;
      minSource[loop] = min(minSource[loop], source);
      maxSource[loop] = max(maxSource[loop], source);
    }
  }
  for (let loop = loopCount - 1; loop >= 0; loop--) {
    hasSingleEntry[loop] = i32(
      membership.getStart(loop) <= minSource[loop] && maxSource[loop] < membership.getEnd(loop),
    );
    const parent = forest.parent[loop];
    if (parent == NONE) continue;
    minSource[parent] = min(minSource[parent], minSource[loop]);
    maxSource[parent] = max(maxSource[parent], maxSource[loop]);
  }
  return hasSingleEntry;
}
