import { Interner } from "../graph/interner";
import { formatValue } from "../validation/errors";
import { EdgeListGraph } from "./common/edge-list-graph";

/**
 * Replaces `@rtsao/scc` 1.1: the strongly connected components, sinks first, in the original's
 * order. O(nodes + edges).
 * @throws {TypeError} `deps is not iterable` if an edge leads to a node that is no key of `graph`.
 */
export default function tarjan<Node>(graph: Map<Node, Set<Node>>): Set<Node>[] {
  const interner = new Interner<Node>();
  for (const node of graph.keys()) interner.append(node);
  const nodes = interner.values;
  const edges = new EdgeListGraph(nodes);
  const values = graph.values();
  for (let from = 0; from < nodes.length; from++) {
    // A target that is no key has joined `nodes`, and a map with a default may have a value for it.
    const targets = values.next().value ?? graph.get(nodes[from]);
    if (typeof targets?.[Symbol.iterator] !== "function") {
      const cause = `The graph has ${formatValue(targets)} for node ${formatValue(nodes[from])}, but needs a Set.`;
      throw new TypeError("deps is not iterable", { cause });
    }
    for (const target of targets) edges.addTarget(interner.intern(target));
    edges.finishNode();
  }
  return edges.computeComponentSets();
}
