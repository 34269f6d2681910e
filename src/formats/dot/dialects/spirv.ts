// spirv-cfg writes a legend and then all the functions of a module into one graph.
import { DotGraph, NO_ATTRIBUTES } from "../graph.js";

/** The label of a function's first block. Captures the function's name. */
const ENTRY_LABEL = /\nFn (.*) entry$/;

export function isSpirvModule(graph: DotGraph): boolean {
  return graph.nodeIds[0] === "legend_merge_src";
}

/** Returns a plain graph for each function of `module`. */
export function splitSpirvModule(module: DotGraph): DotGraph[] {
  const graphs: DotGraph[] = [];
  const graphByNode = new Map<number, DotGraph>();
  const copyNode = (graph: DotGraph, node: number): number =>
    graph.registerNode(module.nodeIds[node], module.attributesByNode[node]);

  for (const node of module.declaredNodes) {
    const functionName = ENTRY_LABEL.exec(module.getLabel(node))?.[1];
    if (functionName !== undefined) graphs.push(new DotGraph(functionName, module.line, false));
    const graph = graphs.at(-1);
    // The legend's nodes precede the first function.
    if (!graph) continue;
    if (functionName !== undefined) graph.attributes = { root: module.nodeIds[node] };
    graphByNode.set(node, graph);
    copyNode(graph, node);
  }
  for (const { from, to, attributes } of module.edges) {
    const graph = graphByNode.get(from);
    // A styled edge leads to a merge block or a continue target, and is not a branch.
    if (!graph || attributes.style) continue;
    graph.registerEdge(copyNode(graph, from), copyNode(graph, to), NO_ATTRIBUTES, attributes);
  }
  return graphs;
}
