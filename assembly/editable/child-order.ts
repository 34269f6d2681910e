// Lists a block's children in reverse postorder, as the immutable dominator tree does. Edits do not
// maintain that order, so a query searches the part of the block's subtree that decides it. Once
// such searches since the last edit have cost as much as the graph, one search orders every list.

import { EditableField, NONE } from "../layout";
import { IntArray } from "../memory/int-array";
import { scratch } from "../memory/scratch";
import { computeReversePostorder } from "../traversal/orders";
import { climbToLevel } from "./ancestors";
import { BlockSet } from "./block-set";
import { buildSubgraph, collectAllBlocks } from "./conversion";
import { EditableGraph } from "./editable-graph";
import { ensureTree, renewBudget } from "./queries";
import { linkChild, unlinkChild } from "./tree";

export function collectOrderedChildren(graph: EditableGraph, block: i32): IntArray {
  ensureTree(graph);
  const first = graph.getFirstChild(block);
  if (first != NONE && graph.getNextSibling(first) != NONE) orderChildren(graph, block);
  const children = scratch.allocateArray(graph.indexCount);
  let count = 0;
  for (let child = graph.getFirstChild(block); child != NONE; child = graph.getNextSibling(child)) {
    children[count++] = child;
  }
  return children.truncate(count);
}

function orderChildren(graph: EditableGraph, parent: i32): void {
  const budget = graph.get(EditableField.OrderBudget);
  if (budget == NONE) return;
  const top = scratch.getTop();
  const isGlobal = budget == 0;
  const root = isGlobal ? graph.entry : parent;
  const blocks = isGlobal ? collectAllBlocks(graph) : collectDecidingBlocks(graph, parent);
  const subgraph = buildSubgraph(graph, blocks, root);
  const order = computeReversePostorder(subgraph);
  for (let index = 1; index < order.length; index++) {
    const block = blocks[order[index]];
    unlinkChild(graph, block);
    linkChild(graph, block, graph.getIdom(block));
  }
  const work = subgraph.blockCount + subgraph.edgeCount;
  graph.set(EditableField.OrderBudget, isGlobal ? NONE : max(budget - work, 0));
  // The climbs above are not updates, and must not make the tree stale.
  renewBudget(graph);
  scratch.release(top);
}

/**
 * `parent`, its children, and the subtree of each child that has an edge to a sibling. A search
 * from `parent` cannot come back to a child through any other block.
 */
function collectDecidingBlocks(graph: EditableGraph, parent: i32): BlockSet {
  const level = graph.getLevel(parent);
  const blocks = BlockSet.fromBlock(graph, parent);
  for (
    let child = graph.getFirstChild(parent);
    child != NONE;
    child = graph.getNextSibling(child)
  ) {
    for (
      let edge = graph.getFirstIncoming(child);
      graph.isLive(edge);
      edge = graph.getNextIncoming(edge)
    ) {
      const source = graph.getEdge(edge).source;
      if (source == parent) continue;
      const sibling = climbToLevel(graph, source, level);
      if (sibling != child) blocks.add(sibling);
    }
  }
  for (let index = 1; index < blocks.count; index++) blocks.addChildren(blocks[index]);
  blocks.addChildren(parent);
  return blocks;
}
