import * as bindings from "../../bindings";
import type { IntBuffer } from "../../bindings";
import { Cfg, getGraphHandle } from "../graph/cfg";
import { validateOptions } from "../validation/arguments";

export interface EntriesOption<Block> {
  /** The blocks to start from, in this order, instead of the graph's entry. */
  readonly entries?: Iterable<Block>;
}

/** An analysis ignores a number, so that it can be the callback of `cfgs.map(…)`. */
export type EntriesArgument<Block> = EntriesOption<Block> | number;

/** Validates `cfg` and `options`, and returns the indices of `entries` if it is given. @internal */
export function readEntries<Block>(
  cfg: Cfg<Block>,
  options: EntriesArgument<Block> | undefined,
): IntBuffer | undefined {
  getGraphHandle(cfg);
  if (options === undefined || typeof options === "number") return undefined;
  validateOptions("options", options);
  const { entries } = options;
  return entries === undefined ? undefined : cfg.blockMap.toIndices(entries, "entries");
}

/**
 * `cfg` itself or, if `entries` is given, a copy whose entry is a virtual block with an edge to
 * each. That block has the index `cfg.blockCount`, and must not reach the user.
 * @internal
 */
export function applyEntries<Block>(
  cfg: Cfg<Block>,
  options: EntriesArgument<Block> | undefined,
): Cfg<Block> {
  const entries = readEntries(cfg, options);
  if (entries === undefined) return cfg;
  return Cfg.fromHandle(bindings.addVirtualEntry(cfg.graph, entries), cfg.blockMap);
}
