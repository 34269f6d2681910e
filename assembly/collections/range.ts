import { IntArray } from "../memory/int-array";
import { scratch } from "../memory/scratch";

/** The integers in [0, `length`), in ascending order. */
export function createRange(length: i32): IntArray {
  const range = scratch.allocateArray(length);
  for (let index = 0; index < length; index++) range[index] = index;
  return range;
}
