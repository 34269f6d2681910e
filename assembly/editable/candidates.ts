// Finds the blocks whose immediate dominator an edit of an edge into `target` may change.
//
// `target` is a candidate. So is each block `w` that has an edge from the subtree of a candidate
// `v`, if `minLevel < level(idom w) < level(v)`. All candidates are therefore children of blocks
// on the tree path above `target`. They can be found forwards, from the candidates' subtrees, or
// backwards, from the predecessors of those children. Either search can be far longer than the
// other, so they take turns with a growing allowance.

import { NONE } from "../layout";
import { scratch } from "../memory/scratch";
import { climbToLevel, findNearestCommonAncestor } from "./ancestors";
import { BlockSet } from "./block-set";
import { hasEdge } from "./edge-index";
import { EditableGraph } from "./editable-graph";
import { skipSubtree } from "./tree";

const INITIAL_ALLOWANCE = 32;
/** A `DeletionStep` includes a block with this many predecessors: examining it is likely cheaper. */
const MAX_STEP_SCAN_COUNT = 32;

export const enum CandidateSearch {
  Insertion,
  Deletion,
  /** As `Deletion`, but only the blocks that have an edge from the subtree of `target` itself. */
  DeletionStep,
}

/** The candidates, `target` first. The set is incomplete if the tree has become stale. */
export function findCandidates(
  graph: EditableGraph,
  target: i32,
  minLevel: i64,
  search: CandidateSearch,
): BlockSet {
  const candidates = BlockSet.fromBlock(graph, target);
  const top = scratch.getTop();
  for (
    let allowance = INITIAL_ALLOWANCE, isBackward = graph.getFirstChild(target) != NONE;
    !graph.isStale;
    isBackward = !isBackward
  ) {
    candidates.count = 1;
    const minBudget = max(graph.budget - allowance, 0);
    const isComplete = isBackward
      ? searchBackward(graph, candidates, minLevel, search, minBudget)
      : searchForward(graph, candidates, minLevel, search, minBudget);
    scratch.release(top);
    if (isComplete) break;
    allowance *= 2;
  }
  return candidates;
}

/** Scans the edges that leave each candidate's subtree. Returns false if it passes `minBudget`. */
function searchForward(
  graph: EditableGraph,
  candidates: BlockSet,
  minLevel: i64,
  search: CandidateSearch,
  minBudget: i32,
): bool {
  for (let index = 0; index < candidates.count; index++) {
    if (index > 0 && search == CandidateSearch.DeletionStep) break;
    const root = candidates[index];
    const maxLevel = graph.getLevel(root);
    for (let block = root; block != NONE;) {
      graph.charge(1);
      if (block != root && candidates.has(block)) {
        block = skipSubtree(graph, block, root);
        continue;
      }
      for (
        let edge = graph.getFirstOutgoing(block);
        edge != NONE;
        edge = graph.getNextOutgoing(edge)
      ) {
        graph.charge(1);
        if (graph.budget < minBudget) return false;
        const target = graph.getEdge(edge).target;
        const parent = graph.getIdom(target);
        if (parent == NONE) continue;
        const level = graph.getLevel(parent);
        if (level <= minLevel || level >= maxLevel || candidates.has(target)) continue;
        if (!isUnaffected(graph, target, search)) candidates.add(target);
      }
      const child = graph.getFirstChild(block);
      block = child != NONE ? child : skipSubtree(graph, block, root);
    }
  }
  return true;
}

/**
 * For each block on the path, from the bottom up, scans the edges into its children. Returns false
 * if it passes `minBudget`.
 */
function searchBackward(
  graph: EditableGraph,
  candidates: BlockSet,
  minLevel: i64,
  search: CandidateSearch,
  minBudget: i32,
): bool {
  const target = candidates[0];
  const pathBottom = graph.getIdom(target);
  // Linked lists of pairs `sibling, next`. A child's `label` starts the list of the siblings that
  // its subtree has an edge to.
  const links = scratch.allocateArray(2 * graph.edgeCount);
  const maxScanCount = search == CandidateSearch.DeletionStep ? MAX_STEP_SCAN_COUNT : i32.MAX_VALUE;
  let linksEnd = 0;
  let queueHead = 0;
  let pathChild = NONE;
  // The level of the highest candidate on the path so far.
  let pathCandidateLevel = i64.MAX_VALUE;

  for (let parent = pathBottom; parent != NONE; parent = graph.getIdom(parent)) {
    const level = graph.getLevel(parent);
    if (level <= minLevel) break;
    graph.charge(2);
    for (
      let child = graph.getFirstChild(parent);
      child != NONE;
      child = graph.getNextSibling(child)
    ) {
      graph.getBlock(child).label = NONE;
      graph.charge(1);
      if (graph.budget < minBudget) return false;
    }

    for (
      let child = graph.getFirstChild(parent);
      child != NONE;
      child = graph.getNextSibling(child)
    ) {
      if (child == target || isUnaffected(graph, child, search)) continue;
      let scanCount = 0;
      for (
        let edge = graph.getFirstIncoming(child);
        graph.isLive(edge);
        edge = graph.getNextIncoming(edge)
      ) {
        graph.charge(2);
        if (graph.budget < minBudget) return false;
        const source = graph.getEdge(edge).source;
        if (graph.getLevel(source) <= level) continue;
        const sibling = climbToLevel(graph, source, level);
        // Only an edge that is still to be inserted can come from outside the parent's subtree.
        if (graph.getIdom(sibling) != parent) continue;
        if (
          sibling == target ||
          ++scanCount == maxScanCount ||
          (sibling == pathChild && isUnderCandidate(graph, candidates, source, pathCandidateLevel))
        ) {
          candidates.add(child);
          break;
        }
        links[linksEnd] = child;
        links[linksEnd + 1] = graph.getBlock(sibling).label;
        graph.getBlock(sibling).label = linksEnd;
        linksEnd += 2;
      }
    }

    for (; queueHead < candidates.count; queueHead++) {
      if (queueHead > 0 && search == CandidateSearch.DeletionStep) break;
      const firstLink = graph.getBlock(candidates[queueHead]).label;
      for (let link = firstLink; link != NONE; link = links[link + 1]) candidates.add(links[link]);
    }
    if (pathChild != NONE && candidates.has(pathChild))
      pathCandidateLevel = graph.getLevel(pathChild);
    pathChild = parent;
  }
  return true;
}

/** Whether `block`, which is under the part of the path searched so far, is under a candidate. */
function isUnderCandidate(
  graph: EditableGraph,
  candidates: BlockSet,
  block: i32,
  pathCandidateLevel: i64,
): bool {
  const pathBlock = findNearestCommonAncestor(graph, block, graph.getIdom(candidates[0]));
  const level = graph.getLevel(pathBlock);
  if (level >= pathCandidateLevel) return true;
  return block != pathBlock && candidates.has(climbToLevel(graph, block, level));
}

/** A deletion elsewhere affects no block with an edge from its parent, nor any other through it. */
function isUnaffected(graph: EditableGraph, block: i32, search: CandidateSearch): bool {
  return search != CandidateSearch.Insertion && hasEdge(graph, graph.getIdom(block), block);
}
