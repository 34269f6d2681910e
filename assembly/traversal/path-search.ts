// Breadth-first search that costs only what it visits. Its visited set is a sparse set, which works
// in uninitialized memory: Briggs and Torczon, "An efficient representation for sparse sets" (1993).

import { CsrGraph } from "../graph/csr-graph";
import { NONE } from "../layout";
import { IntArray } from "../memory/int-array";
import { scratch } from "../memory/scratch";

@unmanaged
export class PathSearch {
  /** The visited blocks in order, which is also the queue. */
  blockByPosition: IntArray;
  visitedCount: i32;
  private graph: CsrGraph;
  /** Meaningful only where `blockByPosition` points back to the block. */
  private positionByBlock: IntArray;
  /** The position of the block from which each was reached, or `NONE` for a root. */
  private parentByPosition: IntArray;

  /** O(1). */
  static create(graph: CsrGraph): PathSearch {
    const search = scratch.allocateObject<PathSearch>();
    search.graph = graph;
    search.visitedCount = 0;
    search.blockByPosition = scratch.allocateArray(graph.blockCount);
    search.positionByBlock = scratch.allocateArray(graph.blockCount);
    search.parentByPosition = scratch.allocateArray(graph.blockCount);
    return search;
  }

  @inline
  isVisited(block: i32): bool {
    const position = this.positionByBlock[block];
    return <u32>position < <u32>this.visitedCount && this.blockByPosition[position] == block;
  }

  /** Enqueues `block` as a root, unless it has been visited. */
  addRoot(block: i32): void {
    if (!this.isVisited(block)) this.enqueue(block, NONE);
  }

  addRoots(blocks: IntArray): void {
    for (let index = 0; index < blocks.length; index++) this.addRoot(blocks[index]);
  }

  /**
   * Expands the queue from position `queueHead` on, so the blocks before that are avoided. Returns
   * the position of the first block with an edge to `goal`, or `NONE`. If `regionByBlock` is given,
   * it follows no edge between different regions.
   */
  expandUntil(queueHead: i32, goal: i32, regionByBlock: IntArray | null): i32 {
    const graph = this.graph;
    const targets = graph.targets;
    for (; queueHead < this.visitedCount; queueHead++) {
      const block = this.blockByPosition[queueHead];
      for (
        let edge = graph.getFirstEdge(block), end = graph.getEndEdge(block);
        edge < end;
        edge++
      ) {
        const target = targets[edge];
        if (target == goal) return queueHead;
        if (this.isVisited(target)) continue;
        if (regionByBlock && regionByBlock[target] != regionByBlock[block]) continue;
        this.enqueue(target, queueHead);
      }
    }
    return NONE;
  }

  /**
   * Writes the path from a root to the block at `position` to `path`, from index `start` on, and
   * returns its end. The path to `NONE` is empty.
   */
  writePath(position: i32, path: IntArray, start: i32): i32 {
    let end = start;
    for (; position != NONE; position = this.parentByPosition[position]) {
      path[end++] = this.blockByPosition[position];
    }
    path.reverse(start, end);
    return end;
  }

  @inline
  private enqueue(block: i32, parent: i32): void {
    const position = this.visitedCount++;
    this.blockByPosition[position] = block;
    this.positionByBlock[block] = position;
    this.parentByPosition[position] = parent;
  }
}

/** The blocks that `roots` reach without passing any of `avoided`, in breadth-first order. */
export function findReachable(
  graph: CsrGraph,
  roots: IntArray,
  avoided: IntArray | null,
): IntArray {
  const search = PathSearch.create(graph);
  if (avoided) search.addRoots(avoided);
  const avoidedCount = search.visitedCount;
  search.addRoots(roots);
  search.expandUntil(avoidedCount, NONE, null);
  const blocks = scratch.allocateArray(search.visitedCount - avoidedCount);
  for (let index = 0; index < blocks.length; index++) {
    blocks[index] = search.blockByPosition[avoidedCount + index];
  }
  return blocks;
}

/** A shortest path with both its ends that has none of `avoided`, or null. */
export function findShortestPath(
  graph: CsrGraph,
  source: i32,
  target: i32,
  avoided: IntArray | null,
): IntArray | null {
  const search = PathSearch.create(graph);
  if (avoided) search.addRoots(avoided);
  if (search.isVisited(source) || search.isVisited(target)) return null;
  if (source == target) return scratch.allocateFilled(1, source);
  search.addRoot(source);
  const last = search.expandUntil(search.visitedCount - 1, target, null);
  if (last == NONE) return null;
  const path = scratch.allocateArray(search.visitedCount + 1);
  const end = search.writePath(last, path, 0);
  path[end] = target;
  return path.truncate(end + 1);
}
