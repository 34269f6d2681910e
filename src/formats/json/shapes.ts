export type JsonObject = Record<string, unknown>;

/** `{ nodes, edges }` or `{ nodes, links }`, as networkx, d3 and graphlib write it. */
export interface NodeLinkData extends JsonObject {
  nodes: unknown[];
}

/** `{ "a": ["b"], "b": [] }`, as madge writes it. */
export type AdjacencyObject = Record<string, (string | number)[]>;

export function isJsonObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** An object with the key `successors` is always blockflow's own JSON graph. */
function isForeignObject(value: unknown): value is JsonObject {
  return isJsonObject(value) && !("successors" in value);
}

export function isNodeLinkData(value: unknown): value is NodeLinkData {
  if (!isForeignObject(value) || !Array.isArray(value.nodes)) return false;
  return Array.isArray(value.edges ?? value.links) && !isAdjacencyObject(value);
}

export function isAdjacencyObject(value: unknown): value is AdjacencyObject {
  if (!isForeignObject(value)) return false;
  const isId = (target: unknown): boolean =>
    typeof target === "string" || typeof target === "number";
  const lists = Object.values(value);
  if (lists.length === 0 || !lists.every((list) => Array.isArray(list) && list.every(isId)))
    return false;
  // These keys indicate node-link data, valid or not, unless the edges show that they are nodes.
  const hasNodeLinkKey = "nodes" in value || "edges" in value || "links" in value;
  return !hasNodeLinkKey || isClosed(value as AdjacencyObject);
}

/** Whether `adjacency` has an edge, and a key for the target of every edge. */
export function isClosed(adjacency: AdjacencyObject): boolean {
  const targets = Object.values(adjacency).flat();
  return targets.length > 0 && targets.every((target) => Object.hasOwn(adjacency, target));
}
