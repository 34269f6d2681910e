// Persistent records (see assembly/layout.ts), and reads of them. A read calls no kernel, works on
// an evicted record too, and may happen at any time.

import { copyToArray } from "./copy-to-array";
import type { Segment } from "./segment";

declare const handleKind: unique symbol;

/**
 * An opaque reference that keeps a record alive. `Kind` is the name of the record's class in
 * assembly/, so a handle of one kind does not type-check as another.
 */
export interface RecordHandle<Kind extends string = string> {
  readonly [handleKind]: Kind;
}

/** What a handle is. It changes when a small record is loaded into another segment. */
export class RecordLocation<Kind extends string = string> implements RecordHandle<Kind> {
  declare readonly [handleKind]: Kind;

  constructor(
    public segment: Segment,
    /** The index within the segment of the record's length word. */
    public offset: number,
  ) {}
}

export function getLocation(handle: RecordHandle): RecordLocation {
  return handle as RecordLocation;
}

/** The array that has the record now. It changes when an operation begins or memory grows. */
export function getWords(handle: RecordHandle): Int32Array {
  return (handle as RecordLocation).segment.words;
}

/** The index of the record's length word in `getWords(handle)`. */
export function getRecordStart(handle: RecordHandle): number {
  const location = handle as RecordLocation;
  return (location.segment.base + location.offset) | 0;
}

/** The index of the first element of the array `field`, in the record at `words[recordStart]`. */
export function getArrayStart(words: Int32Array, recordStart: number, field: number): number {
  return (recordStart + words[(recordStart + 1 + field) | 0] + 1) | 0;
}

/** The record's size in words, with its length word. */
export function getRecordSize(handle: RecordHandle): number {
  return 1 + getWords(handle)[getRecordStart(handle)];
}

/** The value of a scalar field. */
export function getField(handle: RecordHandle, field: number): number {
  return getWords(handle)[getRecordStart(handle) + 1 + field];
}

export function getArrayLength(handle: RecordHandle, field: number): number {
  return getElement(handle, field, -1);
}

/** An element of the array `field`. `index` is not checked. */
export function getElement(handle: RecordHandle, field: number, index: number): number {
  const words = getWords(handle);
  return words[(getArrayStart(words, getRecordStart(handle), field) + index) | 0];
}

/** The elements of the array `field` from `start` up to `end`, as a plain array. */
export function copyElements(
  handle: RecordHandle,
  field: number,
  start = 0,
  end = getArrayLength(handle, field),
): number[] {
  const words = getWords(handle);
  const arrayStart = getArrayStart(words, getRecordStart(handle), field);
  return copyToArray(words, arrayStart + start, end - start);
}
