import * as bindings from "../../bindings";
import type { IntBuffer } from "../../bindings";
import { getGraphHandle, type Cfg } from "../graph/cfg";
import { isBackwardDirection, type Direction } from "../graph/direction";
import { validateOptions } from "../validation/arguments";

export interface PathOptions<Block> {
  /** Blocks to treat as absent from the graph. No result has one, even as a root or an end. */
  readonly avoid?: Iterable<Block>;
}

export interface SearchOptions<Block> extends PathOptions<Block> {
  /** `"backward"` finds the blocks that reach `roots`. The default is `"forward"`. */
  readonly direction?: Direction;
}

/**
 * The blocks that `roots` reach by edges of either kind, in breadth-first order, roots first. It
 * costs the edges of the blocks that it visits; a graph's first backward search also reverses it.
 */
export function findReachable<Block>(
  cfg: Cfg<Block>,
  roots: Iterable<Block>,
  options?: SearchOptions<Block>,
): Block[] {
  const graph = getGraphHandle(cfg);
  const rootIndices = cfg.blockMap.toIndices(roots, "roots");
  const avoided = readAvoidedBlocks(cfg, options);
  const isBackward = isBackwardDirection(options?.direction ?? "forward");
  const searchedGraph = isBackward ? cfg.transposedGraph : graph;
  return cfg.blockMap.toBlocks(bindings.findReachable(searchedGraph, rootIndices, avoided));
}

/**
 * A path with the fewest edges, as `[from, …, to]`: `[from]` if the two are equal, and `undefined`
 * if there is none. Among equally short paths, earlier edges win. It costs the edges of the blocks
 * that are no further from `from` than `to` is.
 */
export function findShortestPath<Block>(
  cfg: Cfg<Block>,
  from: Block,
  to: Block,
  options?: PathOptions<Block>,
): Block[] | undefined {
  const graph = getGraphHandle(cfg);
  const { blockMap } = cfg;
  const source = blockMap.getIndex(from, "from");
  const target = blockMap.getIndex(to, "to");
  const path = bindings.findShortestPath(graph, source, target, readAvoidedBlocks(cfg, options));
  return path && blockMap.toBlocks(path);
}

function readAvoidedBlocks<Block>(
  cfg: Cfg<Block>,
  options: PathOptions<Block> | undefined,
): IntBuffer | undefined {
  if (options === undefined) return undefined;
  validateOptions("options", options);
  const { avoid } = options;
  return avoid === undefined ? undefined : cfg.blockMap.toIndices(avoid, "avoid");
}
