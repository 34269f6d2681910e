import { computeSccs } from "../components/tarjan";
import { CsrGraph } from "../graph/csr-graph";
import { transposeGraph } from "../graph/edge-list";
import { IntArray, IntArrayView } from "../memory/int-array";
import { scratch } from "../memory/scratch";
import { searchAllBlocks, searchDepthFirst } from "../traversal/depth-first";
import { collectPostorder, DfsTree } from "../traversal/dfs-tree";

/**
 * Searches the reversed graph from `exits`, for post-dominators. If `exits` is null, the roots are
 * the blocks without successors, and one block of each infinite loop that has no outgoing edge.
 */
export function searchFromExits(graph: CsrGraph, exits: IntArray | null): DfsTree {
  const transposed = transposeGraph(graph);
  const roots = exits ? exits : collectExitBlocks(graph);
  const tree = searchDepthFirst(transposed, roots);
  if (exits || tree.reachedCount == graph.blockCount) return tree;
  return searchDepthFirst(transposed, addInfiniteLoopRoots(graph, roots, tree.preorderByBlock));
}

function collectExitBlocks(graph: CsrGraph): IntArray {
  const blockCount = graph.blockCount;
  const exits = scratch.allocateArray(blockCount);
  const offsets = graph.offsets;
  // `getSuccessorCount` with its test for handlers hoisted out of the loop.
  const successorEnds = graph.hasHandlers
    ? IntArrayView.fromRange(graph.firstHandlers, 0, blockCount)
    : IntArrayView.fromRange(offsets, 1, blockCount);
  let exitCount = 0;
  for (let block = 0; block < blockCount; block++) {
    exits[exitCount] = block;
    exitCount += i32(successorEnds[block] == offsets[block]);
  }
  return scratch.trim(exits, exitCount);
}

/**
 * `exits`, followed by one block of each sink component that reaches no exit. That block is the
 * first member in postorder: a latch, so that the loop's body post-dominates its header as it would
 * if the loop terminated.
 */
function addInfiniteLoopRoots(graph: CsrGraph, exits: IntArray, reachesExit: IntArray): IntArray {
  const components = computeSccs(graph);
  const componentByBlock = components.componentByBlock;
  const postorder = collectPostorder(searchAllBlocks(graph));
  const skipComponent = scratch.allocateZeroed(components.listCount);
  for (let block = 0; block < graph.blockCount; block++) {
    const component = componentByBlock[block];
    for (let edge = graph.getFirstEdge(block), end = graph.getEndEdge(block); edge < end; edge++) {
      if (componentByBlock[graph.targets[edge]] != component) skipComponent[component] = 1;
    }
  }

  const roots = scratch.allocateArray(graph.blockCount);
  let rootCount = 0;
  for (; rootCount < exits.length; rootCount++) roots[rootCount] = exits[rootCount];
  for (let index = 0; index < postorder.length; index++) {
    const block = postorder[index];
    if (reachesExit[block] || skipComponent[componentByBlock[block]]) continue;
    skipComponent[componentByBlock[block]] = 1;
    roots[rootCount++] = block;
  }
  return roots.truncate(rootCount);
}
