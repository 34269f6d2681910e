import { NONE } from "../layout";
import { IntArray } from "../memory/int-array";
import { scratch } from "../memory/scratch";

/**
 * Lays out a forest in preorder, so that each subtree is one interval [`start[node]`, `end[node]`),
 * and returns the total width. O(nodes), without a stack.
 *
 * `nodes` lists every parent before its children, and determines the order of siblings. A node
 * occupies `widthByNode[node]` positions ahead of its descendants, or one if that is null. Each node
 * is written to `nodeByPosition[start[node]]`.
 */
export function assignTreeIntervals(
  nodes: IntArray,
  parentByNode: IntArray,
  widthByNode: IntArray | null,
  start: IntArray,
  end: IntArray,
  nodeByPosition: IntArray,
): i32 {
  const nodeCount = nodes.length;
  const scratchTop = scratch.getTop();
  const descendantsWidth = scratch.allocateZeroed(parentByNode.length);
  for (let index = nodeCount - 1; index >= 0; index--) {
    const node = nodes[index];
    const parent = parentByNode[node];
    const width = widthByNode ? widthByNode[node] : 1;
    if (parent != NONE) descendantsWidth[parent] += width + descendantsWidth[node];
  }

  // `end[node]` is the next free position in its interval until its last child has been assigned.
  let totalWidth = 0;
  for (let index = 0; index < nodeCount; index++) {
    const node = nodes[index];
    const parent = parentByNode[node];
    const width = widthByNode ? widthByNode[node] : 1;
    const position = parent == NONE ? totalWidth : end[parent];
    const subtreeEnd = position + width + descendantsWidth[node];
    if (parent == NONE) totalWidth = subtreeEnd;
    else end[parent] = subtreeEnd;
    nodeByPosition[position] = node;
    start[node] = position;
    end[node] = position + width;
  }
  scratch.release(scratchTop);
  return totalWidth;
}
