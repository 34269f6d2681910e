import { Interner } from "../../graph/interner.js";
import { MAX_BLOCK_COUNT } from "../../validation/limits.js";
import { createBlockLimitError } from "../format-error.js";

/** The attributes that the dialects read. The parser discards all others. */
export const ATTRIBUTE_NAMES = [
  "label",
  "class",
  "style",
  "key",
  "root",
  "function",
  "overlap",
  "shape",
  "block",
  "continues",
] as const;

/** Not modified after its statement is parsed, so nodes and edges can share one object. */
export type Attributes = Partial<Record<(typeof ATTRIBUTE_NAMES)[number], string>> & {
  isHtmlLabel?: boolean;
};

export const NO_ATTRIBUTES: Attributes = {};

export function mergeAttributes(defaults: Attributes, overrides: Attributes): Attributes {
  if (overrides === NO_ATTRIBUTES) return defaults;
  return defaults === NO_ATTRIBUTES ? overrides : { ...defaults, ...overrides };
}

/** `from` and `to` are node indices. */
export interface DotEdge {
  from: number;
  to: number;
  attributes: Attributes;
}

/** A graph with its subgraphs flattened. Nodes are indexed in order of first occurrence. */
export class DotGraph {
  readonly id: string | undefined;
  /** The line of the `digraph` keyword. */
  readonly line: number;
  attributes = NO_ATTRIBUTES;
  /** The label of the graph, or else that of its first labelled subgraph. */
  title: string | undefined = undefined;
  readonly nodeIds: string[] = [];
  readonly attributesByNode: Attributes[] = [];
  /** The subjects of the node statements, in order, with duplicates. */
  readonly declaredNodes: number[] = [];
  /** In order of creation, including invisible edges. */
  readonly edges: DotEdge[] = [];
  private readonly nodeInterner = new Interner(this.nodeIds);
  private readonly isStrict: boolean;
  /** The edges that a later statement can refer to: keyed edges, or all those of a strict graph. */
  private readonly edgeByIdentity = new Map<string, DotEdge>();

  constructor(id: string | undefined, line: number, isStrict: boolean) {
    this.id = id;
    this.line = line;
    this.isStrict = isStrict;
  }

  /** Returns the index of the node `id`. `defaults` apply only if the node is new. */
  registerNode(id: string, defaults: Attributes): number {
    const { nodeIds, nodeInterner } = this;
    if (nodeIds.length === MAX_BLOCK_COUNT && nodeInterner.findIndex(id) < 0)
      throw createBlockLimitError(this.line);
    const node = nodeInterner.intern(id);
    if (node === this.attributesByNode.length) this.attributesByNode.push(defaults);
    return node;
  }

  declareNode(node: number, attributes: Attributes): void {
    this.declaredNodes.push(node);
    this.attributesByNode[node] = mergeAttributes(this.attributesByNode[node], attributes);
  }

  /** Creates an edge, or updates the attributes of the existing edge with the same identity. */
  registerEdge(from: number, to: number, defaults: Attributes, attributes: Attributes): void {
    const { key } = attributes;
    const edge = { from, to, attributes: mergeAttributes(defaults, attributes) };
    if (this.isStrict || key !== undefined) {
      const identity = this.isStrict ? `${from} ${to}` : `${from} ${to} ${key}`;
      const existing = this.edgeByIdentity.get(identity);
      if (existing) {
        // In a strict graph, Graphviz ignores a statement whose key differs from the edge's.
        if (key !== undefined && key !== existing.attributes.key) return;
        existing.attributes = mergeAttributes(existing.attributes, attributes);
        return;
      }
      this.edgeByIdentity.set(identity, edge);
    }
    this.edges.push(edge);
  }

  /** Returns the label of `node`, which defaults to its id. */
  getLabel(node: number): string {
    return this.attributesByNode[node].label ?? this.nodeIds[node];
  }
}
