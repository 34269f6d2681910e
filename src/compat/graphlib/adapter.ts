import { IntBuffer } from "../../../bindings";
import { validateBlockCount } from "../../validation/limits";
import { EdgeListGraph } from "../common/edge-list-graph";

/** The methods that are called on a graph of `graphlib` 2 or `@dagrejs/graphlib`. */
export interface Graph {
  isDirected(): boolean;
  hasNode(node: string): boolean;
  nodeCount(): number;
  nodes(): string[];
  sinks(): string[];
  successors(node: string): string[] | void;
  predecessors(node: string): string[] | void;
  neighbors(node: string): string[] | void;
  nodeEdges(node: string): { v: string; w: string }[] | void;
}

/** Where a search may go from a node. `incidentEdges` has one item for each edge, in or out. */
type Direction = "successors" | "predecessors" | "neighbors" | "incidentEdges";

/** A graph of `graphlib` 2 counts a node of this name, but does not list it or edges to it. */
const PROTO_KEY = "__proto__";

/** Copies as much of a graph as its roots reach. @internal */
export class GraphlibAdapter {
  private readonly nodes: string[];
  /**
   * Not an `Interner`: graphlib's nodes are property keys, so `1` and `"1"` are one node, and an
   * object finds such keys about 15% faster than a `Map` does.
   */
  private readonly indexByNode: Record<string, number | undefined> = Object.create(null);
  /** The number of distinct roots that were given. They have the first indices. */
  readonly rootCount: number = 0;

  /** Without `roots`, the whole graph is read, and its nodes keep their order. */
  constructor(
    private readonly graph: Graph,
    roots?: readonly string[],
  ) {
    if (roots === undefined) {
      const nodes = (this.nodes = graph.nodes());
      if (nodes.length !== graph.nodeCount()) throw createProtoKeyError();
      for (let index = 0; index < nodes.length; index++) this.indexByNode[nodes[index]] = index;
    } else {
      // Listing the nodes would cost more than a short search does.
      if (graph.nodeEdges(PROTO_KEY)?.length && !graph.hasNode(PROTO_KEY)) {
        throw createProtoKeyError();
      }
      this.nodes = [];
      for (let index = 0; index < roots.length; index++) this.getIndex(roots[index]);
      this.rootCount = this.nodes.length;
    }
  }

  /** Throws if a root is not in the graph. */
  readEdges(direction: Direction): EdgeListGraph<string> {
    const { graph, nodes } = this;
    const edges = new EdgeListGraph(nodes, direction === "incidentEdges");
    for (let from = 0; from < nodes.length; from++) {
      validateBlockCount(nodes.length);
      const node = nodes[from];
      const targets = getAdjacentNodes(graph, direction, node) ?? [];
      // A node that has an edge exists.
      if (targets.length === 0 && from < this.rootCount && !graph.hasNode(node)) {
        throw new Error(`Graph does not have node: ${node}`);
      }
      for (let index = 0; index < targets.length; index++) {
        edges.addTarget(this.getIndex(targets[index]));
      }
      edges.finishNode();
    }
    return edges;
  }

  toIndices(nodes: readonly string[]): IntBuffer {
    const indices = IntBuffer.acquire();
    for (const node of nodes) indices.push(this.getIndex(node));
    return indices;
  }

  /** A new node gets the next index. */
  private getIndex(node: string): number {
    return (this.indexByNode[node] ??= this.nodes.push(node) - 1);
  }
}

function createProtoKeyError(): Error {
  return new Error(
    `The graph has lost a node: graphlib 2 cannot hold one named "${PROTO_KEY}". ` +
      "Rename it, or build the graph with @dagrejs/graphlib 4.",
  );
}

function getAdjacentNodes(graph: Graph, direction: Direction, node: string): string[] | void {
  if (direction === "successors") return graph.successors(node);
  if (direction === "predecessors") return graph.predecessors(node);
  if (direction === "neighbors") return graph.neighbors(node);
  return graph.nodeEdges(node)?.map(({ v, w }) => (v === node ? w : v));
}
