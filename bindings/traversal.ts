// Given `blocks`, a function returns those instead of indices, which saves an array for each call.

import type { GraphHandle } from "./graph";
import {
  beginAnalysis,
  ensureResident,
  NULL_ADDRESS,
  readArray,
  readValues,
  type ValueTable,
} from "./runtime";

export function computePreorder<Block = number>(
  graph: GraphHandle,
  blocks?: ValueTable<Block>,
): Block[] {
  return readValues(beginAnalysis(graph).computePreorder(ensureResident(graph)), blocks);
}

export function computePostorder<Block = number>(
  graph: GraphHandle,
  blocks?: ValueTable<Block>,
): Block[] {
  return readValues(beginAnalysis(graph).computePostorder(ensureResident(graph)), blocks);
}

export function computeReversePostorder<Block = number>(
  graph: GraphHandle,
  blocks?: ValueTable<Block>,
): Block[] {
  return readValues(beginAnalysis(graph).computeReversePostorder(ensureResident(graph)), blocks);
}

export function computeBreadthFirstOrder<Block = number>(
  graph: GraphHandle,
  blocks?: ValueTable<Block>,
): Block[] {
  return readValues(beginAnalysis(graph).computeBreadthFirstOrder(ensureResident(graph)), blocks);
}

/** `undefined` if the graph has a cycle. */
export function computeTopologicalOrder(graph: GraphHandle): number[] | undefined {
  const order = beginAnalysis(graph).computeTopologicalOrder(ensureResident(graph));
  return order === NULL_ADDRESS ? undefined : readArray(order);
}

export function collectUnreachableBlocks<Block = number>(
  graph: GraphHandle,
  blocks?: ValueTable<Block>,
): Block[] {
  return readValues(beginAnalysis(graph).collectUnreachableBlocks(ensureResident(graph)), blocks);
}

export function collectColdBlocks<Block = number>(
  graph: GraphHandle,
  blocks?: ValueTable<Block>,
): Block[] {
  return readValues(beginAnalysis(graph).collectColdBlocks(ensureResident(graph)), blocks);
}
