import * as bindings from "../../bindings";
import { FactSet, type VariableKernel } from "../../bindings";
import { getGraphHandle, type Cfg } from "../graph/cfg";
import { isIterable, validateFunction, validateOptions } from "../validation/arguments";
import { BlockSets } from "./block-sets";
import { FactTable } from "./fact-table";
import { ProblemReader, type PerBlock } from "./problem-reader";

export interface VariableAccesses<Block, Variable> {
  /** The variables that a block reads before it writes them. */
  readonly uses: PerBlock<Block, Variable>;
  /** The variables that a block writes. */
  readonly defs: PerBlock<Block, Variable>;
  /**
   * Declares that the variables are the integers below this count, which is faster. Otherwise they
   * are any values, compared as a `Map` compares its keys.
   */
  readonly variableCount?: number;
  /** The variables that are read on this edge only, by the phis of `to`. Runs once for each edge. */
  readonly phiUses?: (from: Block, to: Block) => Iterable<Variable>;
}

/** Validates the arguments of `computeLiveness` or `placePhis`, and runs its kernel. */
export function solveVariableProblem<Block, Variable>(
  kernel: VariableKernel,
  cfg: Cfg<Block>,
  problem: VariableAccesses<Block, Variable>,
): BlockSets<Block, Variable> {
  const graph = getGraphHandle(cfg);
  validateOptions("problem", problem);
  const { uses, defs, phiUses, variableCount } = problem;
  if (phiUses !== undefined) validateFunction("phiUses", phiUses);
  const { blockMap } = cfg;
  const { blockCount } = blockMap;
  const variables = new FactTable<Variable>("variable", variableCount);

  if (
    variableCount !== undefined &&
    phiUses === undefined &&
    hasLength(uses, blockCount) &&
    hasLength(defs, blockCount)
  ) {
    const sets = bindings.solveIndexLists(kernel, graph, uses, defs, blockCount, variables.count);
    // Otherwise the reader accepts other iterables, or names the invalid value.
    if (sets !== null) return new BlockSets(blockMap, variables, sets);
  }

  const reader = new ProblemReader(blockMap, variables, problem);
  reader.readGenAndKill("uses", uses, "defs", defs);
  if (phiUses !== undefined) readPhiUses(reader, cfg, phiUses.bind(problem));
  const sets = bindings.solveVariablePairs(kernel, graph, reader.pairs, variables.count);
  return new BlockSets(blockMap, variables, sets);
}

function hasLength(value: unknown, length: number): value is readonly unknown[] {
  return Array.isArray(value) && value.length === length;
}

function readPhiUses<Block, Variable>(
  reader: ProblemReader<Block, Variable>,
  { graph, blockMap }: Cfg<Block>,
  phiUses: (from: Block, to: Block) => Iterable<Variable>,
): void {
  for (let from = 0, edge = 0; from < blockMap.blockCount; from++) {
    const firstHandler = bindings.getFirstHandler(graph, from);
    for (const endEdge = bindings.getEndEdge(graph, from); edge < endEdge; edge++) {
      const to = bindings.getEdgeTarget(graph, edge);
      const values = phiUses(blockMap.getBlock(from), blockMap.getBlock(to));
      const variables = isIterable(values) ? [...values] : values;
      reader.readSet("phiUses", variables, FactSet.Input, from, to);
      // A handler edge can be taken before any write in the block.
      if (edge >= firstHandler) reader.readSet("phiUses", variables, FactSet.Gen, from, to);
    }
  }
}
