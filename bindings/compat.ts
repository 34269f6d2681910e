// The drop-ins' kernels. Each function builds a graph, runs one query and persists nothing.

import { GraphField, JaggedField } from "../assembly/layout";
import { moveGraphToScratch } from "./graph-writer";
import { readJaggedLists, type JaggedLists } from "./jagged-array";
import { beginOperation, IntBuffer, moveToScratch, NULL_ADDRESS } from "./runtime";
import { readArray, readArrayField, type Address, type Kernels } from "./runtime";

/** Enough scratch memory for any query here, for each node and each edge. */
const SCRATCH_WORDS_PER_ELEMENT = 16;

/** A graph of at least one node, whose edge `i` leads to `targets[i]`. */
export interface EdgeList {
  readonly nodeCount: number;
  /** If so, the edges are in the order of their sources, and `sources` has where each node's end. */
  readonly isGrouped: boolean;
  readonly sources: IntBuffer;
  readonly targets: IntBuffer;
  /** If so, each edge is listed in both directions, and no cycle takes one twice. */
  readonly isUndirected: boolean;
}

/** A depth-first order from the first `rootCount` nodes. */
export function searchEdgeList(
  edges: EdgeList,
  order: "preorder" | "postorder",
  rootCount: number,
): number[] {
  const kernels = beginEdgeListQuery(edges);
  const graph = buildGraph(kernels, edges);
  const roots = createRange(0, 1, rootCount);
  return readArray(
    order === "preorder"
      ? kernels.computePreorderFrom(graph, roots)
      : kernels.computePostorderFrom(graph, roots),
  );
}

/**
 * The postorder from `roots`, or else from the nodes without predecessors; `undefined` if the
 * search finds a cycle or misses a node.
 */
export function computeAcyclicPostorder(
  edges: EdgeList,
  roots: IntBuffer | undefined,
): number[] | undefined {
  const kernels = beginEdgeListQuery(edges);
  const graph = buildGraph(kernels, edges);
  const rootsAddress = roots ? moveToScratch(roots) : kernels.collectSourceBlocks(graph);
  const order = kernels.computeAcyclicPostorder(graph, rootsAddress);
  return order === NULL_ADDRESS ? undefined : readArray(order);
}

/**
 * The postorder of a search that takes nodes and distinct edges last to first. If there is a cycle,
 * the target of the first back edge instead.
 */
export function computePostorderLastToFirst(edges: EdgeList): number[] | number {
  const kernels = beginEdgeListQuery(edges);
  const graph = kernels.deduplicateAndReverseEdges(buildGraph(kernels, edges));
  const roots = createRange(edges.nodeCount - 1, -1, edges.nodeCount);
  const order = kernels.computeAcyclicPostorder(graph, roots);
  return order === NULL_ADDRESS ? kernels.findBackEdgeTargetFrom(graph, roots) : readArray(order);
}

export function isEdgeListAcyclic(edges: EdgeList): boolean {
  const kernels = beginEdgeListQuery(edges);
  return kernels.computeTopologicalOrder(buildGraph(kernels, edges)) !== NULL_ADDRESS;
}

/** The strongly connected components, sinks first. */
export function computeEdgeListSccs(edges: EdgeList): JaggedLists {
  const kernels = beginEdgeListQuery(edges);
  return readJaggedLists(kernels.computeSccs(buildGraph(kernels, edges)));
}

/** The components, and whether each has a cycle. */
export function computeCyclicSccs(edges: EdgeList): { members: JaggedLists; isCyclic: boolean[] } {
  const kernels = beginEdgeListQuery(edges);
  const graph = buildGraph(kernels, edges);
  const components = kernels.computeSccs(graph);
  const cycles = kernels.computeComponentCycles(graph, components);
  const cycleStarts = readArrayField(cycles, JaggedField.Starts);
  const isCyclic = cycleStarts.slice(1).map((end, component) => cycleStarts[component] < end);
  return { members: readJaggedLists(components), isCyclic };
}

/** The components and, for each, the others that it has an edge to, in descending order. */
export function computeEdgeListCondensation(edges: EdgeList): {
  members: JaggedLists;
  successors: JaggedLists;
} {
  const kernels = beginEdgeListQuery(edges);
  const graph = buildGraph(kernels, edges);
  const components = kernels.computeSccs(graph);
  const condensation = kernels.buildCondensation(graph, components);
  return {
    members: readJaggedLists(components),
    successors: {
      starts: readArrayField(condensation, GraphField.Offsets),
      items: readArrayField(condensation, GraphField.Targets),
    },
  };
}

function beginEdgeListQuery({ nodeCount, targets }: EdgeList): Kernels {
  return beginOperation(SCRATCH_WORDS_PER_ELEMENT * (nodeCount + targets.length));
}

function buildGraph(kernels: Kernels, edges: EdgeList): Address<"CsrGraph"> {
  const { nodeCount, sources, targets } = edges;
  const graph = edges.isGrouped
    ? moveGraphToScratch(0, sources, undefined, targets)
    : kernels.buildGraphFromEdges(nodeCount, 0, moveToScratch(sources), moveToScratch(targets));
  return edges.isUndirected ? kernels.orientUndirectedGraph(graph) : graph;
}

function createRange(first: number, step: number, count: number): Address<"IntArray"> {
  const range = IntBuffer.acquire();
  for (let index = 0; index < count; index++) range.push(first + step * index);
  return moveToScratch(range);
}
