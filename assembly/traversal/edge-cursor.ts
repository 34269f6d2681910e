import { IntArray } from "../memory/int-array";

/**
 * A pointer into an array of pairs `source, target`. It needs one register where an array and an
 * index need two, which avoids spills in the depth-first search on x64.
 */
@unmanaged
export class EdgeCursor {
  source: i32;
  target: i32;

  /** The pair that starts at `pairs[index]`. */
  @inline
  static fromIndex(pairs: IntArray, index: i32): EdgeCursor {
    return changetype<EdgeCursor>(pairs.getArrayAt(1 + index));
  }

  /** The inverse of `fromIndex`. */
  @inline
  getIndex(pairs: IntArray): i32 {
    return pairs.getOffsetTo(changetype<IntArray>(this)) - 1;
  }

  @inline
  moveBack(pairCount: i32): EdgeCursor {
    return changetype<EdgeCursor>(changetype<usize>(this) - <usize>(pairCount << 3));
  }

  @inline
  get previous(): EdgeCursor {
    return this.moveBack(1);
  }

  @inline
  get next(): EdgeCursor {
    return this.moveBack(-1);
  }

  @inline
  set(source: i32, target: i32): EdgeCursor {
    this.source = source;
    this.target = target;
    return this;
  }
}
