import { BlockSide } from "../../bindings";
import type { Cfg } from "../graph/cfg";
import { createInstanceId, defineInspection } from "../graph/inspection";
import type { BlockSets, BlockSetsJson } from "./block-sets";
import { solveVariableProblem, type VariableAccesses } from "./variable-problem";

/**
 * The variables whose value may still be read, at the start and end of every block, reachable or
 * not. A variable that is live into a handler is live throughout the blocks that it handles.
 * O(blocks + edges) for each 128 variables, counting only the blocks where one of them is live.
 * @throws {RangeError} if a variable is outside `variableCount`, or the result exceeds about 1 GiB.
 */
export function computeLiveness<Block, Variable = number>(
  cfg: Cfg<Block>,
  problem: VariableAccesses<Block, Variable>,
): Liveness<Block, Variable> {
  return new Liveness(solveVariableProblem("computeLiveness", cfg, problem));
}

/**
 * Lists are in ascending order with `variableCount`, and otherwise in order of first appearance.
 * A value that the problem never mentioned is not live.
 */
export class Liveness<Block = number, Variable = number> {
  static {
    defineInspection(this.prototype, "Liveness");
  }

  private readonly instanceId = createInstanceId();
  readonly #sets: BlockSets<Block, Variable>;

  /** @internal */
  constructor(sets: BlockSets<Block, Variable>) {
    this.#sets = sets;
  }

  /** Whether `variable` is live at the start of `block`. */
  isLiveIn(block: Block, variable: Variable): boolean {
    return this.#sets.hasFact(block, BlockSide.In, variable);
  }

  /** Whether `variable` is live at the end of `block`. */
  isLiveOut(block: Block, variable: Variable): boolean {
    return this.#sets.hasFact(block, BlockSide.Out, variable);
  }

  /** The variables that are live at the start of `block`. */
  getLiveIn(block: Block): Variable[] {
    return this.#sets.collectFacts(block, BlockSide.In);
  }

  /** The variables that are live at the end of `block`. */
  getLiveOut(block: Block): Variable[] {
    return this.#sets.collectFacts(block, BlockSide.Out);
  }

  /** Each block's live variables, as plain data to compare or snapshot. */
  toJSON(): BlockSetsJson {
    return this.#sets.toJSON();
  }
}
