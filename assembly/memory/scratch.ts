// The only allocator: a stack above the data that the bindings keep resident. The bindings reset it
// before each operation and persist the result, so a kernel does not have to release anything.

import { SCRATCH_TOP, SIMD_PADDING_WORDS } from "../layout";
import { grow } from "./imports";
import { IntArray, IS_DEBUG } from "./int-array";

const WORDS_PER_PAGE = 16384;
/** The debug build fills short arrays with this, so that an uninitialized read fails a test. */
const POISON = 0x5a5a5a5a;
const MAX_POISONED_LENGTH = 256;

@unmanaged
export class scratch {
  /** The index of the first free word, to pass to `release`. */
  @inline
  static getTop(): i32 {
    return load<i32>(SCRATCH_TOP << 2);
  }

  /** Frees everything allocated since `getTop` returned `top`. */
  @inline
  static release(top: i32): void {
    store<i32>(SCRATCH_TOP << 2, top);
  }

  /**
   * An uninitialized array. O(1), so an upper bound on the length costs only address space.
   * A length that has overflowed to a negative value is read as unsigned, and runs out of memory.
   */
  @inline
  static allocateArray(length: i32): IntArray {
    if (IS_DEBUG) assert(length >= 0, "length has overflowed");
    const start = scratch.getTop();
    const requiredWords = <u64>(<u32>(start + 1 + SIMD_PADDING_WORDS)) + <u64>(<u32>length);
    if (requiredWords > <u64>(<u32>(memory.size() * WORDS_PER_PAGE)))
      grow(<f64>(<i64>requiredWords));
    scratch.release(start + 1 + length);
    const array = changetype<IntArray>((<usize>start) << 2);
    array.length = length;
    if (IS_DEBUG && length < MAX_POISONED_LENGTH) fillArray(array, POISON);
    return array;
  }

  static allocateFilled(length: i32, value: i32): IntArray {
    const array = scratch.allocateArray(length);
    fillArray(array, value);
    return array;
  }

  @inline
  static allocateZeroed(length: i32): IntArray {
    return scratch.allocateFilled(length, 0);
  }

  /** A record with `fieldCount` uninitialized fields and no arrays yet. */
  @inline
  static allocateRecord<T>(fieldCount: i32): T {
    return changetype<T>(scratch.allocateArray(fieldCount));
  }

  /** An uninitialized instance of an unmanaged class. It is not relocatable, so it cannot be a result. */
  @inline
  static allocateObject<T>(): T {
    return changetype<T>(scratch.allocateArray((<i32>(offsetof<T>() + 3)) >> 2).getArrayAt(1));
  }

  static copyArray(source: IntArray): IntArray {
    const array = scratch.allocateArray(source.length);
    moveArray(source, array);
    return array;
  }

  /** Shortens the topmost array to `length`, and frees the remainder. */
  @inline
  static trim(array: IntArray, length: i32): IntArray {
    if (IS_DEBUG) assert(isTopmost(array), "only the topmost array can be trimmed");
    scratch.release(scratch.getTop() - array.length + length);
    return array.truncate(length);
  }

  /** Appends `count` uninitialized elements, at least one, to the topmost array. */
  static extend(array: IntArray, count: i32): void {
    if (IS_DEBUG) assert(isTopmost(array), "only the topmost array can be extended");
    scratch.allocateArray(count - 1);
    array.length += count;
  }

  /** Frees everything allocated since `top` except `array`, and returns `array` relocated to `top`. */
  static releaseAllExcept<T extends IntArray>(top: i32, array: T): T {
    const destination = changetype<IntArray>((<usize>top) << 2);
    moveArray(array, destination);
    scratch.release(top + 1 + destination.length);
    return changetype<T>(destination);
  }
}

/**
 * `count * size`, saturated so that allocating a product that overflows runs out of memory. Use it
 * wherever both factors depend on the input.
 */
export function multiplySizes(count: i32, size: i32): i32 {
  return <i32>min(<u64>(<u32>count) * <u64>(<u32>size), <u64>i32.MAX_VALUE);
}

/** The index of the first word after the module's static data. */
export function getHeapBase(): i32 {
  return <i32>((__heap_base + 3) >> 2);
}

function isTopmost(array: IntArray): bool {
  return changetype<usize>(array.getArrayAt(1 + array.length)) == (<usize>scratch.getTop()) << 2;
}

// `memory.fill` and `memory.copy` call into the engine, which costs more than a typical array does.
// These SIMD loops overrun the end of the destination, so it must be the topmost array.

function fillArray(array: IntArray, value: i32): void {
  const values = i32x4.splat(value);
  for (let index = 0, length = array.length; index < length; index += 8) {
    const address = changetype<usize>(array.getArrayAt(index));
    v128.store(address, values, 4);
    v128.store(address, values, 20);
  }
}

/** Copies an array and its length prefix. They may overlap if `destination` has the lower address. */
export function moveArray(source: IntArray, destination: IntArray): void {
  for (let index = 0, length = source.length; index <= length; index += 8) {
    const from = changetype<usize>(source.getArrayAt(index));
    const to = changetype<usize>(destination.getArrayAt(index));
    v128.store(to, v128.load(from));
    v128.store(to, v128.load(from, 16), 16);
  }
}

/**
 * Copies `max(element, minimum)` for each element of `source` to `destination`, from index `offset`.
 * It may overwrite `SIMD_PADDING_WORDS` more.
 */
export function copyClamped(
  source: IntArray,
  destination: IntArray,
  offset: i32,
  minimum: i32,
): void {
  const minimums = i32x4.splat(minimum);
  for (let index = 0, length = source.length; index < length; index += 8) {
    const from = changetype<usize>(source.getArrayAt(index));
    const to = changetype<usize>(destination.getArrayAt(offset + index));
    v128.store(to, i32x4.max_s(v128.load(from, 4), minimums), 4);
    v128.store(to, i32x4.max_s(v128.load(from, 20), minimums), 20);
  }
}
