// Havlak, "Nesting of reducible and irreducible loops" (1997), with the correction from Ramalingam,
// "Identifying loops in almost linear time" (1999). Nodes are preorder numbers of a DFS tree.
//
// The loop of a header is its descendants that reach it without leaving its subtree. Headers are
// processed in reverse preorder, so inner loops are collapsed into their headers before outer loops
// are traversed. An edge that enters a loop from outside the header's subtree is deferred until the
// nearest common ancestor of its endpoints, so no edge is traversed more than twice.

import { ParentIndex } from "../collections/parent-index";
import { NONE } from "../layout";
import { IntArray } from "../memory/int-array";
import { scratch } from "../memory/scratch";
import { computeSubtreeSizes, DfsTree, isDescendant } from "../traversal/dfs-tree";

@unmanaged
export class LoopForestBuilder {
  /** The header of the innermost loop that contains the node and has another header, or 0. */
  enclosingHeaderByNode: IntArray;
  /** In reverse preorder. */
  headerNodes: IntArray;
  isReducible: bool;

  private tree: DfsTree;
  private subtreeSizes: IntArray;
  /** The root of each set is the header of the outermost loop found so far. A root has parent 0. */
  private unionFindParent: IntArray;
  // By node: the heads of two linked lists of non-tree edges. An edge is in one list at a time.
  private incomingEdges: IntArray;
  private deferredEdges: IntArray;
  private nextEdge: IntArray;
  /** The members of the current loop, which is also the worklist. */
  private body: IntArray;
  /** Built at the first irreducible loop. */
  private parentIndex: ParentIndex | null;

  static findLoops(tree: DfsTree): LoopForestBuilder {
    const nodeCount = tree.reachedCount;
    const builder = scratch.allocateObject<LoopForestBuilder>();
    builder.tree = tree;
    builder.isReducible = true;
    builder.parentIndex = null;
    builder.enclosingHeaderByNode = scratch.allocateZeroed(nodeCount + 1);
    builder.unionFindParent = scratch.allocateZeroed(nodeCount + 1);
    builder.body = scratch.allocateArray(nodeCount);
    builder.classifyEdges();

    const deferredEdges = builder.deferredEdges;
    const headerNodes = scratch.allocateArray(nodeCount);
    let headerCount = 0;
    for (let node = nodeCount; node > 0; node--) {
      if (deferredEdges[node] != NONE && builder.collapseLoop(node))
        headerNodes[headerCount++] = node;
    }
    builder.headerNodes = headerNodes.truncate(headerCount);
    return builder;
  }

  /** Defers each back edge until its target, and lists the other non-tree edges as incoming. */
  @inline
  private classifyEdges(): void {
    const tree = this.tree;
    const edges = tree.nonTreeEdges;
    const subtreeSizes = (this.subtreeSizes = computeSubtreeSizes(tree));
    const incomingEdges = (this.incomingEdges = scratch.allocateFilled(
      tree.reachedCount + 1,
      NONE,
    ));
    const deferredEdges = (this.deferredEdges = scratch.allocateFilled(
      tree.reachedCount + 1,
      NONE,
    ));
    const nextEdge = (this.nextEdge = scratch.allocateArray(edges.length >> 1));
    for (let edge = 0, end = edges.length >> 1; edge < end; edge++) {
      const target = edges[2 * edge + 1];
      const isBackEdge = isDescendant(subtreeSizes, edges[2 * edge], target);
      prependEdge(select(deferredEdges, incomingEdges, isBackEdge), target, nextEdge, edge);
    }
  }

  /** Processes the edges deferred until `header`. If it has a loop, collapses it and returns true. */
  private collapseLoop(header: i32): bool {
    const edges = this.tree.nonTreeEdges;
    const parent = this.tree.parentByPreorder;
    const nextEdge = this.nextEdge;
    let isHeader = false;
    let bodySize = 0;
    for (let edge = this.deferredEdges[header], next = NONE; edge != NONE; edge = next) {
      next = nextEdge[edge];
      const target = this.findRepresentative(edges[2 * edge + 1]);
      if (target == header) {
        isHeader = true;
        bodySize = this.addToLoopBody(edges[2 * edge], header, bodySize);
      } else {
        prependEdge(this.incomingEdges, target, nextEdge, edge);
      }
    }

    for (let index = 0; index < bodySize; index++) {
      const member = this.body[index];
      bodySize = this.addToLoopBody(parent[member], header, bodySize);
      for (let edge = this.incomingEdges[member], next = NONE; edge != NONE; edge = next) {
        next = nextEdge[edge];
        const source = edges[2 * edge];
        if (isDescendant(this.subtreeSizes, source, header)) {
          bodySize = this.addToLoopBody(source, header, bodySize);
        } else {
          this.deferEdge(edge, source, header);
        }
      }
    }
    return isHeader;
  }

  /** Adds `node`, with the loops that already contain it, to the body. Returns the new `bodySize`. */
  @inline
  private addToLoopBody(node: i32, header: i32, bodySize: i32): i32 {
    const member = this.findRepresentative(node);
    if (member == header) return bodySize;
    this.unionFindParent[member] = header;
    this.enclosingHeaderByNode[member] = header;
    this.body[bodySize] = member;
    return bodySize + 1;
  }

  /** The union-find `find`, with path splitting. */
  @inline
  private findRepresentative(node: i32): i32 {
    const parent = this.unionFindParent;
    for (let next = parent[node]; next; next = parent[node]) {
      parent[node] = select(parent[next], next, parent[next]);
      node = next;
    }
    return node;
  }

  /** Defers an edge that enters the loop of `header` at another node. */
  private deferEdge(edge: i32, source: i32, header: i32): void {
    this.isReducible = false;
    let parentIndex = this.parentIndex;
    if (!parentIndex) {
      this.parentIndex = parentIndex = ParentIndex.fromParents(this.tree.parentByPreorder);
    }
    const ancestor = parentIndex.findCommonAncestor(source, header);
    prependEdge(this.deferredEdges, ancestor, this.nextEdge, edge);
  }
}

function prependEdge(listHeads: IntArray, node: i32, nextEdge: IntArray, edge: i32): void {
  nextEdge[edge] = listHeads[node];
  listHeads[node] = edge;
}
