/** The parts of V8's `.heapsnapshot` JSON that are read here. Nodes and edges are flat records. */
interface Snapshot {
  snapshot: {
    meta: Record<"node_fields" | "edge_fields", string[]> &
      Record<"node_types" | "edge_types", [string[]]>;
  };
  nodes: number[];
  edges: number[];
  strings: string[];
}

/** Node 0 is the root. Node `n` references `targets[offsets[n]]` up to `targets[offsets[n + 1]]`. */
export interface Heap {
  offsets: Int32Array;
  targets: Int32Array;
  selfSizes: Float64Array;
  getType(node: number): string;
  getName(node: number): string;
}

/** Reads a snapshot as compressed sparse rows, without the weak edges, which retain nothing. */
export function readHeapSnapshot(json: string): Heap {
  const { snapshot, nodes, edges, strings }: Snapshot = JSON.parse(json);
  if (!snapshot?.meta)
    throw new TypeError("json is not a V8 heap snapshot: snapshot.meta is missing.");
  const { node_fields, node_types, edge_fields, edge_types } = snapshot.meta;
  const createFieldReader = (records: number[], fields: string[], name: string) => {
    const fieldIndex = fields.indexOf(name);
    return (record: number): number => records[record * fields.length + fieldIndex];
  };
  const [getNodeType, getNodeName, getSelfSize, getEdgeCount] = [
    "type",
    "name",
    "self_size",
    "edge_count",
  ].map((name) => createFieldReader(nodes, node_fields, name));
  const [getEdgeType, getEdgeTarget] = ["type", "to_node"].map((name) =>
    createFieldReader(edges, edge_fields, name),
  );
  const weakEdgeType = edge_types[0].indexOf("weak");

  const nodeCount = nodes.length / node_fields.length;
  const offsets = new Int32Array(nodeCount + 1);
  const targets = new Int32Array(edges.length / edge_fields.length);
  let strongEdgeCount = 0;
  for (let node = 0, edge = 0; node < nodeCount; node++) {
    for (const end = edge + getEdgeCount(node); edge < end; edge++) {
      // A target is given as the offset of its record's first field.
      if (getEdgeType(edge) !== weakEdgeType)
        targets[strongEdgeCount++] = getEdgeTarget(edge) / node_fields.length;
    }
    offsets[node + 1] = strongEdgeCount;
  }

  return {
    offsets,
    targets: targets.subarray(0, strongEdgeCount),
    selfSizes: Float64Array.from({ length: nodeCount }, (_, node) => getSelfSize(node)),
    getType: (node) => node_types[0][getNodeType(node)],
    getName: (node) => strings[getNodeName(node)],
  };
}
