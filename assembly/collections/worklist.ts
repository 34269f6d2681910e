import { NONE } from "../layout";
import { IntArray } from "../memory/int-array";
import { scratch } from "../memory/scratch";

/**
 * A set of integers that are removed in ascending sweeps: each removal takes the next member after
 * the previous one, and wraps around at the end. Amortised O(log capacity) for each operation, so a
 * sweep costs what it removes.
 *
 * The members are the leaves of an implicit 32-ary tree with one bit for each node. The children of
 * node `n` are the bits of `words[n]`, and the root is node 1. An inner node's bit is set if any
 * leaf below it is, and is cleared only when a search finds none.
 */
@unmanaged
export class Worklist {
  private words: IntArray;
  /** The node of the integer 0. */
  private firstLeaf: i32;
  /** The leaf at which the next search starts. */
  private cursor: i32;

  /** An empty worklist for the integers below `capacity`. */
  static allocate(capacity: i32): Worklist {
    let firstLeaf = 32;
    while (firstLeaf < capacity) firstLeaf <<= 5;
    const worklist = scratch.allocateObject<Worklist>();
    worklist.words = scratch.allocateZeroed(((firstLeaf + capacity) >> 5) + 2);
    worklist.firstLeaf = firstLeaf;
    worklist.cursor = firstLeaf;
    return worklist;
  }

  @inline
  add(item: i32): void {
    const words = this.words;
    let node = this.firstLeaf + item;
    let siblings: i32;
    do {
      siblings = words[node >> 5];
      words[node >> 5] = siblings | (1 << (node & 31));
      node >>= 5;
    } while (siblings == 0 && node > 1);
  }

  /** Makes the next removal search from `item`. */
  @inline
  seek(item: i32): void {
    this.cursor = this.firstLeaf + item;
  }

  /** Removes and returns the next member, or returns `NONE` if there is none. */
  @inline
  removeNext(): i32 {
    let leaf = this.cursor;
    const candidates = this.words[leaf >> 5] & (-1 << (leaf & 31));
    leaf = candidates ? (leaf & ~31) | ctz(candidates) : this.findNextLeaf(leaf);
    if (leaf == NONE) return NONE;
    this.clearNode(leaf);
    this.cursor = leaf + 1;
    return leaf - this.firstLeaf;
  }

  /** The first member's leaf from `start` on, or else from the first leaf on, or else `NONE`. */
  private findNextLeaf(start: i32): i32 {
    const words = this.words;
    let node = start;
    while (true) {
      const parent = node >> 5;
      const candidates = words[parent] & (-1 << (node & 31));
      if (candidates) {
        node = (parent << 5) | ctz(candidates);
        if (node >= this.firstLeaf) return node;
        node <<= 5;
      } else if (parent > 1) {
        if (words[parent] == 0) this.clearNode(parent);
        node = parent + 1;
      } else {
        if (words[1] == 0) return NONE;
        node = 32;
      }
    }
  }

  @inline
  private clearNode(node: i32): void {
    this.words[node >> 5] &= ~(1 << (node & 31));
  }
}
