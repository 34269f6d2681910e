// Each of these costs O(blocks + edges). Searches take successors first to last, then handlers.

import * as bindings from "../../bindings";
import type { GraphHandle } from "../../bindings";
import { getGraphHandle, type Cfg } from "../graph/cfg";
import { formatValue } from "../validation/errors";
import { applyEntries, type EntriesArgument } from "./entries";

/** The reachable blocks, as a depth-first search finds them. */
export function preorder<Block>(cfg: Cfg<Block>, options?: EntriesArgument<Block>): Block[] {
  return listBlocks(cfg, options, bindings.computePreorder);
}

/** The reachable blocks, as a depth-first search finishes them. */
export function postorder<Block>(cfg: Cfg<Block>, options?: EntriesArgument<Block>): Block[] {
  return listBlocks(cfg, options, bindings.computePostorder);
}

/** The reachable blocks, so that only edges that close a cycle point backwards. */
export function reversePostorder<Block>(
  cfg: Cfg<Block>,
  options?: EntriesArgument<Block>,
): Block[] {
  return listBlocks(cfg, options, bindings.computeReversePostorder);
}

/** The reachable blocks, nearest to the entry first. */
export function breadthFirst<Block>(cfg: Cfg<Block>, options?: EntriesArgument<Block>): Block[] {
  return listBlocks(cfg, options, bindings.computeBreadthFirstOrder);
}

/** The blocks that no path from the entry reaches, in the order of `cfg.blocks`. */
export function unreachableBlocks<Block>(
  cfg: Cfg<Block>,
  options?: EntriesArgument<Block>,
): Block[] {
  return listBlocks(cfg, options, bindings.collectUnreachableBlocks);
}

/** The blocks that are reachable only through a handler edge, in the order of `cfg.blocks`. */
export function coldBlocks<Block>(cfg: Cfg<Block>): Block[] {
  return bindings.collectColdBlocks(getGraphHandle(cfg), cfg.blockMap.blocks);
}

/**
 * All blocks, reachable or not, so that every edge points forwards. It is the reverse postorder of
 * a search from the entry and then from each other block in order.
 * @throws {CycleError} if there is no such order.
 */
export function topologicalOrder<Block>(cfg: Cfg<Block>): Block[] {
  const graph = getGraphHandle(cfg);
  const order = bindings.computeTopologicalOrder(graph);
  if (order !== undefined) return cfg.blockMap.toBlocks(order);
  throw new CycleError(cfg.blockMap.toBlocks(bindings.findFirstCycle(graph)));
}

type BlockLister = <Value = number>(graph: GraphHandle, blocks?: readonly Value[]) => Value[];

function listBlocks<Block>(
  cfg: Cfg<Block>,
  options: EntriesArgument<Block> | undefined,
  list: BlockLister,
): Block[] {
  if (options === undefined) return list(getGraphHandle(cfg), cfg.blockMap.blocks);
  const indices = list(applyEntries(cfg, options).graph);
  return cfg.blockMap.toBlocks(indices.filter((index) => index < cfg.blockCount));
}

const MAX_LISTED_BLOCKS = 10;

/** A graph that had to be acyclic is not. */
export class CycleError<Block = unknown> extends Error {
  override readonly name = "CycleError";
  /** Each block has an edge to the next, and the last to the first. */
  readonly cycle: Block[];

  constructor(cycle: Block[]) {
    const path = cycle.slice(0, MAX_LISTED_BLOCKS).map(formatValue);
    if (cycle.length > path.length) path.push(`(${cycle.length - path.length} more)`);
    super(`The graph has a cycle: ${[...path, path[0]].join(" → ")}.`);
    this.cycle = cycle;
  }
}
