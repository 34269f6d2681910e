import * as bindings from "../../bindings";
import type { BlockIndexMap } from "../graph/block-index-map";
import { getGraphHandle, type Cfg } from "../graph/cfg";
import { createInstanceId, defineInspection } from "../graph/inspection";
import { serializeBlock, type BlockJson } from "../graph/inspection";
import { isBackwardDirection } from "../graph/direction";
import { validateProblem, type DataflowProblem } from "./lattice-problem";
import { LatticeSolver } from "./lattice-solver";

export interface DataflowSolutionJson<State> {
  /** In block order. The states are the caller's own values. */
  blocks: { block: BlockJson; in: State | undefined; out: State | undefined }[];
}

/**
 * Solves a dataflow problem over any lattice, visiting blocks in reverse postorder, or backward in
 * postorder. A block is visited again only when its state has changed.
 * @throws {TypeError} if the graph has handlers and `transferHandler` is missing.
 * @throws {RangeError} naming a block, if the problem does not converge within `maxVisits`.
 */
export function solveDataflow<Block, State>(
  cfg: Cfg<Block>,
  problem: DataflowProblem<Block, State>,
): DataflowSolution<Block, State> {
  getGraphHandle(cfg);
  validateProblem(cfg, problem);
  const isBackward = isBackwardDirection(problem.direction);
  const solver = new LatticeSolver(cfg, problem, isBackward);
  solver.solve();
  const { flow, inputs, outputs } = solver;
  return isBackward
    ? new DataflowSolution(cfg.blockMap, flow.nodeByBlock, outputs, inputs)
    : new DataflowSolution(cfg.blockMap, flow.nodeByBlock, inputs, outputs);
}

/** "In" is the start of a block and "out" its end, in both directions. */
export class DataflowSolution<Block, State> {
  static {
    defineInspection(this.prototype, "DataflowSolution");
  }

  private readonly instanceId = createInstanceId();
  readonly #blockMap: BlockIndexMap<Block>;
  readonly #nodeByBlock: readonly number[];
  readonly #inStates: readonly (State | undefined)[];
  readonly #outStates: readonly (State | undefined)[];

  /** @internal */
  constructor(
    blockMap: BlockIndexMap<Block>,
    nodeByBlock: readonly number[],
    inStates: readonly (State | undefined)[],
    outStates: readonly (State | undefined)[],
  ) {
    this.#blockMap = blockMap;
    this.#nodeByBlock = nodeByBlock;
    this.#inStates = inStates;
    this.#outStates = outStates;
  }

  /** The state at the start of `block`, or `undefined` if no state reaches it. */
  getIn(block: Block): State | undefined {
    return this.getState(this.#inStates, block);
  }

  /** The state at the end of `block`, or `undefined` if no state reaches it. */
  getOut(block: Block): State | undefined {
    return this.getState(this.#outStates, block);
  }

  /** Each block's states, to compare or snapshot. */
  toJSON(): DataflowSolutionJson<State> {
    const blocks = this.#blockMap.copyBlocks().map((block) => ({
      block: serializeBlock(this.#blockMap, block),
      in: this.getIn(block),
      out: this.getOut(block),
    }));
    return { blocks };
  }

  private getState(states: readonly (State | undefined)[], block: Block): State | undefined {
    const node = this.#nodeByBlock[this.#blockMap.getIndex(block)];
    return node === bindings.NONE ? undefined : states[node];
  }
}
