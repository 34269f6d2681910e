// Liveness and phis from plain arrays of indices, which are written directly into Wasm memory. That
// is the fastest input, and for a small function a copy through an `IntBuffer` costs as much as
// the kernel does.
//
// A getter that calls the library can make memory grow. Writes to the old view are then lost, so
// each function compares its view with `heap` afterwards.

import { FactSet, MAX_DENSE_BLOCK_COUNT, NONE } from "../assembly/layout";
import { takeBlockSets, type IndexSets } from "./block-sets";
import type { GraphHandle } from "./graph";
import { isIndex } from "./input-checks";
import { beginAnalysis, beginQuery, ensureResident } from "./runtime";
import { toAddress } from "./runtime/address";
import { heap } from "./runtime/heap";
import { releaseReservation, reserveWords } from "./runtime/segment-cache";

export type VariableKernel = "computeLiveness" | "placePhis";

/** The most values that all sets of one problem may list. */
export const MAX_PAIR_COUNT = 100_000_000;

/** Up to this many variables, each list becomes one word. */
const MASK_SIZE = 32;
/** Enough for the pairs of most functions. Others are written twice. */
const ESTIMATED_WORDS_PER_BLOCK = 8;
const ESTIMATED_EXTRA_WORDS = 1024;

/**
 * Runs `kernel` on one list of `uses` and one of `defs` for each block. Returns null unless all are
 * arrays of indices below `variableCount`, within `MAX_PAIR_COUNT`, and `undefined` if the result is too large.
 */
export function solveIndexLists(
  kernel: VariableKernel,
  graph: GraphHandle,
  uses: readonly unknown[],
  defs: readonly unknown[],
  blockCount: number,
  variableCount: number,
): IndexSets | undefined | null {
  // If it were loaded after the reservation, the reserved words could not be freed.
  beginQuery(graph);
  ensureResident(graph);
  if (variableCount <= MASK_SIZE && blockCount <= MAX_DENSE_BLOCK_COUNT) {
    const sets = solveAsMasks(kernel, graph, uses, defs, blockCount, variableCount);
    if (sets !== undefined) return sets;
  }
  return solveAsPairs(kernel, graph, uses, defs, blockCount, variableCount);
}

/** `undefined` if a list is invalid or the sweeps exceeded their work limit. */
function solveAsMasks(
  kernel: VariableKernel,
  graph: GraphHandle,
  uses: readonly unknown[],
  defs: readonly unknown[],
  blockCount: number,
  variableCount: number,
): IndexSets | undefined {
  const size = 1 + 2 * blockCount;
  const start = reserveWords(size);
  const words = heap;
  let sets;
  try {
    words[start] = size - 1;
    for (let block = 0; block < blockCount; block++) {
      const offset = (start + 1 + 2 * block) | 0;
      if (!writeMask(words, offset, uses[block], variableCount)) return undefined;
      if (!writeMask(words, (offset + 1) | 0, defs[block], variableCount)) return undefined;
    }
    if (words !== heap) return undefined;
    const placesPhis = kernel === "placePhis" ? 1 : 0;
    sets = beginAnalysis(graph).sweepMasks(
      ensureResident(graph),
      toAddress(start),
      variableCount,
      placesPhis,
    );
  } finally {
    releaseReservation(start, size);
  }
  return takeBlockSets(sets);
}

/** Returns whether `variables` is valid. */
function writeMask(
  words: Int32Array,
  offset: number,
  variables: unknown,
  variableCount: number,
): boolean {
  if (!Array.isArray(variables)) return false;
  let mask = 0;
  for (let index = 0; index < variables.length; index++) {
    const variable: unknown = variables[index];
    if (!isIndex(variable, variableCount)) return false;
    mask |= 1 << variable;
  }
  words[offset] = mask;
  return true;
}

function solveAsPairs(
  kernel: VariableKernel,
  graph: GraphHandle,
  uses: readonly unknown[],
  defs: readonly unknown[],
  blockCount: number,
  variableCount: number,
): IndexSets | undefined | null {
  let requiredSize = ESTIMATED_WORDS_PER_BLOCK * blockCount + ESTIMATED_EXTRA_WORDS;
  while (requiredSize <= 2 * MAX_PAIR_COUNT) {
    const size = requiredSize;
    const start = reserveWords(size);
    const words = heap;
    let sets;
    try {
      const end = writeBlocks(
        words,
        start + 1,
        start + size,
        uses,
        defs,
        blockCount,
        variableCount,
      );
      if (end === NONE) return null;
      requiredSize = end - start;
      if (requiredSize > size || words !== heap) continue;
      words[start] = requiredSize - 1;
      const kernels = beginAnalysis(graph);
      sets =
        kernel === "placePhis"
          ? kernels.placePhis(ensureResident(graph), toAddress(start), variableCount)
          : kernels.computeLiveness(ensureResident(graph), toAddress(start), variableCount);
    } finally {
      releaseReservation(start, size);
    }
    return takeBlockSets(sets);
  }
  return null;
}

/** Writes the pairs that fit before `limit`. Returns where all would end, or `NONE` if invalid. */
function writeBlocks(
  words: Int32Array,
  start: number,
  limit: number,
  uses: readonly unknown[],
  defs: readonly unknown[],
  blockCount: number,
  variableCount: number,
): number {
  let end = start;
  for (let block = 0; block < blockCount && end !== NONE; block++) {
    const key = block * FactSet.Count;
    end = writePairs(words, end, limit, key + FactSet.Gen, uses[block], variableCount);
    if (end === NONE) break;
    end = writePairs(words, end, limit, key + FactSet.Kill, defs[block], variableCount);
  }
  return end;
}

function writePairs(
  words: Int32Array,
  start: number,
  limit: number,
  key: number,
  variables: unknown,
  variableCount: number,
): number {
  if (!Array.isArray(variables)) return NONE;
  const { length } = variables;
  const end = start + 2 * length;
  if (end > limit) return end;
  for (let index = 0, offset = start; index < length; index++, offset = (offset + 2) | 0) {
    const variable: unknown = variables[index];
    if (!isIndex(variable, variableCount)) return NONE;
    words[offset] = key;
    words[(offset + 1) | 0] = variable;
  }
  return end;
}
