// Updates the dominator tree after an edge is inserted, and builds it anew when it is stale. The
// characterization of the affected blocks is that of Georgiadis, Italiano, Laura and Santaroni, "An
// experimental study of dynamic dominators" (2012).

import { computeImmediateDominators } from "../dominators/semi-nca";
import { EditableField, NONE, UNREACHED } from "../layout";
import { IntArray } from "../memory/int-array";
import { scratch } from "../memory/scratch";
import { searchFromEntry } from "../traversal/depth-first";
import { findNearestCommonAncestor } from "./ancestors";
import { BlockSet } from "./block-set";
import { CandidateSearch, findCandidates } from "./candidates";
import { buildSubgraph, collectAllBlocks } from "./conversion";
import { EditableGraph } from "./editable-graph";
import { linkLeaf, linkUnreachable, relinkOutgoingEdges, setIdom, unlinkUnreachable } from "./tree";

/** The work that a region that becomes reachable costs, for each block and each edge. */
const REGION_WORK_PER_ELEMENT = 12;

/**
 * Updates the tree for a new edge from `source` to `target`. It never moves an ancestor of `source`
 * or scans its subtree, so the graph may have further changes to the edges of `source`.
 */
export function updateAfterInsertion(graph: EditableGraph, source: i32, target: i32): void {
  if (graph.isStale || !graph.getBlock(source).isReachable) return;
  const top = scratch.getTop();
  if (graph.getBlock(target).isReachable) hoistAffectedBlocks(graph, source, target);
  else attachRegion(graph, source, target);
  scratch.release(top);
}

/** Computes the tree from the edges alone. It changes nothing if it runs out of memory. */
export function rebuildTree(graph: EditableGraph): void {
  const top = scratch.getTop();
  const blocks = collectAllBlocks(graph);
  const idomByIndex = linkDominatorTree(graph, blocks, graph.entry, NONE);
  graph.invalidateChildOrder();
  graph.set(EditableField.FirstUnreachable, NONE);
  for (let index = 0; index < blocks.count; index++) {
    if (idomByIndex[index] == UNREACHED) linkUnreachable(graph, blocks[index]);
  }
  scratch.release(top);
}

/** Moves each block that the edge affects under the nearest common ancestor of its endpoints. */
function hoistAffectedBlocks(graph: EditableGraph, source: i32, target: i32): void {
  const oldIdom = graph.getIdom(target);
  if (oldIdom == NONE) return;
  const newIdom = findNearestCommonAncestor(graph, source, oldIdom);
  if (newIdom == oldIdom) return;
  if (graph.getIdom(oldIdom) == newIdom && graph.getBlock(target).previousSibling == target) {
    // The path has one block, and that has no other child, so nothing else can be affected.
    graph.getBlock(oldIdom).version++;
    setIdom(graph, target, newIdom);
    return;
  }

  const top = scratch.getTop();
  const affected = findCandidates(
    graph,
    target,
    graph.getLevel(newIdom),
    CandidateSearch.Insertion,
  );
  if (graph.isStale) return;
  for (let block = oldIdom; block != newIdom; block = graph.getIdom(block)) {
    graph.getBlock(block).version++;
    graph.charge(1);
  }
  for (let index = 0; index < affected.count; index++) setIdom(graph, affected[index], newIdom);
  scratch.release(top);
}

/** Adds the blocks that have become reachable through `root`, then inserts the edges that leave them. */
function attachRegion(graph: EditableGraph, parent: i32, root: i32): void {
  const region = BlockSet.fromBlock(graph, root);
  const exitEdges = scratch.allocateArray(graph.edgeCount);
  let exitCount = 0;
  for (let index = 0; index < region.count; index++) {
    const block = region[index];
    unlinkUnreachable(graph, block);
    for (
      let edge = graph.getFirstOutgoing(block);
      edge != NONE;
      edge = graph.getNextOutgoing(edge)
    ) {
      const target = graph.getEdge(edge).target;
      if (graph.getBlock(target).isReachable) exitEdges[exitCount++] = edge;
      else region.add(target);
      graph.charge(REGION_WORK_PER_ELEMENT);
    }
    graph.charge(REGION_WORK_PER_ELEMENT);
    if (graph.isStale) return;
  }
  const top = scratch.getTop();
  if (region.count == 1) linkLeaf(graph, root, parent);
  else linkDominatorTree(graph, region, root, parent);
  scratch.release(top);
  for (let index = 0; index < region.count; index++) relinkOutgoingEdges(graph, region[index]);

  // Every path into the region passes `parent`, so an exit affects what an edge from there would.
  for (let index = 0; index < exitCount && !graph.isStale; index++) {
    hoistAffectedBlocks(graph, parent, graph.getEdge(exitEdges[index]).target);
  }
}

/**
 * Links the dominator tree of the subgraph that `blocks` induce, with `root` as a child of `parent`.
 * Returns the immediate dominators by index in `blocks`, and leaves `UNREACHED` blocks unchanged.
 */
function linkDominatorTree(
  graph: EditableGraph,
  blocks: BlockSet,
  root: i32,
  parent: i32,
): IntArray {
  const dfsTree = searchFromEntry(buildSubgraph(graph, blocks, root));
  const idomByIndex = computeImmediateDominators(dfsTree);
  linkLeaf(graph, root, parent);
  // Preorder visits a block after its dominators. It starts at 1, with `root`.
  for (let preorder = 2; preorder <= dfsTree.reachedCount; preorder++) {
    const index = dfsTree.blockByPreorder[preorder];
    inline.always(linkLeaf(graph, blocks[index], blocks[idomByIndex[index]]));
  }
  return idomByIndex;
}
