import { IntArray } from "./int-array";

/** Consecutive instances of the unmanaged class `Item`, stored in the elements of an `IntArray`. */
@unmanaged
export class StructArray<Item> {
  @inline
  static fromArray<Item>(array: IntArray): StructArray<Item> {
    return changetype<StructArray<Item>>(array.getArrayAt(1));
  }

  /** The number of words that `count` items occupy. */
  @inline
  static getWordCount<Item>(count: i32): i32 {
    return count * <i32>(offsetof<Item>() >> 2);
  }

  @inline
  get(index: i32): Item {
    return changetype<Item>(changetype<usize>(this) + <usize>index * offsetof<Item>());
  }

  /** Copies the first `count` items to `destination`. */
  @inline
  copyTo(destination: StructArray<Item>, count: i32): void {
    const byteCount = <usize>count * offsetof<Item>();
    memory.copy(changetype<usize>(destination), changetype<usize>(this), byteCount);
  }
}

/** A reference to one integer field of a struct. */
@unmanaged
export class FieldReference {
  value: i32;
}

/** The fields of `struct` from `byteOffset` on, which `offsetof` gives, as a `View`. */
export function viewFields<Struct, View>(struct: Struct, byteOffset: usize): View {
  return changetype<View>(changetype<usize>(struct) + byteOffset);
}
