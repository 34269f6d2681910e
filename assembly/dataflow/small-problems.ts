// Liveness or phis for a problem whose result is dense. Each function returns null if the sweeps
// exceed their work limit, and its caller then falls back to the worklist solver.

import { computeImmediateDominators } from "../dominators/semi-nca";
import { CsrGraph } from "../graph/csr-graph";
import { computeEdgeSources } from "../graph/edge-list";
import { FactSet } from "../layout";
import { IntArray } from "../memory/int-array";
import { VectorArray } from "../memory/vector-array";
import { searchFromEntry } from "../traversal/depth-first";
import { BlockSets, isDense } from "./block-sets";
import { PHI_SET } from "./phi-finder";
import { getSetIndex, OUTPUT_SET } from "./solver";
import { sweepLiveness, sweepPhis } from "./sweeps";

/** `pairs` is as `FactSet` describes. Also returns null if the result would not be dense. */
export function sweepPairs(
  graph: CsrGraph,
  pairs: IntArray,
  variableCount: i32,
  placesPhis: bool,
): BlockSets | null {
  if (!isDense(graph.blockCount, variableCount)) return null;
  const sets = VectorArray.allocateZeroed(graph.blockCount * FactSet.Count);
  for (let index = 0, end = pairs.length; index < end; index += 2) {
    sets.setBit(pairs[index], pairs[index + 1]);
  }
  return sweepSets(graph, sets, variableCount, placesPhis);
}

/** For up to 32 variables. `masks` has one word of uses and one of definitions for each block. */
export function sweepMasks(
  graph: CsrGraph,
  masks: IntArray,
  variableCount: i32,
  placesPhis: bool,
): BlockSets | null {
  const sets = VectorArray.allocate(graph.blockCount * FactSet.Count);
  const empty = i32x4.splat(0);
  for (let block = 0, blockCount = graph.blockCount; block < blockCount; block++) {
    sets[getSetIndex(block, FactSet.Input)] = empty;
    sets[getSetIndex(block, FactSet.Gen)] = i32x4.replace_lane(empty, 0, masks[2 * block]);
    sets[getSetIndex(block, FactSet.Kill)] = i32x4.replace_lane(empty, 0, masks[2 * block + 1]);
    sets[getSetIndex(block, PHI_SET)] = empty;
  }
  return sweepSets(graph, sets, variableCount, placesPhis);
}

function sweepSets(
  graph: CsrGraph,
  sets: VectorArray,
  variableCount: i32,
  placesPhis: bool,
): BlockSets | null {
  const blockCount = graph.blockCount;
  const sourceByEdge = computeEdgeSources(graph);
  if (!sweepLiveness(graph, sourceByEdge, sets)) return null;
  if (!placesPhis) {
    return BlockSets.createDense(sets, null, OUTPUT_SET, FactSet.Input, blockCount, variableCount);
  }
  if (mayNeedPhis(graph, sets)) {
    const idomByBlock = computeImmediateDominators(searchFromEntry(graph));
    if (!sweepPhis(graph, sourceByEdge, idomByBlock, sets)) return null;
  }
  return BlockSets.createDense(sets, null, PHI_SET, PHI_SET, blockCount, variableCount);
}

/**
 * A phi needs a definition that is live out of its block. One in the entry can cause a phi only in a
 * handler or in the entry itself. A third of small functions have none, and need no dominators.
 */
function mayNeedPhis(graph: CsrGraph, sets: VectorArray): bool {
  if (graph.hasHandlers) return true;
  let liveDefs = i32x4.splat(0);
  for (let block = 0, blockCount = graph.blockCount; block < blockCount; block++) {
    const live = sets[getSetIndex(block, block == graph.entry ? OUTPUT_SET : FactSet.Input)];
    liveDefs = v128.or(liveDefs, v128.and(live, sets[getSetIndex(block, FactSet.Kill)]));
  }
  return v128.any_true(liveDefs);
}
