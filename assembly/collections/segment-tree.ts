import { NONE } from "../layout";
import { IntArray } from "../memory/int-array";
import { scratch } from "../memory/scratch";

/**
 * A segment tree for range-minimum queries in O(log n). The keys are the second half of the array,
 * and node `i` of the first half is the minimum of nodes `2i` and `2i + 1`.
 */
@unmanaged
export class SegmentTree extends IntArray {
  /** O(keys). The result is the topmost array. */
  static build(keys: IntArray): SegmentTree {
    const keyCount = keys.length;
    const tree = changetype<SegmentTree>(scratch.allocateArray(2 * keyCount));
    for (let index = 0; index < keyCount; index++) tree.set(keyCount + index, keys[index]);
    for (let node = keyCount - 1; node > 0; node--) tree.updateNode(node);
    return tree;
  }

  @inline
  getKey(index: i32): i32 {
    return this.get((this.length >> 1) + index);
  }

  setKey(index: i32, key: i32): void {
    const leaf = (this.length >> 1) + index;
    this.set(leaf, key);
    for (let node = leaf >> 1; node > 0; node >>= 1) this.updateNode(node);
  }

  /** The index of the minimum key in [`start`, `end`), or `NONE` if no key is less than `bound`. */
  findMinIndex(start: i32, end: i32, bound: i32): i32 {
    const keyCount = this.length >> 1;
    let minimum = bound;
    let node = NONE;
    for (
      let left = keyCount + start, right = keyCount + end;
      left < right;
      left >>= 1, right >>= 1
    ) {
      // The nodes at both ends lie within the range, whether or not their parents do.
      if (this.get(left) < minimum) minimum = this.get((node = left));
      if (this.get(right - 1) < minimum) minimum = this.get((node = right - 1));
      left++;
    }
    if (node == NONE) return NONE;
    while (node < keyCount) node = 2 * node + i32(this.get(2 * node) != minimum);
    return node - keyCount;
  }

  @inline
  private updateNode(node: i32): void {
    this.set(node, min(this.get(2 * node), this.get(2 * node + 1)));
  }
}
