// Reads of a kernel's result, which the next operation overwrites. Each one copies, so no view of
// scratch memory exists that could outlive its operation.

import { toAddress, toWordIndex, type Address } from "./address";
import { copyToArray, mapToArray, type ValueTable } from "./copy-to-array";
import { getArrayStart } from "./handle";
import { heap } from "./heap";

export function readArray(address: Address<"IntArray">): number[] {
  const start = toWordIndex(address);
  return copyToArray(heap, start + 1, heap[start]);
}

/** As `readArray`, with each element replaced by its value. */
export function readValues<Value>(
  address: Address<"IntArray">,
  values: ValueTable<Value>,
): Value[] {
  const start = toWordIndex(address);
  return mapToArray(heap, start + 1, heap[start], values);
}

/** The value of a record's scalar field. */
export function readField(record: Address, field: number): number {
  return heap[toWordIndex(record) + 1 + field];
}

export function readArrayField(record: Address, field: number): number[] {
  const words = heap;
  const start = getArrayStart(words, toWordIndex(record), field);
  return copyToArray(words, start, words[start - 1]);
}

/** Copies a record's array `field` to `destination`, from index `offset` on. */
export function copyArrayField(
  record: Address,
  field: number,
  destination: Int32Array,
  offset: number,
): void {
  const start = getArrayStart(heap, toWordIndex(record), field);
  destination.set(heap.subarray(start, start + heap[start - 1]), offset);
}

/** The address of the array or record that is nested in `record` as `field`. */
export function getFieldAddress<Kind extends string>(
  record: Address,
  field: number,
): Address<Kind> {
  return toAddress(toWordIndex(record) + readField(record, field));
}
