import { IntArray, IS_DEBUG } from "./int-array";

/**
 * A relocatable record: an array that holds a table of fields, followed by the arrays that those
 * fields refer to. Scalar fields use `get` and `set`. layout.ts describes the format.
 */
@unmanaged
export class PackedRecord extends IntArray {
  @inline
  getArray(field: i32): IntArray {
    return this.getArrayAt(this.get(field));
  }

  /** `getArray` for a field whose type is a subclass of `IntArray`. */
  @inline
  getRecord<T extends IntArray>(field: i32): T {
    return changetype<T>(this.getArray(field));
  }

  /**
   * Stores `array` in `field`, extends the record to the end of `array`, and returns `array`.
   * Arrays must be attached in allocation order. The last one may be attached again after a resize.
   */
  @inline
  attach(field: i32, array: IntArray): IntArray {
    const offset = this.getOffsetTo(array);
    if (IS_DEBUG) {
      const isAfterRecord =
        changetype<usize>(array) > changetype<usize>(this.getArrayAt(this.length));
      assert(isAfterRecord || this.get(field) == offset, "array is not in allocation order");
    }
    this.set(field, offset);
    this.length = offset + array.length;
    return array;
  }
}
