import { IntArray } from "../memory/int-array";
import { scratch } from "../memory/scratch";

/** The blocks whose flag equals `value`, in ascending order. The result is the topmost array. */
export function filterBlocksByFlag(flagByBlock: IntArray, value: i32): IntArray {
  const blocks = scratch.allocateArray(flagByBlock.length);
  let matchCount = 0;
  for (let block = 0; block < flagByBlock.length; block++) {
    blocks[matchCount] = block;
    matchCount += i32(flagByBlock[block] == value);
  }
  return scratch.trim(blocks, matchCount);
}
