import { type Attributes, NO_ATTRIBUTES } from "./graph.js";

/** The nodes that occur between one pair of braces, and the bodies nested there, in order. */
export type SubgraphBody = (number | SubgraphBody)[];

/** The state that persists when a later statement reopens a subgraph by name. */
export class Subgraph {
  /** The defaults set in this subgraph itself. They override those of the enclosing graph. */
  nodeDefaults: Attributes = NO_ATTRIBUTES;
  edgeDefaults: Attributes = NO_ATTRIBUTES;
  isEmpty = true;
  /** Nodes are collected on demand: eager sets would cost nodes × nesting depth. */
  private uncollectedBodies: SubgraphBody[] = [];
  private nodes: Set<number> | undefined = undefined;
  private childByName: Map<string, Subgraph> | undefined = undefined;

  /** Returns the subgraph called `name` directly inside this one, creating it if necessary. */
  getChild(name: string): Subgraph {
    this.childByName ??= new Map();
    if (!this.childByName.has(name)) this.childByName.set(name, new Subgraph());
    return this.childByName.get(name)!;
  }

  addBody(body: SubgraphBody): void {
    this.uncollectedBodies.push(body);
    this.isEmpty = false;
  }

  /** Returns the distinct nodes of all bodies so far, in order of first occurrence. */
  collectNodes(): number[] {
    this.nodes ??= new Set();
    for (const body of this.uncollectedBodies) {
      for (const node of flattenBody(body)) this.nodes.add(node);
    }
    this.uncollectedBodies = [];
    return [...this.nodes];
  }
}

/** Replaces the contents of `body` by its distinct nodes, so that it is traversed only once. */
function flattenBody(body: SubgraphBody): Set<number> {
  const nodes = new Set<number>();
  const stack = body.splice(0).reverse();
  for (let item; (item = stack.pop()) !== undefined;) {
    if (typeof item === "number") nodes.add(item);
    else for (let index = item.length - 1; index >= 0; index--) stack.push(item[index]);
  }
  for (const node of nodes) body.push(node);
  return nodes;
}
