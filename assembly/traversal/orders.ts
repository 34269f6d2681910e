// Block orders and block sets that one traversal gives. Each costs O(blocks + edges).

import { filterBlocksByFlag } from "../collections/filter";
import { CsrGraph } from "../graph/csr-graph";
import { NONE } from "../layout";
import { IntArray } from "../memory/int-array";
import { scratch } from "../memory/scratch";
import { computeReachableFlags, traverseBreadthFirst } from "./breadth-first";
import { searchAllBlocks, searchDepthFirst, searchFromEntry } from "./depth-first";
import {
  collectPostorder,
  collectPreorder,
  collectReversePostorder,
  findFirstBackEdgeTarget,
} from "./dfs-tree";

export function computePreorder(graph: CsrGraph): IntArray {
  return collectPreorder(searchFromEntry(graph));
}

export function computePreorderFrom(graph: CsrGraph, roots: IntArray): IntArray {
  return collectPreorder(searchDepthFirst(graph, roots));
}

export function computePostorder(graph: CsrGraph): IntArray {
  return collectPostorder(searchFromEntry(graph));
}

export function computePostorderFrom(graph: CsrGraph, roots: IntArray): IntArray {
  return collectPostorder(searchDepthFirst(graph, roots));
}

export function computeReversePostorder(graph: CsrGraph): IntArray {
  return collectReversePostorder(searchFromEntry(graph));
}

/** All blocks in topological order, or null if the graph has a cycle. */
export function computeTopologicalOrder(graph: CsrGraph): IntArray | null {
  const tree = searchAllBlocks(graph);
  return findFirstBackEdgeTarget(tree) == NONE ? collectReversePostorder(tree) : null;
}

/** All blocks in postorder, or null if there is a cycle or a block that `roots` do not reach. */
export function computeAcyclicPostorder(graph: CsrGraph, roots: IntArray): IntArray | null {
  const tree = searchDepthFirst(graph, roots);
  if (tree.reachedCount < graph.blockCount || findFirstBackEdgeTarget(tree) != NONE) return null;
  return collectPostorder(tree);
}

/** The target of the first back edge of a search from `roots`, or `NONE`. */
export function findBackEdgeTargetFrom(graph: CsrGraph, roots: IntArray): i32 {
  return findFirstBackEdgeTarget(searchDepthFirst(graph, roots));
}

export function computeBreadthFirstOrder(graph: CsrGraph): IntArray {
  return traverseBreadthFirst(graph, scratch.allocateZeroed(graph.blockCount), true);
}

export function collectUnreachableBlocks(graph: CsrGraph): IntArray {
  return filterBlocksByFlag(computeReachableFlags(graph, true), 0);
}

/** The blocks that are reachable only through a handler edge. */
export function collectColdBlocks(graph: CsrGraph): IntArray {
  const isCold = computeReachableFlags(graph, true);
  const reachableWithoutHandlers = computeReachableFlags(graph, false);
  for (let block = 0; block < isCold.length; block++)
    isCold[block] -= reachableWithoutHandlers[block];
  return filterBlocksByFlag(isCold, 1);
}
