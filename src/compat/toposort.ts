import { NONE } from "../../bindings";
import { Interner } from "../graph/interner";
import { EdgeListGraph } from "./common/edge-list-graph";
import { getArrayLength } from "./common/array-length";

type Edges<Node> = ReadonlyArray<readonly [from: Node, to: Node | undefined]>;

/**
 * Replaces `toposort` 2: the nodes of `edges`, each before all that it leads to, in the
 * original's order. O(nodes + edges).
 * @throws {Error} `Cyclic dependency, node was:…` if there is a cycle.
 */
function toposort<Node = string>(edges: Edges<Node>): Node[] {
  const count = getArrayLength("edges", edges);
  const interner = new Interner<Node>();
  const graph = new EdgeListGraph(interner.values);
  for (let index = 0; index < count; index++) {
    const edge = edges[index];
    graph.addEdge(interner.intern(edge[0]), interner.intern(edge[1] as Node));
  }
  return sortNodes(graph);
}

/**
 * The same for all of `nodes`, with or without edges.
 * @throws {Error} `Unknown node. …` if an edge has an end that is not in `nodes`.
 */
toposort.array = function <Node = string>(nodes: readonly Node[], edges: Edges<Node>): Node[] {
  const interner = new Interner<Node>();
  const graph = new EdgeListGraph(interner.values);
  // A node given twice is sorted twice, and the later one has the edges.
  for (let index = 0, count = getArrayLength("nodes", nodes); index < count; index++) {
    interner.append(nodes[index]);
  }
  for (let index = 0, count = getArrayLength("edges", edges); index < count; index++) {
    const edge = edges[index];
    const from = interner.findIndex(edge[0]);
    const to = interner.findIndex(edge[1] as Node);
    if (from === NONE || to === NONE) {
      throw new Error("Unknown node. There is an unknown node in the supplied edges.");
    }
    graph.addEdge(from, to);
  }
  return sortNodes(graph);
};

export default toposort;

function sortNodes<Node>(graph: EdgeListGraph<Node>): Node[] {
  const sorted = graph.sortTopologically();
  if (typeof sorted === "number") throw new Error(formatCycleMessage(graph.nodes[sorted]));
  return sorted;
}

function formatCycleMessage(node: unknown): string {
  try {
    return `Cyclic dependency, node was:${JSON.stringify(node)}`;
  } catch {
    // A bigint, or an object that refers to itself.
    return "Cyclic dependency";
  }
}
