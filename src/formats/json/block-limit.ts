import { MAX_BLOCK_COUNT } from "../../validation/limits.js";

/** The shortest JSON for a block is `[],`. */
const MIN_BLOCK_LENGTH = 3;

/**
 * Whether some array or object in the JSON `text` has more than `MAX_BLOCK_COUNT` arrays or objects
 * directly inside it. `JSON.parse` would take minutes on such a text, or exhaust the heap.
 */
export function exceedsBlockLimit(text: string): boolean {
  if (text.length <= MAX_BLOCK_COUNT * MIN_BLOCK_LENGTH) return false;
  // Every supported shape has its list of blocks at depth 1 or 2.
  const childCountByDepth = new Int32Array(3);
  let depth = 0;
  let isInString = false;
  for (let offset = 0; offset < text.length; offset++) {
    const character = text[offset];
    if (character === '"') isInString = !isInString;
    else if (isInString) offset += character === "\\" ? 1 : 0;
    else if (character === "]" || character === "}") depth--;
    else if (character === "[" || character === "{") {
      if (depth <= 2 && ++childCountByDepth[depth] > MAX_BLOCK_COUNT) return true;
      if (++depth <= 2) childCountByDepth[depth] = 0;
    }
  }
  return false;
}
