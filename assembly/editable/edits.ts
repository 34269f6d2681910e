// The edits. Each changes the edges, and then the tree unless that is stale. One that takes an edge
// returns false, and changes nothing, if the graph has no such edge. A new block has the next index.

import { sortRange } from "../collections/binary-heap";
import { DeletionField, EdgeKind, EditableField, NONE } from "../layout";
import { PackedRecord } from "../memory/packed-record";
import { scratch } from "../memory/scratch";
import { createBlock, createEdge, destroyEdge, destroyOutgoingEdges } from "./adjacency";
import { moveOutgoingEdges, setEdgeTarget } from "./adjacency";
import { dominates } from "./ancestors";
import { BlockSet } from "./block-set";
import { updateAfterDeletion } from "./deletion";
import { findEdge } from "./edge-index";
import { EditableGraph, REMOVED } from "./editable-graph";
import { updateAfterInsertion } from "./insertion";
import { ensureTree } from "./queries";
import { assignLevel, linkChild, linkLeaf, linkUnreachable, moveChildren } from "./tree";
import { unlinkChild, unlinkUnreachable } from "./tree";

export function addBlock(graph: EditableGraph): void {
  const block = createBlock(graph);
  if (!graph.isStale) linkUnreachable(graph, block);
}

export function addEdge(graph: EditableGraph, source: i32, target: i32, kind: EdgeKind): void {
  beginEdit(graph);
  createEdge(graph, source, target, kind);
  updateAfterInsertion(graph, source, target);
}

export function removeEdge(graph: EditableGraph, source: i32, target: i32, kind: EdgeKind): bool {
  const edge = findEdge(graph, source, target, kind);
  if (edge == NONE) return false;
  beginEdit(graph);
  destroyEdge(graph, edge);
  updateAfterDeletion(graph, source, target);
  return true;
}

export function redirectEdge(
  graph: EditableGraph,
  source: i32,
  target: i32,
  newTarget: i32,
  kind: EdgeKind,
): bool {
  const edge = findEdge(graph, source, target, kind);
  if (edge == NONE) return false;
  beginEdit(graph);
  setEdgeTarget(graph, edge, newTarget);
  // The insertion is first, so that no block is unreachable in between.
  updateAfterInsertion(graph, source, newTarget);
  updateAfterDeletion(graph, source, target);
  return true;
}

/** Redirects the edge to a new block, whose only edge is a successor edge to `target`. */
export function splitEdge(graph: EditableGraph, source: i32, target: i32, kind: EdgeKind): bool {
  const edge = findEdge(graph, source, target, kind);
  if (edge == NONE) return false;
  beginEdit(graph);
  const newBlock = createBlock(graph);
  setEdgeTarget(graph, edge, newBlock);
  if (graph.isStale) {
    // The next query links the new block.
  } else if (!graph.getBlock(source).isReachable) {
    linkUnreachable(graph, newBlock);
  } else if (graph.getIdom(target) == source && dominatesPredecessors(graph, target)) {
    unlinkChild(graph, target);
    linkChild(graph, newBlock, source);
    linkChild(graph, target, newBlock);
    assignLevel(graph, newBlock);
  } else {
    linkLeaf(graph, newBlock, source);
  }
  createEdge(graph, newBlock, target, EdgeKind.Successor);
  return true;
}

/** Gives the edges of `block` to a new block, which becomes its successor. Both have its handlers. */
export function splitBlock(graph: EditableGraph, block: i32): void {
  beginEdit(graph);
  const newBlock = createBlock(graph);
  if (graph.isStale) {
    // The next query links the new block.
  } else if (!graph.getBlock(block).isReachable) {
    linkUnreachable(graph, newBlock);
  } else {
    moveChildren(graph, block, newBlock);
    linkChild(graph, newBlock, block);
    assignLevel(graph, newBlock);
  }
  moveOutgoingEdges(graph, block, newBlock);
  createEdge(graph, block, newBlock, EdgeKind.Successor);
  if (!graph.get(EditableField.HasHandlers)) return;
  for (
    let edge = graph.getFirstOutgoing(newBlock);
    edge != NONE;
    edge = graph.getNextOutgoing(edge)
  ) {
    if (graph.getEdge(edge).kind != EdgeKind.Handler) continue;
    addEdge(graph, block, graph.getEdge(edge).target, EdgeKind.Handler);
  }
}

/** Gives the edges of `successor` to `block` and removes it. The caller has checked that it may. */
export function mergeWithSuccessor(graph: EditableGraph, block: i32, successor: i32): void {
  beginEdit(graph);
  destroyOutgoingEdges(graph, block);
  moveOutgoingEdges(graph, successor, block);
  const node = graph.getBlock(successor);
  if (graph.isStale) {
    // The next query links the blocks that remain.
  } else if (!node.isReachable) {
    unlinkUnreachable(graph, successor);
  } else {
    unlinkChild(graph, successor);
    while (node.firstChild != NONE) {
      const child = node.firstChild;
      unlinkChild(graph, child);
      linkChild(graph, child, block);
    }
    node.version++;
  }
  node.idom = REMOVED;
}

/**
 * Removes the unreachable blocks, and returns them in ascending order, with a pair `from, to`
 * wherever a block that remains has lost a predecessor. O(k log k) for k removed blocks and edges.
 */
export function removeUnreachableBlocks(graph: EditableGraph): PackedRecord {
  ensureTree(graph);
  const seenTargets = BlockSet.allocate(graph);
  const result = scratch.allocateRecord<PackedRecord>(DeletionField.Count);
  const blocks = scratch.allocateArray(graph.indexCount);
  const endpoints = scratch.allocateArray(2 * graph.edgeCount);
  let blockCount = 0;
  for (
    let block = graph.get(EditableField.FirstUnreachable);
    block != NONE;
    block = graph.getNextSibling(block)
  ) {
    blocks[blockCount++] = block;
  }
  sortRange(blocks, 0, blockCount);

  let endpointCount = 0;
  for (let index = 0; index < blockCount; index++) {
    const block = blocks[index];
    seenTargets.count = 0;
    for (let kind = EdgeKind.Successor; kind <= EdgeKind.Handler; kind++) {
      for (
        let edge = graph.getFirstOutgoing(block);
        edge != NONE;
        edge = graph.getNextOutgoing(edge)
      ) {
        const target = graph.getEdge(edge).target;
        if (graph.getEdge(edge).kind != kind || !graph.getBlock(target).isReachable) continue;
        if (!seenTargets.add(target)) continue;
        endpoints[endpointCount++] = block;
        endpoints[endpointCount++] = target;
      }
    }
    destroyOutgoingEdges(graph, block);
    graph.getBlock(block).idom = REMOVED;
  }
  graph.set(EditableField.FirstUnreachable, NONE);
  result.attach(DeletionField.DeadBlocks, blocks.truncate(blockCount));
  result.attach(DeletionField.RemovedEdges, endpoints.truncate(endpointCount));
  return result;
}

/** Grows memory to all that an edit can need, so that it fails here or not at all. */
function beginEdit(graph: EditableGraph): void {
  const top = scratch.getTop();
  scratch.allocateArray(graph.get(EditableField.ScratchWords));
  scratch.release(top);
  graph.invalidateChildOrder();
}

/** Whether `block` dominates all its reachable predecessors. */
function dominatesPredecessors(graph: EditableGraph, block: i32): bool {
  for (
    let edge = graph.getFirstIncoming(block);
    graph.isLive(edge);
    edge = graph.getNextIncoming(edge)
  ) {
    graph.charge(2);
    if (graph.isStale || !dominates(graph, block, graph.getEdge(edge).source)) return false;
  }
  return true;
}
