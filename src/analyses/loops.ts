import * as bindings from "../../bindings";
import type { LoopForestHandle } from "../../bindings";
import type { Cfg } from "../graph/cfg";
import { createInstanceId, defineInspection } from "../graph/inspection";
import { applyEntries, type EntriesArgument } from "./entries";
import { Loop, type LoopJson } from "./loop";
import { LoopQueries } from "./loop-queries";

export interface LoopForestJson {
  isReducible: boolean;
  /** In the order of `all`. */
  loops: LoopJson[];
}

/**
 * The nesting of all loops, irreducible ones too. Near-linear time on every graph.
 *
 * A loop is a maximal set of reachable blocks, strongly connected by at least one edge. Its header
 * is the member that a depth-first search finds first, and its children are the loops that remain
 * without the header.
 */
export function loops<Block>(cfg: Cfg<Block>, options?: EntriesArgument<Block>): LoopForest<Block> {
  const rootedCfg = applyEntries(cfg, options);
  return new LoopForest(rootedCfg, bindings.computeLoopForest(rootedCfg.graph));
}

export class LoopForest<Block = number> {
  static {
    defineInspection(this.prototype, "LoopForest");
  }

  private readonly instanceId = createInstanceId();
  readonly #cfg: Cfg<Block>;
  readonly #forest: LoopForestHandle;
  #loopByIndex: Loop<Block>[] | undefined;
  #all: readonly Loop<Block>[] | undefined;
  #roots: readonly Loop<Block>[] | undefined;

  /** @internal */
  constructor(cfg: Cfg<Block>, forest: LoopForestHandle) {
    this.#cfg = cfg;
    this.#forest = forest;
  }

  /** Every loop, by the preorder of the headers, so parents come before children. Frozen. */
  get all(): readonly Loop<Block>[] {
    return (this.#all ??= Object.freeze(this.getLoops().slice()));
  }

  /** The outermost loops, in the same order. Frozen. */
  get roots(): readonly Loop<Block>[] {
    return (this.#roots ??= Object.freeze(this.getLoops().filter((loop) => loop.depth === 1)));
  }

  /** Whether every loop has just one entry. */
  get isReducible(): boolean {
    return bindings.isForestReducible(this.#forest);
  }

  /** The innermost loop that `block` is in. */
  loopOf(block: Block): Loop<Block> | undefined {
    const loop = bindings.getInnermostLoop(this.#forest, this.#cfg.blockMap.getIndex(block));
    return loop < 0 ? undefined : this.getLoops()[loop];
  }

  /** The number of loops that `block` is in. */
  depth(block: Block): number {
    const loop = bindings.getInnermostLoop(this.#forest, this.#cfg.blockMap.getIndex(block));
    return loop < 0 ? 0 : bindings.getLoopDepth(this.#forest, loop);
  }

  /** Every loop with all its lists, as plain data to compare or snapshot. */
  toJSON(): LoopForestJson {
    return { isReducible: this.isReducible, loops: this.all.map((loop) => loop.toJSON()) };
  }

  private getLoops(): Loop<Block>[] {
    return (this.#loopByIndex ??= Loop.createAll(new LoopQueries(this.#cfg, this.#forest)));
  }
}
