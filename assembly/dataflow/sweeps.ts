// Liveness and phis of up to 128 variables, by sweeps over the edges in their stored order.
//
// Most programs list their blocks roughly in execution order. A few sweeps then converge in less
// time than it takes to build a flow graph. Each function stops at a work limit linear in the edges,
// and its caller falls back to the worklist solver, which does not depend on the order.

import { CsrGraph } from "../graph/csr-graph";
import { FactSet, NONE, UNREACHED } from "../layout";
import { IntArray } from "../memory/int-array";
import { scratch } from "../memory/scratch";
import { VectorArray } from "../memory/vector-array";
import { PHI_SET } from "./phi-finder";
import { getSetIndex, OUTPUT_SET } from "./solver";

const MAX_SWEEP_COUNT = 12;
/** The most dominator-tree steps that phi placement may take for each edge, over all sweeps. */
const MAX_STEPS_PER_EDGE = 16;

/** Completes each block's `sets` with its liveness. Returns false after `MAX_SWEEP_COUNT`. */
export function sweepLiveness(graph: CsrGraph, sourceByEdge: IntArray, sets: VectorArray): bool {
  // A descending sweep finishes each block before its predecessors, except along these edges.
  const targets = graph.targets;
  const retreatingEdges = scratch.allocateArray(targets.length);
  const firstHandlers = graph.firstHandlers;
  const hasHandlers = graph.hasHandlers;
  let retreatingCount = 0;
  let lastEdge = targets.length - 1;
  for (let sweep = 0; sweep < MAX_SWEEP_COUNT; sweep++) {
    for (let edge = lastEdge; edge >= 0; edge--) {
      const source = sourceByEdge[edge];
      const target = targets[edge];
      const live = sets[getSetIndex(target, OUTPUT_SET)];
      const isHandler = hasHandlers && edge >= firstHandlers[source];
      const liveOut = v128.or(sets[getSetIndex(source, FactSet.Input)], live);
      const preserved = v128.andnot(liveOut, sets[getSetIndex(source, FactSet.Kill)]);
      sets[getSetIndex(source, FactSet.Input)] = liveOut;
      sets.addBits(
        getSetIndex(source, OUTPUT_SET),
        isHandler ? v128.or(preserved, live) : preserved,
      );
      if (sweep > 0) continue;
      retreatingEdges[retreatingCount] = edge;
      retreatingCount += i32(target <= source);
    }

    // The next sweep starts at the last edge whose source lacks a variable of its target.
    lastEdge = NONE;
    for (let index = 0; index < retreatingCount && lastEdge == NONE; index++) {
      const edge = retreatingEdges[index];
      const source = sourceByEdge[edge];
      let propagated = sets[getSetIndex(source, FactSet.Input)];
      if (hasHandlers && edge >= firstHandlers[source]) {
        propagated = v128.and(propagated, sets[getSetIndex(source, OUTPUT_SET)]);
      }
      const live = sets[getSetIndex(targets[edge], OUTPUT_SET)];
      if (v128.any_true(v128.andnot(live, propagated))) lastEdge = edge;
    }
    if (lastEdge == NONE) return true;
  }
  return false;
}

/**
 * Adds each block's phis to `sets`, which has its liveness. Returns false at the step limit. For
 * each edge, it collects the definitions and phis on a dominator-tree path: see phi-finder.ts.
 */
export function sweepPhis(
  graph: CsrGraph,
  sourceByEdge: IntArray,
  idomByBlock: IntArray,
  sets: VectorArray,
): bool {
  const targets = graph.targets;
  const firstHandlers = graph.firstHandlers;

  // Only handler edges, and edges that do not come from the immediate dominator, can cause a phi.
  const joinEdges = scratch.allocateArray(targets.length);
  let joinCount = 0;
  for (let edge = 0, edgeCount = targets.length; edge < edgeCount; edge++) {
    const source = sourceByEdge[edge];
    const target = targets[edge];
    if (idomByBlock[source] == UNREACHED) continue;
    if (firstHandlers.length > 0 && edge >= firstHandlers[source]) {
      const defs = sets[getSetIndex(source, FactSet.Kill)];
      sets.addBits(
        getSetIndex(target, PHI_SET),
        v128.and(defs, sets[getSetIndex(target, OUTPUT_SET)]),
      );
    }
    joinEdges[joinCount] = edge;
    joinCount += i32(source != idomByBlock[target]);
  }

  let remainingSteps = MAX_STEPS_PER_EDGE * targets.length;
  let isChanged: bool;
  do {
    isChanged = false;
    for (let index = 0; index < joinCount; index++) {
      const target = targets[joinEdges[index]];
      const idom = idomByBlock[target];
      let block = sourceByEdge[joinEdges[index]];
      let defs = i32x4.splat(0);
      do {
        defs = v128.or(
          defs,
          v128.or(sets[getSetIndex(block, PHI_SET)], sets[getSetIndex(block, FactSet.Kill)]),
        );
        block = idomByBlock[block];
        remainingSteps--;
      } while (block != idom);
      if (remainingSteps < 0) return false;
      const live = sets[getSetIndex(target, OUTPUT_SET)];
      isChanged = <bool>(
        (i32(isChanged) | i32(sets.addBits(getSetIndex(target, PHI_SET), v128.and(defs, live))))
      );
    }
  } while (isChanged);
  return true;
}
