import { IntArray, IS_DEBUG } from "./int-array";
import { multiplySizes, scratch } from "./scratch";

/** Contiguous instances of the unmanaged class `T`. They may hold addresses, so it cannot be a result. */
@unmanaged
export class ObjectArray<T> {
  [key: number]: T;

  static allocate<T>(length: i32): ObjectArray<T> {
    return changetype<ObjectArray<T>>(
      scratch.allocateArray(multiplySizes(length, getWordCount<T>())),
    );
  }

  /** Every field of every element is 0, false or null. */
  static allocateZeroed<T>(length: i32): ObjectArray<T> {
    const words = scratch.allocateZeroed(multiplySizes(length, getWordCount<T>()));
    return changetype<ObjectArray<T>>(words);
  }

  @inline
  @operator("[]")
  get(index: i32): T {
    const words = changetype<IntArray>(this);
    const offset = index * getWordCount<T>();
    if (IS_DEBUG) assert(<u32>offset < <u32>words.length, "read index is out of bounds");
    return changetype<T>(words.getArrayAt(1 + offset));
  }
}

function getWordCount<T>(): i32 {
  return (<i32>(offsetof<T>() + 3)) >> 2;
}
