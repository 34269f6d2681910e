// A *dispatcher* is an extra node that branches on the state variable. An edge that is *routed*
// sets the variable and goes to the dispatcher of its target, which then goes to that target.

import { CsrGraph } from "../graph/csr-graph";
import { NONE } from "../layout";
import { IntArray } from "../memory/int-array";
import { scratch } from "../memory/scratch";

/** Which edges of a graph are routed, and through which dispatchers. */
@unmanaged
export class Routing {
  /** Dispatchers are numbered from 0. One that no block names is unreachable. */
  dispatcherCount: i32;
  /** `NONE` for a block to which no edge is routed. */
  dispatcherByBlock: IntArray;
  isRoutedByEdge: IntArray;

  /** A copy of `routing`, or without it, a routing of no edge. */
  static create(graph: CsrGraph, routing: Routing | null): Routing {
    const result = scratch.allocateObject<Routing>();
    if (routing) {
      result.dispatcherCount = routing.dispatcherCount;
      result.dispatcherByBlock = scratch.copyArray(routing.dispatcherByBlock);
      result.isRoutedByEdge = scratch.copyArray(routing.isRoutedByEdge);
    } else {
      result.dispatcherCount = 0;
      result.dispatcherByBlock = scratch.allocateFilled(graph.blockCount, NONE);
      result.isRoutedByEdge = scratch.allocateZeroed(graph.edgeCount);
    }
    return result;
  }
}

/** A graph whose nodes are the original blocks, with the same edge numbers, and then dispatchers. */
@unmanaged
export class DispatchGraph {
  graph: CsrGraph;
  /** The number of original blocks. */
  blockCount: i32;
  /** The block at which each edge arrives in the end, after any dispatcher. */
  destinationByEdge: IntArray;
  /** The value that makes a block's dispatcher go to it. Null if there are no dispatchers. */
  stateByBlock: IntArray | null;
  /** The original entry. The entry of `graph` is this block or its dispatcher. */
  entryBlock: i32;

  /** `graph` itself, with no dispatcher. */
  static fromGraph(graph: CsrGraph): DispatchGraph {
    const result = scratch.allocateObject<DispatchGraph>();
    result.graph = graph;
    result.blockCount = graph.blockCount;
    result.destinationByEdge = graph.targets;
    result.stateByBlock = null;
    result.entryBlock = graph.entry;
    return result;
  }
}

/** Applies `routing` to `graph`. Each dispatcher's states count from 0. O(blocks + edges). */
export function insertDispatchers(graph: CsrGraph, routing: Routing): DispatchGraph {
  const blockCount = graph.blockCount;
  const edgeCount = graph.edgeCount;
  const dispatcherByBlock = routing.dispatcherByBlock;
  const stateByBlock = scratch.allocateArray(blockCount);
  const stateCounts = scratch.allocateZeroed(routing.dispatcherCount);
  for (let block = 0; block < blockCount; block++) {
    const dispatcher = dispatcherByBlock[block];
    if (dispatcher == NONE) continue;
    stateByBlock[block] = stateCounts[dispatcher];
    stateCounts[dispatcher] += 1;
  }

  const nodeCount = blockCount + routing.dispatcherCount;
  const entryDispatcher = dispatcherByBlock[graph.entry];
  const entry = entryDispatcher == NONE ? graph.entry : blockCount + entryDispatcher;
  const destinationByEdge = scratch.allocateArray(edgeCount + blockCount);
  const routedGraph = CsrGraph.allocate(nodeCount, edgeCount + blockCount, entry, true);
  const offsets = routedGraph.offsets;
  const targets = routedGraph.targets;
  for (let node = 0; node < nodeCount; node++) {
    const isBlock = node < blockCount;
    const endEdge = isBlock
      ? graph.getEndEdge(node)
      : offsets[node] + stateCounts[node - blockCount];
    offsets[node + 1] = endEdge;
    routedGraph.firstHandlers[node] = isBlock ? graph.getFirstHandler(node) : endEdge;
  }
  for (let edge = 0; edge < edgeCount; edge++) {
    const block = graph.targets[edge];
    destinationByEdge[edge] = block;
    targets[edge] = routing.isRoutedByEdge[edge] ? blockCount + dispatcherByBlock[block] : block;
  }
  for (let block = 0; block < blockCount; block++) {
    if (dispatcherByBlock[block] == NONE) continue;
    const edge = offsets[blockCount + dispatcherByBlock[block]] + stateByBlock[block];
    destinationByEdge[edge] = block;
    targets[edge] = block;
  }

  routedGraph.trim();
  const result = DispatchGraph.fromGraph(graph);
  result.graph = routedGraph;
  result.destinationByEdge = destinationByEdge;
  result.stateByBlock = stateByBlock;
  return result;
}
