// AssemblyScript: exports the members of memory/ and collections/ for their unit tests.

import { ParentIndex } from "../../../assembly/collections/parent-index";
import { SegmentTree } from "../../../assembly/collections/segment-tree";
import { IntArray, IntArrayView } from "../../../assembly/memory/int-array";
import { PackedRecord } from "../../../assembly/memory/packed-record";
import { scratch } from "../../../assembly/memory/scratch";

export { popHeap, pushHeap, sortRange } from "../../../assembly/collections/binary-heap";
export { filterBlocksByFlag } from "../../../assembly/collections/filter";
export { createRange } from "../../../assembly/collections/range";
export { assignTreeIntervals } from "../../../assembly/collections/tree-intervals";
export { getHeapBase, multiplySizes } from "../../../assembly/memory/scratch";

export function getTop(): i32 {
  return scratch.getTop();
}

export function release(top: i32): void {
  scratch.release(top);
}

export function allocateArray(length: i32): IntArray {
  return scratch.allocateArray(length);
}

export function allocateFilled(length: i32, value: i32): IntArray {
  return scratch.allocateFilled(length, value);
}

export function copyArray(source: IntArray): IntArray {
  return scratch.copyArray(source);
}

export function trim(array: IntArray, length: i32): IntArray {
  return scratch.trim(array, length);
}

export function extend(array: IntArray, count: i32): void {
  scratch.extend(array, count);
}

export function releaseAllExcept(top: i32, array: IntArray): IntArray {
  return scratch.releaseAllExcept(top, array);
}

export function getElement(array: IntArray, index: i32): i32 {
  return array[index];
}

export function setElement(array: IntArray, index: i32, value: i32): void {
  array[index] = value;
}

export function getViewElement(array: IntArray, start: i32, length: i32, index: i32): i32 {
  return IntArrayView.fromRange(array, start, length)[index];
}

export function attach(record: PackedRecord, field: i32, array: IntArray): void {
  record.attach(field, array);
}

export function getArray(record: PackedRecord, field: i32): IntArray {
  return record.getArray(field);
}

export function buildSegmentTree(keys: IntArray): SegmentTree {
  return SegmentTree.build(keys);
}

export function setKey(tree: SegmentTree, index: i32, key: i32): void {
  tree.setKey(index, key);
}

export function findMinIndex(tree: SegmentTree, start: i32, end: i32, bound: i32): i32 {
  return tree.findMinIndex(start, end, bound);
}

export function findCommonAncestor(parentByNode: IntArray, a: i32, b: i32): i32 {
  return ParentIndex.fromParents(parentByNode).findCommonAncestor(a, b);
}
