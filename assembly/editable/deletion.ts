// Updates the dominator tree after an edge is deleted. If its target stays reachable, only the
// target and its siblings can get another immediate dominator, and none does unless the target
// does: Georgiadis, Italiano, Laura and Santaroni (2012).
//
// A block that has lost an incoming edge is *pending* until it is examined. Meanwhile the tree is
// exact for the graph in which each pending block has an extra edge from its parent, so examining
// one amounts to deleting that edge.

import { computeImmediateDominators } from "../dominators/semi-nca";
import { buildGraphFromEdges } from "../graph/edge-list";
import { NONE } from "../layout";
import { IntArray } from "../memory/int-array";
import { scratch } from "../memory/scratch";
import { searchFromEntry } from "../traversal/depth-first";
import { dominates } from "./ancestors";
import { BlockSet } from "./block-set";
import { CandidateSearch, findCandidates } from "./candidates";
import { hasDisjointPaths } from "./disjoint-paths";
import { hasEdge } from "./edge-index";
import { EditableGraph } from "./editable-graph";
import { findAncestorOfPredecessors, findOnlySibling } from "./predecessor-scan";
import { linkUnreachable, setIdom, unlinkChild } from "./tree";

/** The work that a block costs when it becomes unreachable, apart from its edges. */
const DETACH_WORK_PER_BLOCK = 8;
/** The work that Semi-NCA and its input cost for each edge. */
const SEMI_NCA_WORK_PER_EDGE = 8;

/** Updates the tree for the deletion of an edge from `source` to `target`. */
export function updateAfterDeletion(graph: EditableGraph, source: i32, target: i32): void {
  if (graph.isStale || !graph.getBlock(source).isReachable) return;
  const idom = graph.getIdom(target);
  if (idom == NONE || hasEdge(graph, idom, target)) return;
  if (idom != source && (dominates(graph, target, source) || hasEdge(graph, source, target)))
    return;

  const top = scratch.getTop();
  const pending = scratch.allocateArray(2 * graph.indexCount);
  let ancestor = findAncestorOfPredecessors(graph, target);
  let pendingCount =
    ancestor == NONE
      ? detachSubtree(graph, target, pending)
      : updateIdom(graph, target, ancestor, pending, 0);
  for (let index = 0; index < pendingCount && !graph.isStale; index++) {
    const block = pending[index];
    if (hasEdge(graph, graph.getIdom(block), block)) continue;
    ancestor = findAncestorOfPredecessors(graph, block);
    pendingCount = updateIdom(graph, block, ancestor, pending, pendingCount);
  }
  scratch.release(top);
}

/**
 * Examines `block`, given the result of `findAncestorOfPredecessors`. Appends the blocks that become
 * pending to the first `pendingCount` of `pending`, and returns their new count.
 */
function updateIdom(
  graph: EditableGraph,
  block: i32,
  ancestor: i32,
  pending: IntArray,
  pendingCount: i32,
): i32 {
  if (graph.isStale) return pendingCount;
  const top = scratch.getTop();
  const idom = graph.getIdom(block);
  const minLevel = graph.getLevel(idom) - 1;
  if (ancestor != idom) {
    // All predecessors are under one sibling. An only sibling has an edge from `idom`, and stays.
    if (findOnlySibling(graph, block) == NONE) {
      const candidates = findCandidates(graph, block, minLevel, CandidateSearch.DeletionStep);
      if (pendingCount + candidates.count > pending.length) graph.markStale();
      for (let index = 1; index < candidates.count && !graph.isStale; index++) {
        pending[pendingCount++] = candidates[index];
      }
    }
    setIdom(graph, block, ancestor);
  } else if (!hasDisjointPaths(graph, block)) {
    const candidates = findCandidates(graph, block, minLevel, CandidateSearch.Deletion);
    if (candidates.count > 1 && !graph.isStale) recomputeIdoms(graph, candidates, idom);
  }
  scratch.release(top);
  return pendingCount;
}

/**
 * Runs Semi-NCA for the candidates in `blocks`, which are children of `root`, on a contracted
 * graph. It has the candidates' incoming edges and the tree paths from `root` to their sources:
 * every other block keeps its immediate dominator, so one edge from there stands for all its own.
 */
function recomputeIdoms(graph: EditableGraph, blocks: BlockSet, root: i32): void {
  const candidateCount = blocks.count;
  const sources = scratch.allocateArray(graph.edgeCount + graph.indexCount);
  const targets = scratch.allocateArray(sources.length);
  let edgeCount = 0;
  blocks.add(root);
  for (let index = 0; index < candidateCount; index++) {
    for (
      let edge = graph.getFirstIncoming(blocks[index]);
      graph.isLive(edge);
      edge = graph.getNextIncoming(edge)
    ) {
      const source = graph.getEdge(edge).source;
      blocks.add(source);
      sources[edgeCount] = blocks.getIndex(source);
      targets[edgeCount++] = index;
    }
  }
  for (let index = candidateCount + 1; index < blocks.count; index++) {
    const idom = graph.getIdom(blocks[index]);
    blocks.add(idom);
    sources[edgeCount] = blocks.getIndex(idom);
    targets[edgeCount++] = index;
  }
  graph.charge(SEMI_NCA_WORK_PER_EDGE * edgeCount);
  if (graph.isStale) return;

  const dfsTree = searchFromEntry(
    buildGraphFromEdges(
      blocks.count,
      candidateCount,
      sources.truncate(edgeCount),
      targets.truncate(edgeCount),
    ),
  );
  const idomByIndex = computeImmediateDominators(dfsTree);
  // In preorder, a block moves after its new dominators have.
  for (let preorder = 2; preorder <= dfsTree.reachedCount && !graph.isStale; preorder++) {
    const index = dfsTree.blockByPreorder[preorder];
    if (index < candidateCount) setIdom(graph, blocks[index], blocks[idomByIndex[index]]);
  }
}

/**
 * Makes the subtree of `root` unreachable, which deletes all the edges that leave it at once. Writes
 * their targets to `pending` and returns their count. None of those becomes unreachable.
 */
function detachSubtree(graph: EditableGraph, root: i32, pending: IntArray): i32 {
  const top = scratch.getTop();
  const parent = graph.getIdom(root);
  unlinkChild(graph, root);
  const subtree = BlockSet.fromBlock(graph, root);
  for (let index = 0; index < subtree.count; index++) {
    subtree.addChildren(subtree[index]);
    linkUnreachable(graph, subtree[index]);
    graph.charge(DETACH_WORK_PER_BLOCK);
    if (graph.isStale) return 0;
  }

  const exitTargets = BlockSet.allocate(graph);
  for (let index = 0; index < subtree.count && !graph.isStale; index++) {
    for (
      let edge = graph.getFirstOutgoing(subtree[index]);
      edge != NONE;
      edge = graph.getNextOutgoing(edge)
    ) {
      const target = graph.getEdge(edge).target;
      if (graph.getBlock(target).isReachable && !dominates(graph, target, parent))
        exitTargets.add(target);
    }
  }
  const pendingCount = exitTargets.count;
  for (let index = 0; index < pendingCount; index++) pending[index] = exitTargets[index];
  scratch.release(top);
  return pendingCount;
}
