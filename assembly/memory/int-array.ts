/** Guards each assertion, since `noAssert` alone would keep the loads of its condition. */
export const IS_DEBUG = !ASC_NO_ASSERT;

/** A length-prefixed array of integers in linear memory. The debug build checks every index. */
@unmanaged
export class IntArray {
  [key: number]: i32;
  length: i32;

  @inline
  @operator("[]")
  get(index: i32): i32 {
    if (IS_DEBUG) assert(<u32>index < <u32>this.length, "read index is out of bounds");
    return load<i32>(this.getAddress(index), 4);
  }

  @inline
  @operator("[]=")
  set(index: i32, value: i32): void {
    if (IS_DEBUG) assert(<u32>index < <u32>this.length, "write index is out of bounds");
    store<i32>(this.getAddress(index), value, 4);
  }

  /** Shortens the array without freeing memory. See also `scratch.trim`. */
  @inline
  truncate(length: i32): IntArray {
    if (IS_DEBUG) assert(<u32>length <= <u32>this.length, "length exceeds the array's length");
    this.length = length;
    return this;
  }

  /** Reverses the elements in [`start`, `end`). */
  reverse(start: i32, end: i32): IntArray {
    for (let low = start, high = end - 1; low < high; low++, high--) {
      const element = this.get(low);
      this.set(low, this.get(high));
      this.set(high, element);
    }
    return this;
  }

  /** The array whose length prefix is `offset` words after this array's. */
  @inline
  getArrayAt(offset: i32): IntArray {
    return changetype<IntArray>(this.getAddress(offset));
  }

  /** The inverse of `getArrayAt`. */
  @inline
  getOffsetTo(other: IntArray): i32 {
    return <i32>((changetype<usize>(other) - changetype<usize>(this)) >> 2);
  }

  @inline
  private getAddress(offset: i32): usize {
    return changetype<usize>(this) + ((<usize>offset) << 2);
  }
}

/** A fixed-size range of an array. A constant index into it needs no address arithmetic. */
@unmanaged
export class IntArrayView {
  [key: number]: i32;

  @inline
  static fromRange(array: IntArray, start: i32, length: i32): IntArrayView {
    if (IS_DEBUG) assert(start >= 0 && start + length <= array.length, "view is out of bounds");
    return changetype<IntArrayView>(array.getArrayAt(start));
  }

  @inline
  @operator("[]")
  get(index: i32): i32 {
    return load<i32>(changetype<usize>(this) + ((<usize>index) << 2), 4);
  }

  @inline
  @operator("[]=")
  set(index: i32, value: i32): void {
    store<i32>(changetype<usize>(this) + ((<usize>index) << 2), value, 4);
  }
}
