import { MAX_BLOCK_COUNT, MAX_EDGE_COUNT } from "../../bindings";

export { MAX_BLOCK_COUNT, MAX_EDGE_COUNT };

export function validateBlockCount(blockCount: number): void {
  if (blockCount < 1 || blockCount > MAX_BLOCK_COUNT) throw createBlockCountError(blockCount);
}

export function validateEdgeCount(edgeCount: number): void {
  if (edgeCount > MAX_EDGE_COUNT) throw createLimitError(edgeCount, MAX_EDGE_COUNT, "edges");
}

function createBlockCountError(blockCount: number): RangeError {
  if (blockCount > MAX_BLOCK_COUNT) return createLimitError(blockCount, MAX_BLOCK_COUNT, "blocks");
  return new RangeError("The graph is empty, but needs at least one block: its entry.");
}

function createLimitError(count: number, limit: number, unitName: string): RangeError {
  return new RangeError(`The graph has at least ${count} ${unitName}, but the limit is ${limit}.`);
}
