import { Interner } from "../../graph/interner.js";
import { isIndex } from "../../validation/arguments.js";
import { createTypeError } from "../../validation/errors.js";
import { deduplicateNames, type FunctionGraph } from "../function-graph.js";
import { formatNodeId } from "./node-id.js";
import { isJsonObject, type JsonObject, type NodeLinkData } from "./shapes.js";

/** Converts the node-link data of networkx or d3, or the output of graphlib's `json.write`. */
export function convertNodeLinkData(data: NodeLinkData): FunctionGraph {
  if (data.directed === false || getField(data.options, "directed") === false) {
    throw createTypeError("directed", "true for a control-flow graph", false);
  }
  const hasLinks = Array.isArray(data.links) && !(data.edges as unknown[] | undefined)?.length;
  const edgesKey = hasLinks ? "links" : "edges";
  const edges = data[edgesKey] as unknown[];
  const nodes = removeClusterNodes(data.nodes, edges);
  const ids = nodes.map((node, index) => formatNodeId(getNodeId(node) ?? index));
  const interner = new Interner(ids);
  const ambiguousIds = new Set(ids.filter((id, block) => interner.findIndex(id) !== block));
  // d3 refers to nodes by index, unless they have numeric ids.
  const allowsIndices = !nodes.some(hasNumericId);

  const findBlock = (index: number, key: string): number => {
    const endpoint = getField(edges[index], key);
    if (allowsIndices && isIndex(endpoint, nodes.length)) return endpoint;
    // A d3 simulation replaces each endpoint by its node.
    const id = getNodeId(endpoint) ?? getField(endpoint, "index");
    const block = id === undefined ? -1 : interner.findIndex(formatNodeId(id));
    if (block < 0 || ambiguousIds.has(ids[block])) {
      throw createTypeError(`${edgesKey}[${index}].${key}`, "the id of exactly one node", endpoint);
    }
    return block;
  };

  const successors = nodes.map((): number[] => []);
  const [sourceKey, targetKey] = isGraphlibEdge(edges[0]) ? ["v", "w"] : ["source", "target"];
  for (let index = 0; index < edges.length; index++) {
    successors[findBlock(index, sourceKey)].push(findBlock(index, targetKey));
  }
  const name = typeof data.value === "string" ? data.value : getGraphAttribute(data, "name");
  const blockNames = deduplicateNames(ids);
  return typeof name === "string" && name !== ""
    ? { name, successors, blockNames }
    : { successors, blockNames };
}

/** Returns the id in the graph's `root` attribute, if it has one. */
export function findRootId(data: NodeLinkData): string | undefined {
  const root = getGraphAttribute(data, "root");
  return root == null || root === "" ? undefined : formatNodeId(root);
}

/** networkx has the graph's attributes in `graph`, and graphlib in `value`. */
function getGraphAttribute(data: JsonObject, key: string): unknown {
  return getField(data.graph, key) ?? getField(data.value, key) ?? data[key];
}

function getField(value: unknown, key: string): unknown {
  return isJsonObject(value) ? value[key] : undefined;
}

function getNodeId(node: unknown): unknown {
  return isJsonObject(node) ? (node.id ?? node.v ?? node.name) : node;
}

function hasNumericId(node: unknown): boolean {
  const explicitId = getField(node, "id") ?? getField(node, "v");
  return (
    typeof getNodeId(node) === "number" ||
    (typeof explicitId === "string" && /^\d+$/.test(explicitId))
  );
}

function isGraphlibEdge(edge: unknown): edge is JsonObject {
  return isJsonObject(edge) && !("source" in edge) && "v" in edge;
}

/** In graphlib's compound graphs a cluster is a node. It is no block unless it has an edge. */
function removeClusterNodes(nodes: unknown[], edges: unknown[]): unknown[] {
  const clusterIds = new Set(nodes.map((node) => getField(node, "parent")));
  clusterIds.delete(undefined);
  if (clusterIds.size === 0) return nodes;
  for (const { v, w } of edges.filter(isGraphlibEdge)) {
    clusterIds.delete(v);
    clusterIds.delete(w);
  }
  return nodes.filter((node) => !clusterIds.has(getField(node, "v")));
}
