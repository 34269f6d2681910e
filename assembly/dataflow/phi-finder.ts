// Pruned phi placement for 128 variables at a time, without dominance frontiers.
//
// Block `y` is in the frontier of exactly those blocks that lie on a dominator-tree path from a
// predecessor of `y` up to, but excluding, `idom(y)`. So `y` needs a phi for each variable that is
// live into it, and has a definition or a phi on such a path. The tree is processed bottom-up, which
// makes every node of a path final except the topmost: that one is a sibling of `y`, and siblings
// are iterated to a fixed point. Paths are compressed, as in Tarjan, "Applications of path
// compression on balanced trees" (1979).
//
// A variable is live on the whole path up to the definition that reaches `y`, so the search stays
// within the nodes that liveness has visited.

import { Worklist } from "../collections/worklist";
import { FactSet, NONE } from "../layout";
import { IntArray } from "../memory/int-array";
import { scratch } from "../memory/scratch";
import { VectorArray } from "../memory/vector-array";
import { encodeLink, getLinkTarget, isHandlerLink } from "./flow-graph";
import { BitVectorSolver, getSetIndex, OUTPUT_SET } from "./solver";

/** Liveness leaves this vector of each node empty, so it receives the node's phis. */
export const PHI_SET = FactSet.GeneratedAnywhere;

/** Every array is indexed by node, unless its comment says otherwise. Nodes are in postorder. */
@unmanaged
export class PhiFinder {
  private liveness: BitVectorSolver;
  private idom: IntArray;
  /** The definitions and phis on the tree path from a node up to, but excluding, its `ancestor`. */
  private pathDefs: VectorArray;
  private ancestor: IntArray;
  /** The children that may need a phi, as linked lists. */
  private firstJoin: IntArray;
  private nextJoin: IntArray;
  /** The edges from a node's subtree to its siblings, as linked lists. */
  private firstSiblingEdge: IntArray;
  /** By edge. */
  private nextSiblingEdge: IntArray;
  /** By edge. */
  private siblingTarget: IntArray;
  private pendingParents: Worklist;
  private changedSiblings: Worklist;

  /** In `idom`, the entry's immediate dominator is the boundary node. */
  static create(liveness: BitVectorSolver, idom: IntArray): PhiFinder {
    const nodeCount = liveness.flow.nodeCount;
    const edgeCount = liveness.flow.links.length;
    const finder = scratch.allocateObject<PhiFinder>();
    finder.liveness = liveness;
    finder.idom = idom;
    finder.pathDefs = VectorArray.allocateZeroed(nodeCount);
    finder.ancestor = scratch.allocateArray(nodeCount);
    finder.firstJoin = scratch.allocateFilled(nodeCount, NONE);
    finder.nextJoin = scratch.allocateArray(nodeCount);
    finder.firstSiblingEdge = scratch.allocateArray(nodeCount);
    finder.nextSiblingEdge = scratch.allocateArray(edgeCount);
    finder.siblingTarget = scratch.allocateArray(edgeCount);
    finder.pendingParents = Worklist.allocate(nodeCount);
    finder.changedSiblings = Worklist.allocate(nodeCount);
    return finder;
  }

  /** Finds the phis of the strip that `liveness` has just solved. */
  findPhis(): void {
    this.initializeNodes();
    const pendingParents = this.pendingParents;
    pendingParents.seek(0);
    while (true) {
      const parent = pendingParents.removeNext();
      if (parent == NONE) return;
      for (let join = this.firstJoin[parent]; join != NONE; join = this.nextJoin[join]) {
        this.addPhis(join, this.collectIncomingDefs(join, parent));
      }
      this.firstJoin[parent] = NONE;
      this.propagateBetweenSiblings();
    }
  }

  private initializeNodes(): void {
    const liveness = this.liveness;
    const firstEdgeByNode = liveness.flow.firstEdgeByNode;
    const nextEdge = liveness.flow.nextEdge;
    const links = liveness.flow.links;
    for (let index = 0, count = liveness.visitedCount; index < count; index++) {
      const node = liveness.visitedNodes[index];
      const parent = this.idom[node];
      this.pathDefs[node] = liveness.sets[getSetIndex(node, FactSet.Kill)];
      this.ancestor[node] = parent;
      this.firstSiblingEdge[node] = NONE;

      const edge = firstEdgeByNode[node];
      if (edge == NONE || (nextEdge[edge] == NONE && links[edge] == encodeLink(parent, false))) {
        continue;
      }
      if (!v128.any_true(liveness.sets[getSetIndex(node, OUTPUT_SET)])) continue;
      this.nextJoin[node] = this.firstJoin[parent];
      this.firstJoin[parent] = node;
      this.pendingParents.add(parent);
    }
  }

  /** The definitions and phis that have `join` in their frontier, as far as they are known. */
  private collectIncomingDefs(join: i32, parent: i32): v128 {
    const flow = this.liveness.flow;
    const visitedFlags = this.liveness.visitedFlags;
    const idom = this.idom;
    const ancestor = this.ancestor;
    const pathDefs = this.pathDefs;
    let defs = i32x4.splat(0);

    for (let edge = flow.firstEdgeByNode[join]; edge != NONE; edge = flow.nextEdge[edge]) {
      const link = flow.links[edge];
      let node = getLinkTarget(link);
      // A handler sees the values from both before and after a definition in its block.
      if (isHandlerLink(link)) {
        defs = v128.or(defs, this.liveness.sets[getSetIndex(node, FactSet.Kill)]);
      }
      if (node == parent) continue;

      // Path halving, which stops below the child of `parent`.
      while (idom[node] != parent && visitedFlags[node]) {
        let next = ancestor[node];
        if (idom[next] != parent && visitedFlags[next]) {
          pathDefs[node] = v128.or(pathDefs[node], pathDefs[next]);
          next = ancestor[next];
          ancestor[node] = next;
        }
        defs = v128.or(defs, pathDefs[node]);
        node = next;
      }
      if (!visitedFlags[node]) continue;
      defs = v128.or(defs, pathDefs[node]);
      if (node == join) continue;
      this.siblingTarget[edge] = join;
      this.nextSiblingEdge[edge] = this.firstSiblingEdge[node];
      this.firstSiblingEdge[node] = edge;
    }
    return defs;
  }

  /** Gives `node` a phi for each variable of `defs` that is live into it. */
  private addPhis(node: i32, defs: v128): void {
    const phis = v128.and(defs, this.liveness.sets[getSetIndex(node, OUTPUT_SET)]);
    this.liveness.sets.addBits(getSetIndex(node, PHI_SET), phis);
    const isChanged = this.pathDefs.addBits(node, phis);
    if (this.firstSiblingEdge[node] != NONE && isChanged) this.changedSiblings.add(node);
  }

  private propagateBetweenSiblings(): void {
    while (true) {
      const node = this.changedSiblings.removeNext();
      if (node == NONE) return;
      for (
        let edge = this.firstSiblingEdge[node];
        edge != NONE;
        edge = this.nextSiblingEdge[edge]
      ) {
        this.addPhis(this.siblingTarget[edge], this.pathDefs[node]);
      }
    }
  }
}
