import * as bindings from "../../bindings";
import { BlockSide, ProblemFlag } from "../../bindings";
import { getGraphHandle, type Cfg } from "../graph/cfg";
import { createInstanceId, defineInspection } from "../graph/inspection";
import { validateOptions } from "../validation/arguments";
import { createTypeError } from "../validation/errors";
import { BlockSets, type BlockSetsJson } from "./block-sets";
import { isBackwardDirection, type Direction } from "../graph/direction";
import { FactTable } from "./fact-table";
import { ProblemReader, type PerBlock } from "./problem-reader";

export interface GenKillProblem<Block, Fact> {
  readonly direction: Direction;
  /** Whether a fact must hold on some path, or on every path. */
  readonly meet: "union" | "intersection";
  /** The facts that hold after a block's transfer, whatever held before it. */
  readonly gen: PerBlock<Block, Fact>;
  /** Every fact that is killed anywhere in a block, even if the block generates it again. */
  readonly kill: PerBlock<Block, Fact>;
  /**
   * Every fact that is generated anywhere in a block, even if the block kills it again. It affects
   * only what handlers receive in a forward union problem, and defaults to `gen ∪ kill`.
   */
  readonly generatedAnywhere?: PerBlock<Block, Fact>;
  /** The facts at the entry, or backward at each block without successors. Empty by default. */
  readonly boundary?: Iterable<Fact>;
  /**
   * Declares that the facts are the integers below this count, which is faster. Otherwise they are
   * any values, compared as a `Map` compares its keys.
   */
  readonly factCount?: number;
}

/**
 * Solves a problem whose transfer function is `gen ∪ (input − kill)`: the least fixed point for a
 * union, and the greatest for an intersection. A handler can be entered from any point of its block.
 * A backward problem covers every block; in a forward one, unreachable blocks have empty sets.
 * O(blocks + edges) for each 128 facts.
 * @throws {RangeError} if a fact is outside `factCount`, or the result exceeds about 1 GiB.
 */
export function solveGenKill<Block, Fact = number>(
  cfg: Cfg<Block>,
  problem: GenKillProblem<Block, Fact>,
): GenKillSolution<Block, Fact> {
  const graph = getGraphHandle(cfg);
  validateOptions("problem", problem);
  const { direction, meet, gen, kill, generatedAnywhere, boundary, factCount } = problem;
  let flags = isBackwardDirection(direction) ? ProblemFlag.Backward : 0;
  if (meet === "intersection") flags |= ProblemFlag.Intersection;
  else if (meet !== "union") throw createTypeError("meet", '"union" or "intersection"', meet);

  const facts = new FactTable<Fact>("fact", factCount);
  const reader = new ProblemReader(cfg.blockMap, facts, problem);
  if (boundary !== undefined) reader.readBoundary(boundary);
  reader.readGenAndKill("gen", gen, "kill", kill);
  if (generatedAnywhere !== undefined) {
    reader.readGeneratedAnywhere(generatedAnywhere);
    flags |= ProblemFlag.HasGeneratedAnywhere;
  }
  const sets = bindings.solveGenKill(graph, reader.pairs, facts.count, flags);
  return new GenKillSolution(new BlockSets(cfg.blockMap, facts, sets));
}

/**
 * "In" is the start of a block and "out" its end, in both directions. Lists are in ascending order
 * with `factCount`, and otherwise in order of first appearance. A value that the problem never
 * mentioned does not hold.
 */
export class GenKillSolution<Block = number, Fact = number> {
  static {
    defineInspection(this.prototype, "GenKillSolution");
  }

  private readonly instanceId = createInstanceId();
  readonly #sets: BlockSets<Block, Fact>;

  /** @internal */
  constructor(sets: BlockSets<Block, Fact>) {
    this.#sets = sets;
  }

  /** Whether `fact` holds at the start of `block`. */
  hasIn(block: Block, fact: Fact): boolean {
    return this.#sets.hasFact(block, BlockSide.In, fact);
  }

  /** Whether `fact` holds at the end of `block`. */
  hasOut(block: Block, fact: Fact): boolean {
    return this.#sets.hasFact(block, BlockSide.Out, fact);
  }

  /** The facts that hold at the start of `block`. */
  getIn(block: Block): Fact[] {
    return this.#sets.collectFacts(block, BlockSide.In);
  }

  /** The facts that hold at the end of `block`. */
  getOut(block: Block): Fact[] {
    return this.#sets.collectFacts(block, BlockSide.Out);
  }

  /** Each block's facts, as plain data to compare or snapshot. */
  toJSON(): BlockSetsJson {
    return this.#sets.toJSON();
  }
}
