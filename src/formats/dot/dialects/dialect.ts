import type { DotEdge } from "../graph.js";

/** What a picture shows of one block. */
export interface BlockText {
  text: string;
  edgeLabels: string[];
}

/** What the nodes and edges of a DOT graph mean to the program that wrote it. */
export interface Dialect {
  functionName: string | undefined;
  /** The index of each block's node. */
  nodeByBlock: number[];
  /** The id of the entry node, or `undefined` if it must be inferred from the edges. */
  entryId: string | undefined;
  getBlockName(node: number): string;
  /** `siblings` are all the visible edges that leave the same node, in order. */
  isHandler(edge: DotEdge, siblings: DotEdge[]): boolean;
  /** `edges` are those of `node`: its successors, then its handlers. */
  readText(node: number, edges: DotEdge[]): BlockText;
  /** Returns the node of the block that an edge to `node` leads to. Defaults to `node`. */
  resolveTarget?(node: number): number;
}
