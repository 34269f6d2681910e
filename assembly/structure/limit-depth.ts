// Replaces nesting that is too deep by a loop around a dispatcher.
//
// The *height* of a node is the range of nesting depths in its dominator subtree. A *region* is a
// connected part of the dominator tree whose nodes are too high. Its nodes become the arms of one
// dispatcher, and so do their children that are not inline. A child outside the region keeps the
// structure of its subtree, and so does the code before the region.

import { DominatorTree } from "../dominators/tree";
import { CsrGraph } from "../graph/csr-graph";
import { NONE } from "../layout";
import { IntArray } from "../memory/int-array";
import { ObjectArray } from "../memory/object-array";
import { scratch } from "../memory/scratch";
import { computeSubtreeSizes, DfsTree, isDescendant } from "../traversal/dfs-tree";
import { Routing } from "./dispatch-graph";
import { Node } from "./node";

/**
 * Adds to `routing` a dispatcher for each region that exceeds `maxDepth`. The trees and `nodes`
 * describe `graph` with `routing` applied. If `maxHeight` is -1, the whole graph is one region, and
 * its depth is at most `MIN_STRUCTURE_DEPTH`. O(blocks + edges).
 */
export function routeDeepRegions(
  graph: CsrGraph,
  routing: Routing,
  dfsTree: DfsTree,
  tree: DominatorTree,
  nodes: ObjectArray<Node>,
  depthByPosition: IntArray,
  maxDepth: i32,
  maxHeight: i32,
): void {
  const idom = tree.idom;
  const order = tree.reversePostorder;
  const minSubtreeDepth = scratch.allocateArray(idom.length);
  for (let node = 0; node < idom.length; node++) {
    minSubtreeDepth[node] = depthByPosition[nodes[node].position];
  }
  const maxSubtreeDepth = scratch.copyArray(minSubtreeDepth);
  // The greatest depth of a node's own code, or of the whole subtree of one of its children.
  const localDepth = scratch.copyArray(minSubtreeDepth);
  for (let index = order.length - 1; index > 0; index--) {
    const node = order[index];
    const parent = idom[node];
    minSubtreeDepth[parent] = min(minSubtreeDepth[parent], minSubtreeDepth[node]);
    maxSubtreeDepth[parent] = max(maxSubtreeDepth[parent], maxSubtreeDepth[node]);
    localDepth[parent] = max(localDepth[parent], minSubtreeDepth[node]);
  }

  // A region has the number of its dispatcher.
  const regionByNode = scratch.allocateFilled(idom.length, NONE);
  const isArmByBlock = scratch.allocateZeroed(graph.blockCount);
  for (let index = 0; index < order.length; index++) {
    const node = order[index];
    // A dispatcher joins the region of its parent or of a child, so that no block has two.
    const isDispatcher = node >= graph.blockCount;
    const isTooHigh = maxSubtreeDepth[node] - minSubtreeDepth[node] > maxHeight;
    let region = index == 0 ? NONE : regionByNode[idom[node]];
    if (region == NONE) {
      const isNested = isDispatcher || localDepth[node] > maxHeight >> 1;
      if (!isTooHigh || !isNested || maxSubtreeDepth[node] <= maxDepth) continue;
      region = routing.dispatcherCount++;
    }
    if (isTooHigh || isDispatcher) regionByNode[node] = region;
    const isArm = isTooHigh || nodes[node].inlineEdge == NONE || idom[node] >= graph.blockCount;
    if (isDispatcher || !isArm) continue;
    routing.dispatcherByBlock[node] = region;
    isArmByBlock[node] = 1;
  }

  const subtreeSizes = computeSubtreeSizes(dfsTree);
  for (let block = 0; block < graph.blockCount; block++) {
    const source = dfsTree.preorderByBlock[block];
    for (let edge = graph.getFirstEdge(block), end = graph.getEndEdge(block); edge < end; edge++) {
      const target = graph.targets[edge];
      if (!isArmByBlock[target]) continue;
      // A loop outside the region keeps its back edges.
      const isBackEdge = isDescendant(subtreeSizes, source, dfsTree.preorderByBlock[target]);
      if (!isBackEdge || regionByNode[target] != NONE) routing.isRoutedByEdge[edge] = 1;
    }
  }
}
