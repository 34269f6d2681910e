// A binary max-heap, stored in `items` from index `base`, and heapsort.

import { IntArray } from "../memory/int-array";

/** Adds `item` to a heap of `size` items. O(log size). */
export function pushHeap(items: IntArray, base: i32, size: i32, item: i32): void {
  let index = size;
  while (index > 0) {
    const parent = (index - 1) >> 1;
    if (items[base + parent] >= item) break;
    items[base + index] = items[base + parent];
    index = parent;
  }
  items[base + index] = item;
}

/** Removes and returns the maximum of a heap of `size` items. O(log size). */
export function popHeap(items: IntArray, base: i32, size: i32): i32 {
  const maximum = items[base];
  const item = items[base + size - 1];
  let index = 0;
  for (let child = 1; child < size - 1; child = 2 * index + 1) {
    child += i32(items[base + child + 1] > items[base + child]);
    if (items[base + child] <= item) break;
    items[base + index] = items[base + child];
    index = child;
  }
  items[base + index] = item;
  return maximum;
}

/** Sorts `items` in [`start`, `end`) in ascending order. O(n log n). */
export function sortRange(items: IntArray, start: i32, end: i32): void {
  const itemCount = end - start;
  for (let size = 1; size < itemCount; size++) pushHeap(items, start, size, items[start + size]);
  for (let size = itemCount; size > 1; size--) {
    const maximum = popHeap(items, start, size);
    items[start + size - 1] = maximum;
  }
}
