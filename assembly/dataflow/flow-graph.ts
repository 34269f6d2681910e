import { CsrGraph } from "../graph/csr-graph";
import { computeEdgeSources } from "../graph/edge-list";
import { FlowField, NONE } from "../layout";
import { IntArray } from "../memory/int-array";
import { PackedRecord } from "../memory/packed-record";
import { scratch } from "../memory/scratch";
import { searchAllBlocks, searchFromEntry } from "../traversal/depth-first";
import { collectPostorder, collectReversePostorder } from "../traversal/dfs-tree";

/**
 * A control-flow graph with its edges in the direction in which facts flow.
 *
 * A *node* is a block's index in the order in which a solver visits blocks. One more node, the
 * last, stands for the boundary. A *link* is an edge's target node together with the edge's kind.
 */
@unmanaged
export class FlowGraph extends PackedRecord {
  @inline
  get blockByNode(): IntArray {
    return this.getArray(FlowField.BlockByNode);
  }

  /** `NONE` for a block that the problem does not cover. Index `blockCount` is the boundary. */
  @inline
  get nodeByBlock(): IntArray {
    return this.getArray(FlowField.NodeByBlock);
  }

  @inline
  get firstEdgeByNode(): IntArray {
    return this.getArray(FlowField.FirstEdgeByNode);
  }

  @inline
  get nextEdge(): IntArray {
    return this.getArray(FlowField.NextEdge);
  }

  @inline
  get links(): IntArray {
    return this.getArray(FlowField.Links);
  }

  @inline
  get boundaryNode(): i32 {
    return this.blockByNode.length;
  }

  @inline
  get nodeCount(): i32 {
    return this.boundaryNode + 1;
  }
}

export function encodeLink(target: i32, isHandler: bool): i32 {
  return (target << 1) | i32(isHandler);
}

export function getLinkTarget(link: i32): i32 {
  return link >> 1;
}

export function isHandlerLink(link: i32): bool {
  return (link & 1) != 0;
}

/**
 * Forward: the reachable blocks in reverse postorder, with an edge from the boundary to the entry.
 * Backward: all blocks in postorder, with an edge from the boundary to each block that has no
 * successors. O(blocks + edges).
 */
export function buildFlowGraph(graph: CsrGraph, isBackward: bool): FlowGraph {
  let tree = searchFromEntry(graph);
  if (isBackward && tree.reachedCount < graph.blockCount) tree = searchAllBlocks(graph);
  const order = isBackward ? collectPostorder(tree) : collectReversePostorder(tree);
  return buildFlowGraphInOrder(graph, order, isBackward);
}

/** The flow graph of the blocks in `order`, which must include every target of their edges. */
export function buildFlowGraphInOrder(
  graph: CsrGraph,
  order: IntArray,
  isBackward: bool,
): FlowGraph {
  const blockCount = graph.blockCount;
  const edgeCount = graph.edgeCount;
  const boundaryNode = order.length;
  const sourceByEdge = computeEdgeSources(graph);
  const flow = scratch.allocateRecord<FlowGraph>(FlowField.Count);
  flow.attach(FlowField.BlockByNode, scratch.copyArray(order));
  const nodeByBlock = scratch.allocateFilled(blockCount + 1, NONE);
  flow.attach(FlowField.NodeByBlock, nodeByBlock);
  const firstEdgeByNode = scratch.allocateFilled(boundaryNode + 1, NONE);
  flow.attach(FlowField.FirstEdgeByNode, firstEdgeByNode);
  // Edge `edgeCount + node` leads from the boundary to `node`.
  const nextEdge = flow.attach(FlowField.NextEdge, scratch.allocateArray(edgeCount + boundaryNode));
  const links = flow.attach(FlowField.Links, scratch.allocateArray(edgeCount + boundaryNode));

  let boundaryEdge = NONE;
  for (let node = 0; node < boundaryNode; node++) {
    const block = order[node];
    nodeByBlock[block] = node;
    const isAtBoundary = isBackward ? graph.getSuccessorCount(block) == 0 : node == 0;
    links[edgeCount + node] = encodeLink(node, false);
    nextEdge[edgeCount + node] = boundaryEdge;
    boundaryEdge = select(edgeCount + node, boundaryEdge, isAtBoundary);
  }
  nodeByBlock[blockCount] = boundaryNode;
  firstEdgeByNode[boundaryNode] = boundaryEdge;

  const targets = graph.targets;
  const hasHandlers = graph.hasHandlers;
  for (let edge = edgeCount - 1; edge >= 0; edge--) {
    const from = nodeByBlock[sourceByEdge[edge]];
    if (from == NONE) continue;
    const to = nodeByBlock[targets[edge]];
    const isHandler = hasHandlers && edge >= graph.firstHandlers[sourceByEdge[edge]];
    const source = select(to, from, isBackward);
    links[edge] = encodeLink(select(from, to, isBackward), isHandler);
    nextEdge[edge] = firstEdgeByNode[source];
    firstEdgeByNode[source] = edge;
  }
  return flow;
}
