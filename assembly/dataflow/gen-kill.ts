// In both kernels, `pairs` describes the problem: see `FactSet`. They return null if the result
// would have more than `MAX_SET_ENTRY_COUNT` entries.

import { CsrGraph } from "../graph/csr-graph";
import { FactSet, ProblemFlag } from "../layout";
import { IntArray } from "../memory/int-array";
import { BlockSets, isDense } from "./block-sets";
import { buildFlowGraph } from "./flow-graph";
import { IntersectionSolver } from "./intersection";
import { isProvablyTooLarge } from "./size-limit";
import { sweepPairs } from "./small-problems";
import { BitVectorSolver, OUTPUT_SET } from "./solver";

/** A backward union problem without a boundary. */
export function computeLiveness(
  graph: CsrGraph,
  pairs: IntArray,
  variableCount: i32,
): BlockSets | null {
  const sets = sweepPairs(graph, pairs, variableCount, false);
  return sets ? sets : solveGenKill(graph, pairs, variableCount, ProblemFlag.Backward);
}

/** `flags` is a combination of `ProblemFlag`s. */
export function solveGenKill(
  graph: CsrGraph,
  pairs: IntArray,
  factCount: i32,
  flags: i32,
): BlockSets | null {
  const blockCount = graph.blockCount;
  const isBackward = (flags & ProblemFlag.Backward) != 0;
  const inSet = isBackward ? OUTPUT_SET : FactSet.Input;
  const outSet = isBackward ? FactSet.Input : OUTPUT_SET;
  const flow = buildFlowGraph(graph, isBackward);
  if (isProvablyTooLarge(flow, pairs, factCount, flags)) return null;
  const solver = BitVectorSolver.create(flow, pairs, factCount, flags);
  const intersection =
    flags & ProblemFlag.Intersection ? IntersectionSolver.create(solver, factCount) : null;

  const sparse: BlockSets | null = isDense(blockCount, factCount) ? null : BlockSets.createSparse();
  for (let strip = 0; strip < solver.stripCount; strip++) {
    if (intersection) intersection.solveStrip(strip);
    else solver.solveStrip(strip);
    if (sparse && !sparse.appendStrip(solver, strip, inSet, outSet)) return null;
  }
  if (sparse) return sparse.indexEntries(blockCount);
  return BlockSets.createDense(solver.sets, flow.nodeByBlock, inSet, outSet, blockCount, factCount);
}
