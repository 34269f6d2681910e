import { FactSet, MAX_SET_ENTRY_COUNT, ProblemFlag, STRIP_SHIFT, STRIP_SIZE } from "../layout";
import { IntArray } from "../memory/int-array";
import { multiplySizes, scratch } from "../memory/scratch";
import { FlowGraph } from "./flow-graph";
import { IntersectionSolver } from "./intersection";
import { BitVectorSolver, getSetIndex, getStripCount, OUTPUT_SET } from "./solver";

/**
 * Whether the first fact of each strip already needs more than `MAX_SET_ENTRY_COUNT` entries. That
 * is a problem 128 times as small, so most oversized results are rejected before they fill memory.
 */
export function isProvablyTooLarge(
  flow: FlowGraph,
  pairs: IntArray,
  factCount: i32,
  flags: i32,
): bool {
  const sampleCount = getStripCount(factCount);
  if (multiplySizes(flow.nodeCount, sampleCount) <= MAX_SET_ENTRY_COUNT) return false;

  const top = scratch.getTop();
  const solver = BitVectorSolver.create(flow, sampleFirstFacts(pairs), sampleCount, flags);
  const intersection =
    flags & ProblemFlag.Intersection ? IntersectionSolver.create(solver, sampleCount) : null;
  let entryCount = 0;
  for (let strip = 0; strip < solver.stripCount && entryCount <= MAX_SET_ENTRY_COUNT; strip++) {
    if (intersection) intersection.solveStrip(strip);
    else solver.solveStrip(strip);
    entryCount += countFacts(solver);
  }
  scratch.release(top);
  return entryCount > MAX_SET_ENTRY_COUNT;
}

/** The problem whose fact `i` is the first fact of strip `i`. */
function sampleFirstFacts(pairs: IntArray): IntArray {
  const sample = scratch.allocateArray(pairs.length);
  let length = 0;
  for (let index = 0; index < pairs.length; index += 2) {
    if (pairs[index + 1] % STRIP_SIZE != 0) continue;
    sample[length++] = pairs[index];
    sample[length++] = pairs[index + 1] >> STRIP_SHIFT;
  }
  return scratch.trim(sample, length);
}

/** Sums, over all blocks, the facts of the current strip that hold at the start or the end. */
function countFacts(solver: BitVectorSolver): i32 {
  const sets = solver.sets;
  let count: i64 = 0;
  for (let index = 0; index < solver.visitedCount; index++) {
    const node = solver.visitedNodes[index];
    if (node == solver.flow.boundaryNode) continue;
    const facts = v128.or(
      sets[getSetIndex(node, FactSet.Input)],
      sets[getSetIndex(node, OUTPUT_SET)],
    );
    count += popcnt(i64x2.extract_lane(facts, 0)) + popcnt(i64x2.extract_lane(facts, 1));
  }
  return <i32>count;
}
