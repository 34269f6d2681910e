// Iterative depth-first search with an explicit stack of edges. It does no work when it leaves a
// block: dfs-tree.ts derives postorder from the tree, which costs less than the branches it avoids.

import { CsrGraph } from "../graph/csr-graph";
import { NONE } from "../layout";
import { IntArray } from "../memory/int-array";
import { scratch } from "../memory/scratch";
import { DfsTree, VIRTUAL_ROOT } from "./dfs-tree";
import { EdgeCursor } from "./edge-cursor";

/** Searches from each of `roots` in order, following edges first to last. O(blocks + edges). */
export function searchDepthFirst(graph: CsrGraph, roots: IntArray): DfsTree {
  const blockCount = graph.blockCount;
  const targets = graph.targets;
  const tree = scratch.allocateObject<DfsTree>();
  const preorderByBlock = scratch.allocateZeroed(blockCount);
  const blockByPreorder = scratch.allocateArray(blockCount + 1);
  const parentByPreorder = scratch.allocateArray(blockCount + 1);
  blockByPreorder[VIRTUAL_ROOT] = NONE;
  parentByPreorder[VIRTUAL_ROOT] = VIRTUAL_ROOT;
  let reachedCount = 0;

  // A popped edge becomes a tree edge or a non-tree edge, so the stack and the non-tree edges can
  // share an array: the list grows up from its start, and the stack grows down from its end.
  const edges = scratch.allocateArray(2 * (targets.length + roots.length + 1));
  let nonTreeEnd = EdgeCursor.fromIndex(edges, 0);
  const stackBottom = EdgeCursor.fromIndex(edges, edges.length);
  let stackTop = inline.always(pushRoots(stackBottom, roots));

  while (stackTop != stackBottom) {
    let source = stackTop.source;
    let target = stackTop.target;
    stackTop = stackTop.next;
    // Descend along first edges until a visited block or a block without edges.
    while (true) {
      const targetPreorder = preorderByBlock[target];
      if (targetPreorder) {
        nonTreeEnd = nonTreeEnd.set(source, targetPreorder).next;
        break;
      }
      preorderByBlock[target] = ++reachedCount;
      blockByPreorder[reachedCount] = target;
      parentByPreorder[reachedCount] = source;
      source = reachedCount;

      const firstEdge = graph.getFirstEdge(target);
      let lastEdge = graph.getEndEdge(target) - 1;
      // One unsigned comparison selects both rare cases: no edges, and more than two.
      if (<u32>(lastEdge - firstEdge) > 1) {
        if (lastEdge < firstEdge) break;
        stackTop = inline.always(pushEdges(stackTop, source, targets, firstEdge + 2, lastEdge));
        lastEdge = firstEdge + 1;
      }
      stackTop = inline.always(
        pushEdgeIf(stackTop, source, targets[lastEdge], lastEdge - firstEdge),
      );
      target = targets[firstEdge];
    }
  }

  tree.blockCount = blockCount;
  tree.reachedCount = reachedCount;
  tree.preorderByBlock = preorderByBlock;
  tree.blockByPreorder = blockByPreorder;
  tree.parentByPreorder = parentByPreorder.truncate(reachedCount + 1);
  tree.nonTreeEdges = scratch.trim(edges, nonTreeEnd.getIndex(edges));
  return tree;
}

export function searchFromEntry(graph: CsrGraph): DfsTree {
  return searchDepthFirst(graph, scratch.allocateFilled(1, graph.entry));
}

/** Searches from the entry, and then from every other block in ascending order. */
export function searchAllBlocks(graph: CsrGraph): DfsTree {
  const roots = scratch.allocateArray(graph.blockCount + 1);
  roots[0] = graph.entry;
  for (let index = 1; index < roots.length; index++) roots[index] = index - 1;
  return searchDepthFirst(graph, roots);
}

// Each of these returns the new stack top, and pushes in reverse so that edges pop in order.

function pushRoots(stackTop: EdgeCursor, roots: IntArray): EdgeCursor {
  for (let index = roots.length - 1; index >= 0; index--) {
    stackTop = stackTop.previous.set(VIRTUAL_ROOT, roots[index]);
  }
  return stackTop;
}

/** Pushes the edges in [`firstEdge`, `lastEdge`]. */
function pushEdges(
  stackTop: EdgeCursor,
  source: i32,
  targets: IntArray,
  firstEdge: i32,
  lastEdge: i32,
): EdgeCursor {
  for (let edge = lastEdge; edge >= firstEdge; edge--) {
    stackTop = stackTop.previous.set(source, targets[edge]);
  }
  return stackTop;
}

/** Pushes an edge if `condition` is 1. Branchless, because a block's degree is unpredictable. */
function pushEdgeIf(stackTop: EdgeCursor, source: i32, target: i32, condition: i32): EdgeCursor {
  stackTop.previous.set(source, target);
  return stackTop.moveBack(condition);
}
