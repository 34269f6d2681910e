// Makes a graph reducible without duplicating a block. An irreducible loop gets a dispatcher as its
// new header, and its entry edges and back edges are routed through that dispatcher.
//
// An edge can enter many nested irreducible loops at once, and passing it from one dispatcher to the
// next would take quadratic space. So an irreducible loop that is entered from outside an enclosing
// loop is *merged* into that loop, and shares its dispatcher. No block then has two dispatchers.

import { CsrGraph } from "../graph/csr-graph";
import { NONE } from "../layout";
import { LoopForest } from "../loops/forest";
import { IntArray } from "../memory/int-array";
import { scratch } from "../memory/scratch";
import { computeSubtreeSizes, DfsTree, isDescendant } from "../traversal/dfs-tree";
import { Routing } from "./dispatch-graph";

/**
 * For each of several sets of edges, the least and the greatest preorder number of a source. An edge
 * into a loop comes from inside it exactly if its source is a DFS descendant of the header.
 */
@unmanaged
class SourceRanges {
  private minSource: IntArray;
  private maxSource: IntArray;

  static create(setCount: i32): SourceRanges {
    const ranges = scratch.allocateObject<SourceRanges>();
    ranges.minSource = scratch.allocateFilled(setCount, i32.MAX_VALUE);
    ranges.maxSource = scratch.allocateZeroed(setCount);
    return ranges;
  }

  add(set: i32, minSource: i32, maxSource: i32): void {
    this.minSource[set] = min(this.minSource[set], minSource);
    this.maxSource[set] = max(this.maxSource[set], maxSource);
  }

  addAll(set: i32, other: SourceRanges, otherSet: i32): void {
    this.add(set, other.minSource[otherSet], other.maxSource[otherSet]);
  }

  hasSourceOutside(set: i32, subtreeSizes: IntArray, root: i32): bool {
    return this.minSource[set] < root || this.maxSource[set] >= root + subtreeSizes[root];
  }
}

/** A routing that makes `graph` reducible. Each dispatcher has its loop's number. O(blocks + edges). */
export function routeIrreducibleLoops(
  graph: CsrGraph,
  dfsTree: DfsTree,
  forest: LoopForest,
): Routing {
  const preorderByBlock = dfsTree.preorderByBlock;
  const subtreeSizes = computeSubtreeSizes(dfsTree);
  const ownerByLoop = assignDispatchers(graph, dfsTree, subtreeSizes, forest);
  const routing = Routing.create(graph, null);
  routing.dispatcherCount = ownerByLoop.length;

  for (let source = 1; source <= dfsTree.reachedCount; source++) {
    const block = dfsTree.blockByPreorder[source];
    for (let edge = graph.getFirstEdge(block), end = graph.getEndEdge(block); edge < end; edge++) {
      const target = graph.targets[edge];
      let loop = forest.loopByBlock[target];
      if (loop == NONE) continue;
      // The header of a reducible loop keeps its back edges, but can be an entry of the parent.
      if (ownerByLoop[loop] == NONE)
        loop = forest.header[loop] == target ? forest.parent[loop] : NONE;
      if (loop == NONE || ownerByLoop[loop] == NONE) continue;

      const owner = ownerByLoop[loop];
      const isEntryEdge = !isDescendant(
        subtreeSizes,
        source,
        preorderByBlock[forest.header[owner]],
      );
      const isBackEdge =
        forest.header[loop] == target &&
        isDescendant(subtreeSizes, source, preorderByBlock[target]);
      if (!isEntryEdge && !isBackEdge) continue;
      routing.dispatcherByBlock[target] = owner;
      routing.isRoutedByEdge[edge] = 1;
    }
  }
  return routing;
}

/** By loop: itself or the ancestor that it is merged into, or `NONE` if it is reducible. */
function assignDispatchers(
  graph: CsrGraph,
  dfsTree: DfsTree,
  subtreeSizes: IntArray,
  forest: LoopForest,
): IntArray {
  const headers = forest.header;
  const parents = forest.parent;
  const loopCount = headers.length;
  // By loop: the edges into its header, and the edges into its other blocks.
  const headerSources = SourceRanges.create(loopCount);
  const bodySources = SourceRanges.create(loopCount);
  for (let source = 1; source <= dfsTree.reachedCount; source++) {
    const block = dfsTree.blockByPreorder[source];
    for (let edge = graph.getFirstEdge(block), end = graph.getEndEdge(block); edge < end; edge++) {
      const target = graph.targets[edge];
      const loop = forest.loopByBlock[target];
      if (loop == NONE) continue;
      (headers[loop] == target ? headerSources : bodySources).add(loop, source, source);
    }
  }
  for (let loop = loopCount - 1; loop >= 0; loop--) {
    if (parents[loop] == NONE) continue;
    bodySources.addAll(parents[loop], headerSources, loop);
    bodySources.addAll(parents[loop], bodySources, loop);
  }

  const ownerByLoop = scratch.allocateFilled(loopCount, NONE);
  for (let loop = 0; loop < loopCount; loop++) {
    const header = dfsTree.preorderByBlock[headers[loop]];
    if (!bodySources.hasSourceOutside(loop, subtreeSizes, header)) continue;
    ownerByLoop[loop] = loop;
    const outerOwner = parents[loop] == NONE ? NONE : ownerByLoop[parents[loop]];
    if (outerOwner == NONE) continue;
    const outerHeader = dfsTree.preorderByBlock[headers[outerOwner]];
    if (
      bodySources.hasSourceOutside(loop, subtreeSizes, outerHeader) ||
      headerSources.hasSourceOutside(loop, subtreeSizes, outerHeader)
    ) {
      ownerByLoop[loop] = outerOwner;
    }
  }
  return ownerByLoop;
}
