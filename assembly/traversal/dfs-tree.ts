import { NONE } from "../layout";
import { IntArray } from "../memory/int-array";
import { scratch } from "../memory/scratch";

/** The preorder number of a virtual block that has an edge to each root of the search. */
export const VIRTUAL_ROOT = 0;

/**
 * The result of a depth-first search, from which orders, dominators, loops and reachability are
 * computed. A *node* is a block identified by its preorder number; real blocks are numbered from 1.
 */
@unmanaged
export class DfsTree {
  /** The number of blocks in the graph, reached or not. */
  blockCount: i32;
  reachedCount: i32;
  /** 0 for a block that was not reached. */
  preorderByBlock: IntArray;
  blockByPreorder: IntArray;
  /** The parent node of each node. */
  parentByPreorder: IntArray;
  /** The nodes `source, target` of each back, forward and cross edge, in the order visited. */
  nonTreeEdges: IntArray;
}

/** By node: the size of its subtree, which is the nodes in [`node`, `node + size`). O(nodes). */
export function computeSubtreeSizes(tree: DfsTree): IntArray {
  const parent = tree.parentByPreorder;
  const subtreeSizes = scratch.allocateFilled(tree.reachedCount + 1, 1);
  for (let node = tree.reachedCount; node > 0; node--) {
    subtreeSizes[parent[node]] += subtreeSizes[node];
  }
  return subtreeSizes;
}

/** Whether `node` is in the subtree of `ancestor`: an edge from `node` to it is a back edge. */
export function isDescendant(subtreeSizes: IntArray, node: i32, ancestor: i32): bool {
  return <u32>(node - ancestor) < <u32>subtreeSizes[ancestor];
}

/** The nodes `source, target` of each back edge, in the order visited. O(nodes + edges). */
export function collectBackEdges(tree: DfsTree): IntArray {
  const edges = tree.nonTreeEdges;
  const subtreeSizes = computeSubtreeSizes(tree);
  const backEdges = scratch.allocateArray(edges.length);
  let length = 0;
  for (let index = 0, end = edges.length; index < end; index += 2) {
    const source = edges[index];
    const target = edges[index + 1];
    backEdges[length] = source;
    backEdges[length + 1] = target;
    length += 2 * i32(isDescendant(subtreeSizes, source, target));
  }
  return scratch.trim(backEdges, length);
}

/** The target block of the first back edge visited, or `NONE` if there is no cycle. */
export function findFirstBackEdgeTarget(tree: DfsTree): i32 {
  const backEdges = collectBackEdges(tree);
  return backEdges.length == 0 ? NONE : tree.blockByPreorder[backEdges[1]];
}

/** The reached blocks in preorder. */
export function collectPreorder(tree: DfsTree): IntArray {
  const order = scratch.allocateArray(tree.reachedCount);
  for (let index = 0; index < order.length; index++) order[index] = tree.blockByPreorder[index + 1];
  return order;
}

/** The reached blocks in postorder. */
export function collectPostorder(tree: DfsTree): IntArray {
  return collectReversePostorder(tree).reverse(0, tree.reachedCount);
}

/** The reached blocks in reverse postorder. The result is the topmost array. */
export function collectReversePostorder(tree: DfsTree): IntArray {
  const reachedCount = tree.reachedCount;
  const blockByPreorder = tree.blockByPreorder;
  const order = scratch.allocateArray(reachedCount);
  const scratchTop = scratch.getTop();
  const rpoNumber = computeReversePostorderNumbers(tree);
  for (let node = 1; node <= reachedCount; node++)
    order[rpoNumber[node] - 1] = blockByPreorder[node];
  scratch.release(scratchTop);
  return order;
}

/** By node: its number in reverse postorder, from 1. The virtual root has 0. */
function computeReversePostorderNumbers(tree: DfsTree): IntArray {
  const reachedCount = tree.reachedCount;
  const parent = tree.parentByPreorder;
  // A node follows its parent and the subtrees of its later siblings. In this loop an element is
  // first the partial size of the node's subtree, and then the node's offset from its parent.
  const rpoNumber = scratch.allocateFilled(reachedCount + 1, 1);
  for (let node = reachedCount; node > 0; node--) {
    const offset = rpoNumber[parent[node]];
    rpoNumber[parent[node]] = offset + rpoNumber[node];
    rpoNumber[node] = offset;
  }
  rpoNumber[VIRTUAL_ROOT] = 0;
  for (let node = 1; node <= reachedCount; node++) rpoNumber[node] += rpoNumber[parent[node]];
  return rpoNumber;
}
