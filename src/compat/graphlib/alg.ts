// Replaces six functions of graphlib's `alg`, with the results and the order of
// `@dagrejs/graphlib` 4. Each costs O(nodes + edges).

import { GraphlibAdapter, type Graph } from "./adapter";

/** What `topsort` throws. */
export class CycleException extends Error {
  override name = "CycleException";
}

/** The strongly connected components, sinks first. */
export function tarjan(graph: Graph): string[][] {
  return new GraphlibAdapter(graph).readEdges("successors").computeComponents();
}

/** The components that have a cycle. In an undirected graph, no cycle takes an edge twice. */
export function findCycles(graph: Graph): string[][] {
  return new GraphlibAdapter(graph)
    .readEdges(graph.isDirected() ? "successors" : "incidentEdges")
    .computeCyclicComponents();
}

/** Whether `findCycles` would find none. */
export function isAcyclic(graph: Graph): boolean {
  return new GraphlibAdapter(graph)
    .readEdges(graph.isDirected() ? "successors" : "incidentEdges")
    .isAcyclic();
}

/**
 * Every node, each before all that it leads to.
 * @throws {CycleException} if there is no such order.
 */
export function topsort(graph: Graph): string[] {
  const adapter = new GraphlibAdapter(graph);
  // Calling `sinks` would read the graph again, but only it knows what they are if undirected.
  const roots = graph.isDirected() ? undefined : adapter.toIndices(graph.sinks());
  const order = adapter.readEdges("predecessors").computeAcyclicPostorder(roots);
  if (order === undefined) throw new CycleException();
  return order;
}

// Where `graphlib` 2 has it. In the bundled declarations, the inferred type would refer to itself.
topsort.CycleException = CycleException as new (message?: string) => CycleException;

/**
 * The nodes that `roots` reach, as a depth-first search finds them. No other node is read.
 * @throws {Error} if a root is not in the graph.
 */
export function preorder(graph: Graph, roots: string | readonly string[]): string[] {
  return searchFromRoots(graph, roots, "preorder");
}

/** As `preorder`, but as the search finishes them. */
export function postorder(graph: Graph, roots: string | readonly string[]): string[] {
  return searchFromRoots(graph, roots, "postorder");
}

function searchFromRoots(
  graph: Graph,
  roots: string | readonly string[],
  order: "preorder" | "postorder",
): string[] {
  const adapter = new GraphlibAdapter(graph, Array.isArray(roots) ? roots : [roots]);
  const edges = adapter.readEdges(graph.isDirected() ? "successors" : "neighbors");
  return edges.searchDepthFirst(order, adapter.rootCount);
}
