// The edges that cross the boundary of a loop, found without scanning the loop's other edges. In a
// deep nest, that scan would be quadratic over all loops.
//
// A loop is an interval of positions in `LoopMembership.blocks`. The index has each edge that leaves
// the innermost loop of its source, sorted by the position of that source. Such an edge leaves a loop
// around its source if the innermost loop of its target starts before or after that loop's interval.
// One segment tree finds the first kind, and another the second.

import { sortRange } from "../collections/binary-heap";
import { SegmentTree } from "../collections/segment-tree";
import { CsrGraph } from "../graph/csr-graph";
import { NONE, UNREACHED } from "../layout";
import { IntArray } from "../memory/int-array";
import { PackedRecord } from "../memory/packed-record";
import { scratch } from "../memory/scratch";
import { LoopForest } from "./forest";
import { LoopMembership } from "./membership";

const enum BoundaryField {
  /** By position: its first boundary edge. */
  Starts,
  /** By boundary edge: the position of its source. */
  SourcePositions,
  /** By boundary edge: its target block. */
  Targets,
  /** By boundary edge: the start of its target's innermost loop, or `NONE`. */
  NeighborStarts,
  /** The same keys negated, so that the minimum key is the maximum start. */
  NegatedNeighborStarts,
  Count,
}

@unmanaged
export class BoundaryIndex extends PackedRecord {}

/** Indexes exit edges, or entry edges if `graph` is the transpose. O(blocks + edges). */
export function buildBoundaryIndex(
  graph: CsrGraph,
  forest: LoopForest,
  membership: LoopMembership,
): BoundaryIndex {
  const blocks = membership.blocks;
  const loopByBlock = forest.loopByBlock;
  const keys = scratch.allocateArray(graph.edgeCount);
  const targets = scratch.allocateArray(graph.edgeCount);
  const boundary = scratch.allocateRecord<BoundaryIndex>(BoundaryField.Count);
  const starts = boundary.attach(BoundaryField.Starts, scratch.allocateZeroed(blocks.length + 1));
  const sourcePositions = scratch.allocateArray(graph.edgeCount);
  let edgeCount = 0;

  for (let position = 0; position < blocks.length; position++) {
    const block = blocks[position];
    const loop = loopByBlock[block];
    for (let edge = graph.getFirstEdge(block), end = graph.getEndEdge(block); edge < end; edge++) {
      const targetLoop = loopByBlock[graph.targets[edge]];
      if (targetLoop == loop || targetLoop == UNREACHED) continue;
      if (membership.encloses(loop, targetLoop)) continue;
      keys[edgeCount] = targetLoop == NONE ? NONE : membership.getStart(targetLoop);
      targets[edgeCount] = graph.targets[edge];
      sourcePositions[edgeCount++] = position;
    }
    starts[position + 1] = edgeCount;
  }

  boundary.attach(BoundaryField.SourcePositions, scratch.trim(sourcePositions, edgeCount));
  boundary.attach(BoundaryField.Targets, scratch.copyArray(targets.truncate(edgeCount)));
  boundary.attach(BoundaryField.NeighborStarts, SegmentTree.build(keys.truncate(edgeCount)));
  for (let edge = 0; edge < edgeCount; edge++) keys[edge] = -keys[edge];
  boundary.attach(BoundaryField.NegatedNeighborStarts, SegmentTree.build(keys));
  return boundary;
}

/**
 * The header, and the other members that have a reachable predecessor outside the loop. `boundary`
 * is the index of the transpose. O(log edges) for each entry.
 */
export function collectLoopEntries(
  boundary: BoundaryIndex,
  membership: LoopMembership,
  loop: i32,
): IntArray {
  const edges = findCrossingEdges(boundary, membership, loop, true);
  const sourcePositions = boundary.getArray(BoundaryField.SourcePositions);
  const entries = scratch.allocateArray(1 + edges.length);
  entries[0] = membership.blocks[membership.getStart(loop)];
  for (let index = 0; index < edges.length; index++) {
    entries[1 + index] = membership.blocks[sourcePositions[edges[index]]];
  }
  return entries;
}

/** A pair `from, to` for each edge that leaves the loop. O(log edges) for each. */
export function collectLoopExitEdges(
  boundary: BoundaryIndex,
  membership: LoopMembership,
  loop: i32,
): IntArray {
  const edges = findCrossingEdges(boundary, membership, loop, false);
  const sourcePositions = boundary.getArray(BoundaryField.SourcePositions);
  const targets = boundary.getArray(BoundaryField.Targets);
  const pairs = scratch.allocateArray(2 * edges.length);
  for (let index = 0; index < edges.length; index++) {
    pairs[2 * index] = membership.blocks[sourcePositions[edges[index]]];
    pairs[2 * index + 1] = targets[edges[index]];
  }
  return pairs;
}

/**
 * The boundary edges that leave `loop`, in ascending order. If `isForEntries`, the result has only
 * one edge of each member, and none of the header.
 */
function findCrossingEdges(
  boundary: BoundaryIndex,
  membership: LoopMembership,
  loop: i32,
  isForEntries: bool,
): IntArray {
  const starts = boundary.getArray(BoundaryField.Starts);
  const sourcePositions = boundary.getArray(BoundaryField.SourcePositions);
  const neighborStarts = boundary.getRecord<SegmentTree>(BoundaryField.NeighborStarts);
  const negatedNeighborStarts = boundary.getRecord<SegmentTree>(
    BoundaryField.NegatedNeighborStarts,
  );
  const loopStart = membership.getStart(loop);
  const loopEnd = membership.getEnd(loop);
  const firstEdge = starts[loopStart + i32(isForEntries)];
  const endEdge = starts[loopEnd];
  const edges = scratch.allocateArray(endEdge - firstEdge);
  let edgeCount = 0;

  // A stack of the ranges to search. Each edge found splits its range in two.
  const ranges = scratch.allocateArray(2 * (endEdge - firstEdge + 1));
  ranges[0] = firstEdge;
  ranges[1] = endEdge;
  for (let stackSize = 2; stackSize > 0;) {
    const high = ranges[--stackSize];
    const low = ranges[--stackSize];
    let edge = neighborStarts.findMinIndex(low, high, loopStart);
    if (edge == NONE) edge = negatedNeighborStarts.findMinIndex(low, high, 1 - loopEnd);
    if (edge == NONE) continue;
    edges[edgeCount++] = edge;
    ranges[stackSize++] = low;
    ranges[stackSize++] = isForEntries ? starts[sourcePositions[edge]] : edge;
    ranges[stackSize++] = isForEntries ? starts[sourcePositions[edge] + 1] : edge + 1;
    ranges[stackSize++] = high;
  }
  sortRange(edges, 0, edgeCount);
  return edges.truncate(edgeCount);
}
