import * as bindings from "../../../bindings";
import { IntBuffer, type EdgeList, type JaggedLists } from "../../../bindings";
import { selectBlocks } from "../../graph/block-index-map";
import { validateEdgeCount } from "../../validation/limits";

/**
 * A graph for one query, after which it must not be used. Edges connect indices in `nodes`, which
 * may grow until then. Components come as Tarjan's algorithm pops them: sinks first, and each from
 * its last member found to its first.
 * @internal
 */
export class EdgeListGraph<Node> implements EdgeList {
  isGrouped = false;
  readonly sources = IntBuffer.acquire();
  readonly targets = IntBuffer.acquire();

  /** If `isUndirected`, each edge must be added in both directions, and no cycle takes one twice. */
  constructor(
    readonly nodes: readonly Node[],
    readonly isUndirected = false,
  ) {}

  get nodeCount(): number {
    return this.nodes.length;
  }

  /** Adds edges in any order. It cannot be mixed with `addTarget`. */
  addEdge(from: number, to: number): void {
    this.sources.push(from);
    this.addTarget(to);
  }

  /** Adds an edge from the first node for which `finishNode` has not been called yet. */
  addTarget(to: number): void {
    validateEdgeCount(this.targets.length + 1);
    this.targets.push(to);
  }

  finishNode(): void {
    this.isGrouped = true;
    this.sources.push(this.targets.length);
  }

  /** A depth-first order from the first `rootCount` nodes. */
  searchDepthFirst(order: "preorder" | "postorder", rootCount: number): Node[] {
    if (this.nodeCount === 0) return [];
    return selectBlocks(this.nodes, bindings.searchEdgeList(this, order, rootCount));
  }

  /**
   * The postorder from `roots`, or else from the nodes without predecessors; `undefined` if the
   * search finds a cycle or misses a node.
   */
  computeAcyclicPostorder(roots?: IntBuffer): Node[] | undefined {
    if (this.nodeCount === 0) return [];
    const order = bindings.computeAcyclicPostorder(this, roots);
    return order && selectBlocks(this.nodes, order);
  }

  isAcyclic(): boolean {
    return this.nodeCount === 0 || bindings.isEdgeListAcyclic(this);
  }

  /**
   * The reverse postorder of a search that takes nodes and distinct edges last to first. If there
   * is a cycle, the index of the node at which the search first closes one.
   */
  sortTopologically(): Node[] | number {
    if (this.nodeCount === 0) return [];
    const order = bindings.computePostorderLastToFirst(this);
    return typeof order === "number" ? order : this.mapToNodesReversed(order, 0, order.length);
  }

  computeComponents(): Node[][] {
    return this.nodeCount === 0 ? [] : this.mapComponents(bindings.computeEdgeListSccs(this));
  }

  computeComponentSets(): Set<Node>[] {
    if (this.nodeCount === 0) return [];
    const { starts, items } = bindings.computeEdgeListSccs(this);
    const sets = new Array<Set<Node>>(starts.length - 1);
    for (let component = 0; component < sets.length; component++) {
      const set = (sets[component] = new Set());
      for (let index = starts[component + 1] - 1; index >= starts[component]; index--) {
        set.add(this.nodes[items[index]]);
      }
    }
    return sets;
  }

  computeCyclicComponents(): Node[][] {
    if (this.nodeCount === 0) return [];
    const { members, isCyclic } = bindings.computeCyclicSccs(this);
    return this.mapComponents(members).filter((_, component) => isCyclic[component]);
  }

  /** The components as indices and, for each, the others that it has an edge to, lowest first. */
  computeCondensation(): { components: number[][]; adjacencyList: number[][] } {
    if (this.nodeCount === 0) return { components: [], adjacencyList: [] };
    const { members, successors } = bindings.computeEdgeListCondensation(this);
    return { components: splitReversed(members), adjacencyList: splitReversed(successors) };
  }

  private mapComponents({ starts, items }: JaggedLists): Node[][] {
    const components = new Array<Node[]>(starts.length - 1);
    for (let index = 0; index < components.length; index++) {
      components[index] = this.mapToNodesReversed(items, starts[index], starts[index + 1]);
    }
    return components;
  }

  private mapToNodesReversed(indices: number[], start: number, end: number): Node[] {
    const nodes = new Array<Node>(end - start);
    for (let index = 0; index < nodes.length; index++) {
      nodes[index] = this.nodes[indices[end - 1 - index]];
    }
    return nodes;
  }
}

/** One array for each list, reversed. Most are short, and a literal is allocated fastest. */
function splitReversed({ starts, items }: JaggedLists): number[][] {
  const lists = new Array<number[]>(starts.length - 1);
  for (let listIndex = 0; listIndex < lists.length; listIndex++) {
    const start = starts[listIndex];
    const length = starts[listIndex + 1] - start;
    if (length === 1) lists[listIndex] = [items[start]];
    else if (length === 2) lists[listIndex] = [items[start + 1], items[start]];
    else if (length === 3) lists[listIndex] = [items[start + 2], items[start + 1], items[start]];
    else {
      const list = (lists[listIndex] = new Array<number>(length));
      for (let index = 0; index < length; index++) list[index] = items[start + length - 1 - index];
    }
  }
  return lists;
}
