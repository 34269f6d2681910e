import { Interner } from "../graph/interner.js";
import { Cfg, type EdgeKind } from "../index.js";
import {
  createFunctionGraph,
  getBlockName,
  deduplicateNames,
  type FunctionGraph,
} from "./function-graph.js";
import { validateGraph } from "./validate-graph.js";

/**
 * Builds a `Cfg` whose blocks are the names of `graph`'s blocks, in the same order.
 * O(blocks + edges). For indices as blocks, use `Cfg.fromSuccessors(graph.successors, graph)`.
 *
 * @throws TypeError or RangeError if `graph` is not a valid graph.
 */
export function toCfg(graph: FunctionGraph): Cfg<string> {
  const { successors, handlers, entry = 0 } = validateGraph(graph);
  const blocks = successors.map((_, block) => getBlockName(graph, block));
  const interner = new Interner(blocks);
  const createTargetGetter = (lists: number[][]) => (name: string) =>
    lists[interner.findIndex(name)].map((target) => blocks[target]);
  return Cfg.from({
    entry: blocks[entry],
    blocks,
    successors: createTargetGetter(successors),
    handlers: handlers && createTargetGetter(handlers),
  });
}

/** The text that pictures show. In both, a newline is a line break and `undefined` is no text. */
export interface TextCallbacks<Block> {
  /** Returns the instructions of `block`. */
  blockText?: (block: Block) => string | undefined;
  /** Returns the label of an edge. `index` is its index among `from`'s edges of that `kind`. */
  edgeLabel?: (from: Block, to: Block, index: number, kind: EdgeKind) => string | undefined;
}

/**
 * Turns a `Cfg` into plain data for the writers, keeping the order of blocks and edges.
 * Blocks that `nameOf` names alike are told apart by `#2`, `#3` and so on. O(blocks + edges).
 *
 * @throws TypeError if `blockText` or `edgeLabel` returns neither a string nor `undefined`.
 */
export function fromCfg<Block>(
  cfg: Cfg<Block>,
  name?: string,
  nameOf: (block: Block) => string = String,
  { blockText, edgeLabel }: TextCallbacks<Block> = {},
): FunctionGraph {
  const indices = (targets: readonly Block[]): number[] => targets.map((to) => cfg.indexOf(to));
  const graph = createFunctionGraph(
    name,
    cfg.blocks.map((block) => indices(cfg.successors(block))),
    cfg.blocks.map((block) => indices(cfg.handlers(block))),
    cfg.indexOf(cfg.entry),
    deduplicateNames(cfg.blocks.map((block) => nameOf(block))),
  );
  if (blockText) graph.blockTexts = cfg.blocks.map((block) => blockText(block) ?? "");
  if (edgeLabel) {
    graph.edgeLabels = cfg.blocks.map((from) => [
      ...cfg.successors(from).map((to, index) => edgeLabel(from, to, index, "successor") ?? ""),
      ...cfg.handlers(from).map((to, index) => edgeLabel(from, to, index, "handler") ?? ""),
    ]);
  }
  return blockText || edgeLabel ? validateGraph(graph) : graph;
}
