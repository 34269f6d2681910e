// Finds an edge by its endpoints. A block with few outgoing edges scans them. Any other has a treap
// (Seidel and Aragon, 1996) of them, ordered by target, kind and sequence number, so that the first
// of several parallel edges is found in expected O(log degree) too.

import { hashIndex } from "../collections/hash";
import { EdgeKind, NONE } from "../layout";
import { FieldReference, viewFields } from "../memory/struct-array";
import { Block, Edge, EditableGraph, KIND_SHIFT } from "./editable-graph";

/** The first edge of `kind` from `source` to `target`, or `NONE`. */
export function findEdge(graph: EditableGraph, source: i32, target: i32, kind: EdgeKind): i32 {
  const root = graph.getBlock(source).indexRoot;
  if (root != NONE) {
    const edge = findLowerBound(graph, root, createKey(target, (kind & 1) << KIND_SHIFT));
    return edge != NONE && isMatch(graph.getEdge(edge), target, kind) ? edge : NONE;
  }
  let edge = graph.getFirstOutgoing(source);
  while (edge != NONE && !isMatch(graph.getEdge(edge), target, kind)) {
    edge = graph.getNextOutgoing(edge);
  }
  return edge;
}

export function hasEdge(graph: EditableGraph, source: i32, target: i32): bool {
  return inline.always(findEdge(graph, source, target, EdgeKind.Either)) != NONE;
}

export function insertIntoIndex(graph: EditableGraph, edge: i32): void {
  const key = getKey(graph, edge);
  let link = getRootLink(graph, edge);
  while (link.value != NONE && hashIndex(link.value) > hashIndex(edge)) {
    link = getChildLink(graph, link.value, key > getKey(graph, link.value));
  }
  // Split the subtree that `edge` replaces into its two children.
  let node = link.value;
  link.value = edge;
  let lesser = getChildLink(graph, edge, false);
  let greater = getChildLink(graph, edge, true);
  while (node != NONE) {
    const isLess = getKey(graph, node) < key;
    (isLess ? lesser : greater).value = node;
    link = getChildLink(graph, node, isLess);
    if (isLess) lesser = link;
    else greater = link;
    node = link.value;
  }
  lesser.value = NONE;
  greater.value = NONE;
}

export function removeFromIndex(graph: EditableGraph, edge: i32): void {
  const key = getKey(graph, edge);
  let link = getRootLink(graph, edge);
  while (link.value != edge)
    link = getChildLink(graph, link.value, key > getKey(graph, link.value));
  // Merge its two subtrees.
  let left = graph.getEdge(edge).left;
  let right = graph.getEdge(edge).right;
  while (left != NONE && right != NONE) {
    const isLeftOnTop = hashIndex(left) > hashIndex(right);
    link.value = isLeftOnTop ? left : right;
    link = getChildLink(graph, link.value, isLeftOnTop);
    if (isLeftOnTop) left = link.value;
    else right = link.value;
  }
  link.value = left == NONE ? right : left;
}

/** The edge with the least key that is at least `key`, or `NONE`. */
function findLowerBound(graph: EditableGraph, root: i32, key: i64): i32 {
  let lowerBound = NONE;
  for (let node = root; node != NONE;) {
    const isLess = getKey(graph, node) < key;
    if (!isLess) lowerBound = node;
    node = getChildLink(graph, node, isLess).value;
  }
  return lowerBound;
}

function isMatch(edge: Edge, target: i32, kind: EdgeKind): bool {
  return edge.target == target && (kind == EdgeKind.Either || edge.kind == kind);
}

function createKey(target: i32, order: i32): i64 {
  return ((<i64>target) << 32) | (<i64>order);
}

function getKey(graph: EditableGraph, edge: i32): i64 {
  return createKey(graph.getEdge(edge).target, graph.getEdge(edge).order);
}

function getRootLink(graph: EditableGraph, edge: i32): FieldReference {
  const source = graph.getBlock(graph.getEdge(edge).source);
  return viewFields<Block, FieldReference>(source, offsetof<Block>("indexRoot"));
}

function getChildLink(graph: EditableGraph, edge: i32, isRight: bool): FieldReference {
  const byteOffset = select(offsetof<Edge>("right"), offsetof<Edge>("left"), isRight);
  return viewFields<Edge, FieldReference>(graph.getEdge(edge), byteOffset);
}
