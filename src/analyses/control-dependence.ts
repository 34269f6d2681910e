import type { Cfg } from "../graph/cfg";
import { defineInspection, serializeBlock, serializeBlocks } from "../graph/inspection";
import type { BlockJson, Serializable } from "../graph/inspection";
import { postDominators, type DominatorTree, type ExitOptions } from "./dominators";

export interface ControlDependenceJson {
  /** In block order. */
  blocks: { block: BlockJson; controllers: BlockJson[] }[];
}

/** Which branches each block depends on, unreachable ones included. It costs what `postDominators` does. */
export function controlDependence<Block>(
  cfg: Cfg<Block>,
  options?: ExitOptions<Block>,
): ControlDependence<Block> & Serializable<ControlDependenceJson> {
  return new ControlDependenceResult(cfg, postDominators(cfg, options));
}

export interface ControlDependence<Block = number> {
  /**
   * The branches that decide whether `block` runs: its post-dominance frontier, which in a loop may
   * include `block` itself. A block that reaches none of the given `exits` has the controllers that
   * it has under the default exits. In the order of `cfg.blocks`; O(log edges) for each.
   */
  readonly controllersOf: (block: Block) => Block[];
}

class ControlDependenceResult<Block> implements ControlDependence<Block> {
  static {
    defineInspection(this.prototype, "ControlDependence");
  }

  readonly controllersOf: (block: Block) => Block[];
  readonly #cfg: Cfg<Block>;

  constructor(cfg: Cfg<Block>, tree: DominatorTree<Block>) {
    let defaultTree: DominatorTree<Block> | undefined;
    this.controllersOf = (block) => {
      const controllers = tree.frontier(block);
      if (controllers.length > 0 || tree.has(block)) return controllers;
      return (defaultTree ??= postDominators(cfg)).frontier(block);
    };
    this.#cfg = cfg;
  }

  toJSON(): ControlDependenceJson {
    const { blockMap, blocks } = this.#cfg;
    return {
      blocks: blocks.map((block) => ({
        block: serializeBlock(blockMap, block),
        controllers: serializeBlocks(blockMap, this.controllersOf(block)),
      })),
    };
  }
}
