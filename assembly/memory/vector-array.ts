import { IntArray, IS_DEBUG } from "./int-array";
import { multiplySizes, scratch } from "./scratch";

export const WORDS_PER_VECTOR = 4;

/** An array of 128-bit vectors, each used as a bit set. The debug build checks every index. */
@unmanaged
export class VectorArray {
  [key: number]: v128;
  private wordCount: i32;

  static allocate(length: i32): VectorArray {
    alignNextArray();
    return changetype<VectorArray>(scratch.allocateArray(multiplySizes(length, WORDS_PER_VECTOR)));
  }

  static allocateZeroed(length: i32): VectorArray {
    alignNextArray();
    return changetype<VectorArray>(scratch.allocateZeroed(multiplySizes(length, WORDS_PER_VECTOR)));
  }

  /** Writes `vector` over the elements of `array`, from `byteOffset` bytes into the first. */
  @inline
  static storeUnaligned(array: IntArray, byteOffset: i32, vector: v128): void {
    if (IS_DEBUG)
      assert(
        byteOffset >= 0 && (byteOffset + 15) >> 2 < array.length,
        "byteOffset is out of bounds",
      );
    v128.store(changetype<usize>(array) + <usize>byteOffset, vector, 4, 1);
  }

  @inline
  @operator("[]")
  get(index: i32): v128 {
    return v128.load(this.getAddress(index), 4);
  }

  @inline
  @operator("[]=")
  set(index: i32, value: v128): void {
    v128.store(this.getAddress(index), value, 4);
  }

  /** Sets bit `bit % 128` of the vector at `index`. */
  @inline
  setBit(index: i32, bit: i32): void {
    changetype<IntArray>(this)[WORDS_PER_VECTOR * index + ((bit >> 5) & 3)] |= 1 << (bit & 31);
  }

  /** Adds `bits` to the vector at `index`, and returns whether that changed it. */
  @inline
  addBits(index: i32, bits: v128): bool {
    const previous = this.get(index);
    this.set(index, v128.or(previous, bits));
    return v128.any_true(v128.andnot(bits, previous));
  }

  @inline
  private getAddress(index: i32): usize {
    if (IS_DEBUG) assert(<u32>index < (<u32>this.wordCount) >> 2, "vector index is out of bounds");
    return changetype<usize>(this) + ((<usize>index) << 4);
  }
}

/** Pads scratch memory, so that no vector of the next array spans two cache lines. */
function alignNextArray(): void {
  scratch.allocateArray((2 - scratch.getTop()) & (WORDS_PER_VECTOR - 1));
}
