// Semi-NCA: Georgiadis, Tarjan and Werneck, "Finding dominators in practice" (2006), with the terms
// of Lengauer and Tarjan (1979). Nodes are preorder numbers of a DFS tree, under its virtual root.
// O(edges × log blocks) in the worst case.
//
// The semidominator `semi(w)` is the minimum node with a path to `w` whose interior nodes are all
// greater than `w`. By Theorem 4 of Lengauer and Tarjan it is the minimum, over the edges `v → w`, of
// `v` if `v < w`, and of `eval(v)` if `v > w`. `eval(v)` is the minimum semidominator among the
// ancestors of `v` that are greater than `w`.

import { NONE, UNREACHED } from "../layout";
import { IntArray } from "../memory/int-array";
import { scratch } from "../memory/scratch";
import { DfsTree } from "../traversal/dfs-tree";

/** The average walk length in `runNcaPhase` above which it uses jump pointers. */
const MAX_STEPS_PER_NODE = 4;

@unmanaged
export class Semidominators {
  semiByPreorder: IntArray;
  /** Whether the target of every back edge dominates its source. */
  isReducible: bool;
}

/**
 * By block: its immediate dominator, `NONE` for a root, or `UNREACHED`. The result is the topmost
 * array.
 */
export function computeImmediateDominators(tree: DfsTree): IntArray {
  const idomByBlock = scratch.allocateFilled(tree.blockCount, UNREACHED);
  const scratchTop = scratch.getTop();
  const semi = computeSemidominators(tree).semiByPreorder;
  if (!inline.always(runNcaPhase(tree, semi, idomByBlock, false))) {
    inline.always(runNcaPhase(tree, semi, idomByBlock, true));
  }
  scratch.release(scratchTop);
  return idomByBlock;
}

export function computeSemidominators(tree: DfsTree): Semidominators {
  const result = scratch.allocateObject<Semidominators>();
  // The tree edge into each node gives its first candidate.
  const semi = scratch.copyArray(tree.parentByPreorder);
  const scratchTop = scratch.getTop();
  const nextEdge = scratch.allocateArray(tree.nonTreeEdges.length);
  const listHeads = inline.always(groupEdgesByTarget(tree, nextEdge));
  result.isReducible = inline.always(applyNonTreeEdges(tree, listHeads, nextEdge, semi));
  result.semiByPreorder = semi;
  scratch.release(scratchTop);
  return result;
}

/**
 * Links the non-tree edges into one list for each target, through `nextEdge`, and returns the heads of
 * the lists in preorder of their targets. An edge is an index into `tree.nonTreeEdges`.
 */
function groupEdgesByTarget(tree: DfsTree, nextEdge: IntArray): IntArray {
  const edges = tree.nonTreeEdges;
  const listHeads = scratch.allocateFilled(tree.reachedCount + 1, NONE);
  for (let edge = 0, end = edges.length; edge < end; edge += 2) {
    const target = edges[edge + 1];
    nextEdge[edge] = listHeads[target];
    listHeads[target] = edge;
  }
  // Remove the empty lists, except that of the virtual root, which becomes a sentinel.
  let listCount = 1;
  for (let node = 1, end = listHeads.length; node < end; node++) {
    const head = listHeads[node];
    listHeads[listCount] = head;
    listCount += i32(head != NONE);
  }
  return listHeads.truncate(listCount);
}

/**
 * Lowers `semi[w]` by each non-tree edge `v → w`, in reverse preorder of `w`, and returns whether the
 * graph is reducible. Linking is implicit: the nodes greater than `w` are the linked ones.
 */
function applyNonTreeEdges(
  tree: DfsTree,
  listHeads: IntArray,
  nextEdge: IntArray,
  semi: IntArray,
): bool {
  const edges = tree.nonTreeEdges;
  // `label[v]` is the minimum semidominator on the tree path from `v` up to, excluding, `ancestor[v]`.
  const ancestor = scratch.copyArray(tree.parentByPreorder);
  const label = scratch.copyArray(semi);
  let isIrreducible = 0;
  for (let list = listHeads.length - 1, edge = listHeads[list]; edge != NONE;) {
    let node = edges[edge];
    const target = edges[edge + 1];
    // Branchless, because the length of a list is unpredictable.
    edge = nextEdge[edge];
    list -= i32(edge == NONE);
    edge = select(listHeads[list], edge, edge == NONE);

    // `eval`, with path splitting: each node on the path is relinked to its grandparent.
    let candidate = select(label[node], node, node > target);
    let nodeAncestor = ancestor[node];
    while (nodeAncestor > target) {
      const nextAncestor = ancestor[nodeAncestor];
      candidate = min(candidate, label[nodeAncestor]);
      label[node] = min(label[node], label[nodeAncestor]);
      ancestor[node] = nextAncestor;
      node = nodeAncestor;
      nodeAncestor = nextAncestor;
    }

    // On a back edge, a candidate less than the target is a path to the source that avoids the target.
    isIrreducible |= i32(nodeAncestor == target) & i32(candidate < target);
    const targetSemi = min(semi[target], candidate);
    semi[target] = targetSemi;
    label[target] = targetSemi;
  }
  return !isIrreducible;
}

/**
 * `idom(w)` is the nearest common ancestor of `parent(w)` and `semi(w)` in the dominator tree: the
 * first dominator of `parent(w)` that is at most `semi(w)`.
 *
 * Walking up one dominator at a time is fastest on real code, but quadratic on a comb. So without
 * `usesJumps` this gives up, and returns false, after a linear number of steps. With `usesJumps`,
 * skew-binary jump pointers make each walk logarithmic: Myers, "An applicative random-access stack"
 * (1983).
 */
function runNcaPhase(tree: DfsTree, semi: IntArray, idomByBlock: IntArray, usesJumps: bool): bool {
  const reachedCount = tree.reachedCount;
  const parent = tree.parentByPreorder;
  const blockByPreorder = tree.blockByPreorder;
  const idom = scratch.allocateArray(reachedCount + 1);
  // Without `usesJumps` these two are not accessed.
  const jump = usesJumps ? scratch.allocateZeroed(reachedCount + 1) : idom;
  const jumpSpan = usesJumps ? scratch.allocateZeroed(reachedCount + 1) : idom;
  let remainingSteps = MAX_STEPS_PER_NODE * reachedCount;

  for (let node = 1; node <= reachedCount; node++) {
    const nodeSemi = semi[node];
    let dominator = parent[node];
    while (dominator > nodeSemi) {
      if (!usesJumps && --remainingSteps < 0) return false;
      dominator = usesJumps
        ? select(jump[dominator], idom[dominator], jump[dominator] > nodeSemi)
        : idom[dominator];
    }
    idom[node] = dominator;
    idomByBlock[blockByPreorder[node]] = blockByPreorder[dominator];
    if (usesJumps) setJumpPointer(node, dominator, jump, jumpSpan);
  }
  return true;
}

function setJumpPointer(node: i32, parent: i32, jump: IntArray, jumpSpan: IntArray): void {
  const jumpTarget = jump[parent];
  const hasEqualSpans = jumpSpan[parent] == jumpSpan[jumpTarget];
  jump[node] = select(jump[jumpTarget], parent, hasEqualSpans);
  jumpSpan[node] = select(2 * jumpSpan[parent] + 1, 1, hasEqualSpans);
}
