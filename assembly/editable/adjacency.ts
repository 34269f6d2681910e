// Changes to blocks and edges, without the updates of the dominator tree that must follow them.
// The bindings have checked that the graph has the capacity.

import { EdgeKind, EditableField, NONE, UNREACHED } from "../layout";
import { insertIntoIndex, removeFromIndex } from "./edge-index";
import { EditableGraph, KIND_SHIFT } from "./editable-graph";

/** A block's outgoing edges are indexed once one of them has this sequence number. */
const MIN_INDEXED_SEQUENCE_NUMBER = 8;
const MAX_SEQUENCE_NUMBER = (1 << KIND_SHIFT) - 1;

/** A block with no edges, which is in no list of siblings yet. */
export function createBlock(graph: EditableGraph): i32 {
  const block = graph.indexCount;
  graph.set(EditableField.IndexCount, block + 1);
  const node = graph.getBlock(block);
  node.idom = UNREACHED;
  node.firstOutgoing = NONE;
  node.firstIncoming = NONE;
  node.indexRoot = NONE;
  node.firstChild = NONE;
  node.jump = NONE;
  node.version = 0;
  return block;
}

/** Appends an edge to the outgoing edges of `source`. */
export function createEdge(graph: EditableGraph, source: i32, target: i32, kind: EdgeKind): void {
  let edge = graph.get(EditableField.FirstFreeEdge);
  if (edge == NONE) edge = graph.edgeCount;
  else graph.set(EditableField.FirstFreeEdge, graph.getNextOutgoing(edge));
  graph.set(EditableField.EdgeCount, graph.edgeCount + 1);
  if (kind == EdgeKind.Handler) graph.set(EditableField.HasHandlers, 1);

  const node = graph.getBlock(source);
  const sequenceNumber = getNextSequenceNumber(graph, source);
  graph.getEdge(edge).source = source;
  graph.getEdge(edge).target = target;
  graph.getEdge(edge).order = (kind << KIND_SHIFT) | sequenceNumber;
  node.firstOutgoing = graph.outgoingLists.append(node.firstOutgoing, edge);
  inline.always(linkIncoming(graph, edge));

  if (node.indexRoot != NONE) {
    insertIntoIndex(graph, edge);
  } else if (sequenceNumber >= MIN_INDEXED_SEQUENCE_NUMBER) {
    for (edge = node.firstOutgoing; edge != NONE; edge = graph.getNextOutgoing(edge)) {
      insertIntoIndex(graph, edge);
    }
  }
}

export function destroyEdge(graph: EditableGraph, edge: i32): void {
  const node = graph.getBlock(graph.getEdge(edge).source);
  if (node.indexRoot != NONE) removeFromIndex(graph, edge);
  node.firstOutgoing = graph.outgoingLists.remove(node.firstOutgoing, edge);
  unlinkIncoming(graph, edge);
  graph.getEdge(edge).nextOutgoing = graph.get(EditableField.FirstFreeEdge);
  graph.set(EditableField.FirstFreeEdge, edge);
  graph.set(EditableField.EdgeCount, graph.edgeCount - 1);
}

export function destroyOutgoingEdges(graph: EditableGraph, block: i32): void {
  const node = graph.getBlock(block);
  node.indexRoot = NONE;
  while (node.firstOutgoing != NONE) destroyEdge(graph, node.firstOutgoing);
}

export function setEdgeTarget(graph: EditableGraph, edge: i32, target: i32): void {
  const isIndexed = graph.getBlock(graph.getEdge(edge).source).indexRoot != NONE;
  if (isIndexed) removeFromIndex(graph, edge);
  unlinkIncoming(graph, edge);
  graph.getEdge(edge).target = target;
  linkIncoming(graph, edge);
  if (isIndexed) insertIntoIndex(graph, edge);
}

/** Gives the outgoing edges of `source` to `newSource`, which has none and is as reachable. */
export function moveOutgoingEdges(graph: EditableGraph, source: i32, newSource: i32): void {
  const node = graph.getBlock(source);
  for (let edge = node.firstOutgoing; edge != NONE; edge = graph.getNextOutgoing(edge)) {
    graph.getEdge(edge).source = newSource;
  }
  graph.getBlock(newSource).firstOutgoing = node.firstOutgoing;
  graph.getBlock(newSource).indexRoot = node.indexRoot;
  node.firstOutgoing = NONE;
  node.indexRoot = NONE;
}

/** Moves a live edge to the start of its target's incoming edges, and any other to their end. */
export function relinkIncoming(graph: EditableGraph, edge: i32): void {
  unlinkIncoming(graph, edge);
  linkIncoming(graph, edge);
}

function linkIncoming(graph: EditableGraph, edge: i32): void {
  const node = graph.getBlock(graph.getEdge(edge).target);
  node.firstIncoming = graph.isLive(edge)
    ? graph.incomingLists.prepend(node.firstIncoming, edge)
    : graph.incomingLists.append(node.firstIncoming, edge);
}

function unlinkIncoming(graph: EditableGraph, edge: i32): void {
  const node = graph.getBlock(graph.getEdge(edge).target);
  node.firstIncoming = graph.incomingLists.remove(node.firstIncoming, edge);
}

/** A number greater than those of the block's edges, which are renumbered before it overflows. */
function getNextSequenceNumber(graph: EditableGraph, block: i32): i32 {
  const first = graph.getFirstOutgoing(block);
  if (first == NONE) return 0;
  const lastNumber = graph.getEdge(graph.getEdge(first).previousOutgoing).sequenceNumber;
  if (lastNumber < MAX_SEQUENCE_NUMBER) return lastNumber + 1;
  let edgeCount = 0;
  for (let edge = first; edge != NONE; edge = graph.getNextOutgoing(edge)) {
    graph.getEdge(edge).order = (graph.getEdge(edge).kind << KIND_SHIFT) | edgeCount++;
  }
  return edgeCount;
}
