import { BlockSide } from "../../bindings";
import type { Cfg } from "../graph/cfg";
import { createInstanceId, defineInspection, type BlockJson } from "../graph/inspection";
import type { BlockSets } from "./block-sets";
import { solveVariableProblem, type VariableAccesses } from "./variable-problem";

export interface PhiPlacementJson {
  /** The blocks that have a phi, in order. Variables are written as blocks are. */
  phis: { block: BlockJson; variables: BlockJson[] }[];
}

/**
 * The phis of pruned SSA form, for all variables at once: a variable gets a phi in each block of its
 * definitions' iterated dominance frontier where it is live. The handlers of a defining block count
 * as definitions, and get a phi if the variable is live there. Unreachable blocks are ignored.
 * Near-linear for each 128 variables, counting only the blocks where one of them is live.
 * @throws {RangeError} if a variable is outside `variableCount`, or liveness would exceed about 1 GiB.
 */
export function placePhis<Block, Variable = number>(
  cfg: Cfg<Block>,
  problem: VariableAccesses<Block, Variable>,
): PhiPlacement<Block, Variable> {
  return new PhiPlacement(solveVariableProblem("placePhis", cfg, problem));
}

export class PhiPlacement<Block = number, Variable = number> {
  static {
    defineInspection(this.prototype, "PhiPlacement");
  }

  private readonly instanceId = createInstanceId();
  readonly #phis: BlockSets<Block, Variable>;

  /** @internal */
  constructor(phis: BlockSets<Block, Variable>) {
    this.#phis = phis;
  }

  /** The blocks that need a phi for `variable`, in the order of `cfg.blocks`. */
  getBlocks(variable: Variable): Block[] {
    return this.#phis.collectBlocks(variable);
  }

  /**
   * The variables that need a phi in `block`: in ascending order with `variableCount`, and otherwise
   * in order of first appearance.
   */
  getVariables(block: Block): Variable[] {
    return this.#phis.collectFacts(block, BlockSide.In);
  }

  /** The phis of each block that has any, as plain data to compare or snapshot. */
  toJSON(): PhiPlacementJson {
    const blocks = this.#phis.toJSON().blocks.filter((sets) => sets.in.length > 0);
    return { phis: blocks.map((sets) => ({ block: sets.block, variables: sets.in })) };
  }
}
