// Dominance frontiers on demand. Their total size can be quadratic, so none is stored.
//
// A block is in the frontier of `b` if it has an edge from `b`'s subtree and its immediate dominator
// precedes `b` in the preorder of the dominator tree. With the edges sorted by the preorder
// positions of their sources, that is a query for the keys below a bound in one range.

import { sortRange } from "../collections/binary-heap";
import { SegmentTree } from "../collections/segment-tree";
import { CsrGraph } from "../graph/csr-graph";
import { NONE } from "../layout";
import { IntArray } from "../memory/int-array";
import { PackedRecord } from "../memory/packed-record";
import { scratch } from "../memory/scratch";
import { PreorderIntervals } from "./queries";
import { DominatorTree } from "./tree";

const enum JoinEdgeField {
  /** The first join edge of each preorder position. */
  Starts,
  /** By block: whether the current query has reported it. All 0 between queries. */
  IsInFrontier,
  Targets,
  Keys,
  Count,
}

/** The join edges: those whose target is in the frontier of their source. */
@unmanaged
export class JoinEdgeIndex extends PackedRecord {}

/** O(blocks + edges). */
export function buildJoinEdgeIndex(
  graph: CsrGraph,
  tree: DominatorTree,
  intervals: PreorderIntervals,
): JoinEdgeIndex {
  const order = intervals.order;
  const keys = scratch.allocateArray(graph.edgeCount);
  const lastSourceByTarget = scratch.allocateFilled(graph.blockCount, NONE);
  const joinEdges = scratch.allocateRecord<JoinEdgeIndex>(JoinEdgeField.Count);
  const starts = joinEdges.attach(JoinEdgeField.Starts, scratch.allocateZeroed(order.length + 1));
  joinEdges.attach(JoinEdgeField.IsInFrontier, scratch.allocateZeroed(graph.blockCount));
  const targets = scratch.allocateArray(graph.edgeCount);
  let joinEdgeCount = 0;

  for (let position = 0; position < order.length; position++) {
    const block = order[position];
    for (let edge = graph.getFirstEdge(block), end = graph.getEndEdge(block); edge < end; edge++) {
      const target = graph.targets[edge];
      // With the previous source in the key, a range yields only its first edge to each target.
      const key = max(intervals.getParentPosition(tree, target), lastSourceByTarget[target]);
      lastSourceByTarget[target] = position;
      keys[joinEdgeCount] = key;
      targets[joinEdgeCount] = target;
      joinEdgeCount += i32(key < position);
    }
    starts[position + 1] = joinEdgeCount;
  }
  joinEdges.attach(JoinEdgeField.Targets, scratch.trim(targets, joinEdgeCount));
  joinEdges.attach(JoinEdgeField.Keys, SegmentTree.build(keys.truncate(joinEdgeCount)));
  return joinEdges;
}

/**
 * The union of the frontiers of `blocks`, in ascending order; if `isIterated`, its closure under the
 * frontier relation. O(log edges) for each of `blocks` and each join edge reported.
 */
export function computeFrontier(
  intervals: PreorderIntervals,
  joinEdges: JoinEdgeIndex,
  blocks: IntArray,
  isIterated: bool,
): IntArray {
  const starts = joinEdges.getArray(JoinEdgeField.Starts);
  const isInFrontier = joinEdges.getArray(JoinEdgeField.IsInFrontier);
  const targets = joinEdges.getArray(JoinEdgeField.Targets);
  const keys = joinEdges.getRecord<SegmentTree>(JoinEdgeField.Keys);
  const frontier = scratch.allocateArray(isInFrontier.length);
  // A reported edge is removed from the index until the query ends, so it is reported only once.
  const removedEdges = scratch.allocateArray(targets.length);
  const removedKeys = scratch.allocateArray(targets.length);
  let frontierSize = 0;
  let removedCount = 0;

  for (let index = 0; index < blocks.length + (isIterated ? frontierSize : 0); index++) {
    const block = index < blocks.length ? blocks[index] : frontier[index - blocks.length];
    const position = intervals.getStart(block);
    if (position == NONE) continue;
    while (true) {
      const edge = keys.findMinIndex(starts[position], starts[intervals.getEnd(block)], position);
      if (edge == NONE) break;
      removedEdges[removedCount] = edge;
      removedKeys[removedCount++] = keys.getKey(edge);
      keys.setKey(edge, i32.MAX_VALUE);
      const target = targets[edge];
      if (!isInFrontier[target]) frontier[frontierSize++] = target;
      isInFrontier[target] = 1;
    }
  }

  for (let index = 0; index < removedCount; index++)
    keys.setKey(removedEdges[index], removedKeys[index]);
  for (let index = 0; index < frontierSize; index++) isInFrontier[frontier[index]] = 0;
  sortRange(frontier, 0, frontierSize);
  return frontier.truncate(frontierSize);
}
