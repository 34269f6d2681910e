// Decides where each node of a reducible graph goes, after Ramsey, "Beyond Relooper" (2022): a node
// with one incoming arm goes in that arm, and any other follows its immediate dominator's branch, in
// reverse postorder. In addition, a loop exit can follow the loop, so that `break` reaches it.

import { DominatorTree } from "../dominators/tree";
import { NONE } from "../layout";
import { LoopForest } from "../loops/forest";
import { IntArray } from "../memory/int-array";
import { ObjectArray } from "../memory/object-array";
import { scratch } from "../memory/scratch";
import { DispatchGraph } from "./dispatch-graph";
import { Node } from "./node";

/** From this many nodes, a subtree is better after a loop or a switch than inside it. */
const MIN_LARGE_SIZE = 8;
/** A smaller handler stays in its arm, so that it is the body of a `catch`. */
const MIN_LARGE_HANDLER_SIZE = 32;

@unmanaged
export class Placement {
  /** By node, and then one more, which stands for the end of the function. */
  nodes: ObjectArray<Node>;
  /** The next edge of the same arm, or 0 for its last. */
  nextParallelEdge: IntArray;
  /** Whether an earlier edge is in the same arm. */
  isRepeatedEdge: IntArray;
  lastEdgeByDestination: IntArray;
}

/** O(nodes × log loops + edges). */
export function placeNodes(
  flow: DispatchGraph,
  tree: DominatorTree,
  forest: LoopForest,
): Placement {
  const graph = flow.graph;
  const targets = graph.targets;
  const order = tree.reversePostorder;
  const idom = tree.idom;
  const loopByNode = forest.loopByBlock;
  const jumpByLoop = computeJumpPointers(forest);
  const placement = scratch.allocateObject<Placement>();
  const nodes = (placement.nodes = ObjectArray.allocateZeroed<Node>(graph.blockCount + 1));
  placement.nextParallelEdge = scratch.allocateZeroed(graph.edgeCount);
  placement.isRepeatedEdge = scratch.allocateZeroed(graph.edgeCount);
  placement.lastEdgeByDestination = scratch.allocateFilled(flow.blockCount, NONE);

  for (let index = 0, count = order.length; index < count; index++) {
    const id = order[index];
    const node = nodes[id];
    node.id = id;
    node.size = 1;
    node.isDispatcher = id >= flow.blockCount;
    // In reverse postorder, exactly the forward arms to this node have been counted.
    node.forwardArmCount = -node.armBalance;
    node.inlineEdge = select(node.lastIncomingEdge, NONE, node.forwardArmCount == 1);
    const dominator = select(idom[id], graph.blockCount, index > 0);
    node.parent = node.dominator = nodes[dominator];
    const dominatorLoop = index > 0 ? loopByNode[dominator] : NONE;
    if (loopByNode[id] != dominatorLoop)
      placeAtLoopBoundary(nodes, node, dominatorLoop, forest, jumpByLoop);

    const firstEdge = (node.firstEdge = graph.getFirstEdge(id));
    const lastEdge = (node.endEdge = graph.getEndEdge(id)) - 1;
    node.firstHandler = graph.getFirstHandler(id);
    const isSimple =
      <u32>(lastEdge - firstEdge) <= 1 &&
      i32(targets[firstEdge] != targets[lastEdge]) == lastEdge - firstEdge;
    if (!isSimple) {
      collectArms(flow, placement, node);
    } else {
      // Branchless, because whether there is one edge or two is unpredictable.
      node.isBinary = <bool>(i32(lastEdge > firstEdge) & i32(!node.isDispatcher));
      countArms(node, nodes[targets[firstEdge]], firstEdge, 1);
      countArms(node, nodes[targets[lastEdge]], lastEdge, lastEdge - firstEdge);
    }
  }

  for (let index = order.length - 1; index >= 0; index--) {
    const node = nodes[order[index]];
    placeMainExit(node);
    revokeMainChild(node);
    addToParent(node);
  }
  return placement;
}

/** Skew-binary jump pointers, with which finding the ancestor at a given depth is logarithmic. */
function computeJumpPointers(forest: LoopForest): IntArray {
  const depth = forest.depth;
  const jump = scratch.allocateArray(depth.length);
  for (let loop = 0; loop < depth.length; loop++) {
    const parent = forest.parent[loop];
    if (parent == NONE) {
      jump[loop] = loop;
      continue;
    }
    const target = jump[parent];
    const hasEqualSpans = depth[parent] - depth[target] == depth[target] - depth[jump[target]];
    jump[loop] = hasEqualSpans ? jump[target] : parent;
  }
  return jump;
}

/** For a node whose innermost loop is not its dominator's: it is a header, a loop exit, or both. */
function placeAtLoopBoundary(
  nodes: ObjectArray<Node>,
  node: Node,
  dominatorLoop: i32,
  forest: LoopForest,
  jumpByLoop: IntArray,
): void {
  const depth = forest.depth;
  const loop = forest.loopByBlock[node.id];
  node.isHeader = loop != NONE && forest.header[loop] == node.id;
  // The loops that contain the node, apart from its own, contain its dominator too.
  const sharedDepth = loop == NONE ? 0 : depth[loop] - i32(node.isHeader);
  if (dominatorLoop == NONE || depth[dominatorLoop] == sharedDepth) return;

  let exitedLoop = dominatorLoop;
  while (depth[exitedLoop] > sharedDepth + 1) {
    const jump = jumpByLoop[exitedLoop];
    exitedLoop = depth[jump] > sharedDepth ? jump : forest.parent[exitedLoop];
  }
  node.parent = nodes[forest.header[exitedLoop]];
  node.isLoopExit = true;
}

/** Groups the edges of `node` into arms, and counts each arm. */
function collectArms(flow: DispatchGraph, placement: Placement, node: Node): void {
  const lastEdgeByDestination = placement.lastEdgeByDestination;
  let armCount = 0;
  for (let edge = node.firstEdge; edge < node.endEdge; edge++) {
    const destination = flow.destinationByEdge[edge];
    const lastEdge = lastEdgeByDestination[destination];
    lastEdgeByDestination[destination] = edge;
    const firstOfKind = select(node.firstEdge, node.firstHandler, edge < node.firstHandler);
    if (<u32>(lastEdge - firstOfKind) < <u32>(edge - firstOfKind)) {
      placement.nextParallelEdge[lastEdge] = edge;
      placement.isRepeatedEdge[edge] = 1;
    } else {
      countArms(node, placement.nodes[flow.graph.targets[edge]], edge, 1);
      armCount++;
    }
  }
  node.lastArmIndex = armCount - 1;
}

function countArms(source: Node, target: Node, edge: i32, armCount: i32): void {
  source.armBalance += armCount;
  target.armBalance -= armCount;
  target.lastIncomingEdge = edge;
}

/** Moves the main exit after the loop if it is large, or if no other exit then needs a label. */
function placeMainExit(header: Node): void {
  const exit = header.mainExit;
  if (!exit) return;
  const isOnlyExit =
    !header.loopFollower && getOutgoingArmCount(header) == getOutgoingArmCount(exit);
  if (!isOnlyExit && exit.size < MIN_LARGE_SIZE) return;
  exit.inlineEdge = NONE;
  exit.nextFollower = header.loopFollower;
  header.loopFollower = exit;
}

/** A dispatcher's cases stay in their arms. So do a switch's, unless one is most of its size. */
function revokeMainChild(node: Node): void {
  if (node.firstHandler - node.firstEdge <= 2 && !node.isDispatcher) return;
  const child = node.mainChild;
  if (!child) return;
  const isLarge = child.size >= MIN_LARGE_SIZE && 2 * child.size > node.inlineSize;
  if (node.isDispatcher || !isLarge) node.mainChild = null;
}

/** Children must be added in postorder, each with its subtree complete. */
function addToParent(node: Node): void {
  const parent = node.parent;
  parent.size += node.size;
  parent.armBalance += node.armBalance;
  const isInline = node.inlineEdge != NONE;
  const isSmallHandler =
    node.inlineEdge >= node.dominator.firstHandler && node.size < MIN_LARGE_HANDLER_SIZE;
  if (node.isLoopExit) {
    if (isInline) {
      if (!isSmallHandler) parent.mainExit = selectLarger(node, parent.mainExit);
    } else {
      node.nextFollower = parent.loopFollower;
      parent.loopFollower = node;
    }
  } else if (isInline) {
    parent.inlineSize += node.size;
    if (!isSmallHandler) parent.mainChild = selectLarger(node, parent.mainChild);
  } else {
    node.nextFollower = parent.branchFollower;
    parent.branchFollower = node;
  }
}

/** Of two subtrees with equal sizes, one that only ends the function is the smaller. */
function selectLarger(node: Node, current: Node | null): Node {
  const other = select(changetype<Node>(current), node, current != null);
  return select(node, other, getWeight(node) >= getWeight(other));
}

function getWeight(node: Node): i32 {
  return 2 * node.size + i32(getOutgoingArmCount(node) > 0);
}

/** The number of arms that leave the node's subtree. */
function getOutgoingArmCount(node: Node): i32 {
  return node.armBalance + node.forwardArmCount;
}
