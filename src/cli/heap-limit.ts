/** Text of at most this length fits in any heap, so a small run does not load `node:v8`. */
const MAX_UNCHECKED_LENGTH = 200_000;

export const OUT_OF_MEMORY_REASON =
  "Out of memory. Raise the heap limit with NODE_OPTIONS=--max-old-space-size=MEGABYTES.";

/** Whether `length` characters that each require `bytesPerCharacter` exceed V8's heap limit. */
export async function exceedsHeapLimit(
  length: number,
  bytesPerCharacter: number,
): Promise<boolean> {
  if (length <= MAX_UNCHECKED_LENGTH) return false;
  const { getHeapStatistics } = await import("node:v8");
  return length * bytesPerCharacter > getHeapStatistics().heap_size_limit;
}
