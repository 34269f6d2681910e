/** Returns the block name for a node id. networkx writes a tuple id as an array. */
export function formatNodeId(id: unknown): string {
  if (Number.isInteger(id) && !Number.isSafeInteger(id)) {
    throw new RangeError(
      `A node id near ${id} is too large for a JSON number. Write it as a string.`,
    );
  }
  return typeof id === "string" ? id : JSON.stringify(id);
}
