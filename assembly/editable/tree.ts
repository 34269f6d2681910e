// Changes to the shape of the dominator tree, which keep its lists and levels valid.

import { EditableField, NONE, UNREACHED } from "../layout";
import { relinkIncoming } from "./adjacency";
import { EditableGraph } from "./editable-graph";

/** The difference between a new leaf's level and its parent's. Later splits use up the gap. */
const LEVEL_GAP: i64 = 1 << 20;
const INITIAL_RELABEL_DEPTH = 4;

/** Makes `block`, which is in no list, a child of `parent`. Its level may be invalid afterwards. */
export function linkChild(graph: EditableGraph, block: i32, parent: i32): void {
  const parentNode = graph.getBlock(parent);
  graph.getBlock(block).idom = parent;
  parentNode.firstChild = graph.siblingLists.append(parentNode.firstChild, block);
}

export function unlinkChild(graph: EditableGraph, block: i32): void {
  const parentNode = graph.getBlock(graph.getIdom(block));
  parentNode.firstChild = graph.siblingLists.remove(parentNode.firstChild, block);
}

/** Makes `block`, which is in no list, a leaf under `parent`, or the root if that is `NONE`. */
export function linkLeaf(graph: EditableGraph, block: i32, parent: i32): void {
  const node = graph.getBlock(block);
  node.firstChild = NONE;
  node.jump = NONE;
  if (parent == NONE) {
    node.idom = NONE;
    node.level = 0;
  } else {
    linkChild(graph, block, parent);
    node.level = graph.getLevel(parent) + LEVEL_GAP;
  }
}

/** Makes `block`, which is in no list, unreachable. Its edges are no longer live. */
export function linkUnreachable(graph: EditableGraph, block: i32): void {
  const node = graph.getBlock(block);
  node.idom = UNREACHED;
  node.firstChild = NONE;
  node.jump = NONE;
  const first = graph.get(EditableField.FirstUnreachable);
  graph.set(EditableField.FirstUnreachable, graph.siblingLists.append(first, block));
  relinkOutgoingEdges(graph, block);
}

export function unlinkUnreachable(graph: EditableGraph, block: i32): void {
  const first = graph.get(EditableField.FirstUnreachable);
  graph.set(EditableField.FirstUnreachable, graph.siblingLists.remove(first, block));
}

/** Restores the order of incoming edges, after the reachability of `block` has changed. */
export function relinkOutgoingEdges(graph: EditableGraph, block: i32): void {
  for (let edge = graph.getFirstOutgoing(block); edge != NONE; edge = graph.getNextOutgoing(edge)) {
    // The only edge into its target, which is its own predecessor in the list, is in order.
    if (graph.getEdge(edge).previousIncoming != edge) relinkIncoming(graph, edge);
    graph.charge(4);
  }
}

/** Moves the subtree of `block` under `parent`. */
export function setIdom(graph: EditableGraph, block: i32, parent: i32): void {
  unlinkChild(graph, block);
  linkChild(graph, block, parent);
  if (graph.getLevel(block) <= graph.getLevel(parent)) raiseLevels(graph, block);
}

/** Gives the children of `block` to `parent`, which has none. Their levels do not change. */
export function moveChildren(graph: EditableGraph, block: i32, parent: i32): void {
  const first = graph.getFirstChild(block);
  for (let child = first; child != NONE; child = graph.getNextSibling(child)) {
    graph.getBlock(child).idom = parent;
    graph.charge(1);
  }
  graph.getBlock(block).firstChild = NONE;
  graph.getBlock(parent).firstChild = first;
}

/** Gives a new block a level between its parent's and its children's. */
export function assignLevel(graph: EditableGraph, block: i32): void {
  graph.getBlock(block).level = 0;
  raiseLevels(graph, block);
}

/** The block that follows the subtree of `block` in a preorder of the subtree of `root`, or `NONE`. */
export function skipSubtree(graph: EditableGraph, block: i32, root: i32): i32 {
  for (; block != root; block = graph.getIdom(block)) {
    const sibling = graph.getNextSibling(block);
    if (sibling != NONE) return sibling;
  }
  return NONE;
}

/**
 * Raises the level of `root` above its parent's, and those of as few descendants as necessary. The
 * deeper that reaches, the wider the gaps that it leaves, as in list labelling (Bender et al.,
 * 2002), so repeated splits at one point of a path cost amortized O(log blocks) each.
 */
function raiseLevels(graph: EditableGraph, root: i32): void {
  let maxDepth = INITIAL_RELABEL_DEPTH;
  while (!tryRelabel(graph, root, maxDepth) && !graph.isStale) maxDepth *= 2;
}

/** Spaces levels `maxDepth` apart, from `root` down. Returns false if that is too shallow. */
function tryRelabel(graph: EditableGraph, root: i32, maxDepth: i32): bool {
  const gap = <i64>maxDepth;
  const maxLevel = graph.getLevel(graph.getIdom(root)) + gap * gap;
  for (let block = root; block != NONE;) {
    const node = graph.getBlock(block);
    const minLevel = graph.getLevel(node.idom) + gap;
    const isRaised = node.level < minLevel;
    if (isRaised) {
      if (minLevel > maxLevel) return false;
      node.level = minLevel;
    }
    graph.charge(2);
    block = isRaised && node.firstChild != NONE ? node.firstChild : skipSubtree(graph, block, root);
  }
  return true;
}
