// Finds what is wrong with a graph's arrays. The bindings only detect that something is, while they
// copy them, so these functions are off the constructors' fast path.

import { CsrSource, type SuccessorListSource } from "../../bindings";
import { isIndex, isList } from "./arguments";
import { createIndexError, createNumberError, createTypeError } from "./errors";
import { validateEdgeCount } from "./limits";

/** Throws the error for a source that the bindings have rejected. */
export function throwInvalidSourceError(source: SuccessorListSource | CsrSource): never {
  if (source instanceof CsrSource) validateCsr(source);
  else validateSuccessorLists(source.successors, source.handlers);
  throw new TypeError("The graph's arrays changed while they were being read.");
}

/**
 * Throws unless each of `successors` and `handlers` is a list of block indices. A block's handlers
 * may be `undefined` or `null`. O(blocks + edges), and O(blocks) past the edge limit.
 */
export function validateSuccessorLists(
  successors: ArrayLike<unknown>,
  handlers: ArrayLike<unknown> = [],
): void {
  const successorCount = countTargets("successors", successors, false);
  validateEdgeCount(successorCount + countTargets("handlers", handlers, true));
  validateTargets("successors", successors, successors.length);
  validateTargets("handlers", handlers, successors.length);
}

/** Throws unless `source` is a graph in compressed sparse rows. O(blocks + edges). */
function validateCsr(source: CsrSource): void {
  const { blockCount, edgeCount, offsets, targets, firstHandlers } = source;
  const createOffsetError = (index: number, expected: string): Error =>
    createNumberError(`offsets[${index}]`, expected, offsets[index]);

  if (offsets[0] !== 0) throw createOffsetError(0, "0");
  for (let index = 1; index <= blockCount; index++) {
    const previous = offsets[index - 1];
    if (isIndex(offsets[index], edgeCount + 1) && offsets[index] >= previous) continue;
    const range = `from ${previous} (the previous offset) to ${edgeCount} (targets.length)`;
    throw createOffsetError(index, `an integer ${range}`);
  }
  if (offsets[blockCount] !== edgeCount) {
    throw createOffsetError(blockCount, `${edgeCount} (targets.length)`);
  }

  for (let block = 0; block < blockCount; block++) {
    const firstEdge = offsets[block];
    const endEdge = offsets[block + 1];
    const firstHandler = firstHandlers?.[block] ?? endEdge;
    if (firstHandler < firstEdge || firstHandler > endEdge) {
      const expected = `within the block's edge range [${firstEdge}, ${endEdge}]`;
      throw createNumberError(`firstHandlers[${block}]`, expected, firstHandler);
    }
    for (let edge = firstEdge; edge < endEdge; edge++) {
      if (isIndex(targets[edge], blockCount)) continue;
      const name = `targets[${edge}], an edge of block ${block},`;
      throw createIndexError(name, targets[edge], blockCount);
    }
  }
}

function countTargets(name: string, lists: ArrayLike<unknown>, isOptional: boolean): number {
  let targetCount = 0;
  for (let block = 0; block < lists.length; block++) {
    const list = lists[block];
    if (isList(list)) targetCount += list.length;
    else if (list != null || !isOptional) {
      throw createTypeError(`${name}[${block}]`, "an array", list);
    }
  }
  return targetCount;
}

function validateTargets(name: string, lists: ArrayLike<unknown>, blockCount: number): void {
  for (let block = 0; block < lists.length; block++) {
    const list = (lists[block] ?? []) as ArrayLike<unknown>;
    for (let index = 0; index < list.length; index++) {
      if (isIndex(list[index], blockCount)) continue;
      throw createIndexError(`${name}[${block}][${index}]`, list[index], blockCount);
    }
  }
}
