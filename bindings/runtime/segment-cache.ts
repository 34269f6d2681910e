// Wasm memory as a cache, so that users have nothing to dispose.
//
//   | resident segments ... | scratch ...
//   ^ heapBase              ^ residentEnd
//
// Results are appended at `residentEnd`. Past a threshold, every segment is evicted to an ordinary
// array, which the garbage collector frees with its last handle. A record is loaded again when a
// kernel next needs it. Eviction happens only when an operation begins, so addresses are valid
// until then; any user code may begin one. Sizes and indices are in 32-bit words.

import { SCRATCH_TOP } from "../../assembly/layout";
import { toAddress, toWordIndex, type Address } from "./address";
import { getLocation, getRecordSize, RecordLocation, type RecordHandle } from "./handle";
import { allocateScratch, ensureCapacity, heap, initializeHeap, MAX_HEAP_WORDS } from "./heap";
import type { Kernels } from "./instance";
import { Segment } from "./segment";

/** 2 KiB: the most that a small record keeps alive. A larger record has a segment of its own. */
const SHARED_SEGMENT_WORDS = 512;
/** Up to this size, a loop copies a record faster than `set`, which needs a new view. */
const MAX_LOOP_COPY_WORDS = 64;
/** What may be written between evictions, before large and reloaded records add to it. */
const EVICTION_INTERVAL_WORDS = 1 << 20;
/** Enough scratch memory for an analysis, as a multiple of its input's size. */
export const ANALYSIS_SCRATCH_FACTOR = 12;
/** The same for a query or an edit. */
const QUERY_SCRATCH_FACTOR = 2;

let kernels: Kernels | undefined;
let heapBase = 0;
let residentEnd = 0;
const residentSegments: Segment[] = [];
/** The segment that small records join, while it ends at `residentEnd`. */
let openSegment: Segment | undefined;
let evictionThreshold = 0;
/** The size of the largest record persisted since the last eviction. */
let maxRecordWords = 0;
/** Nothing is evicted while a reservation is open. */
let reservationCount = 0;

/** Begins an analysis of `input`. */
export function beginAnalysis(input: RecordHandle): Kernels {
  return beginOperation(ANALYSIS_SCRATCH_FACTOR * getLocation(input).segment.length);
}

/** Begins a query or an edit of `input`. */
export function beginQuery(input: RecordHandle): Kernels {
  return beginOperation(QUERY_SCRATCH_FACTOR * getLocation(input).segment.length);
}

/** Begins an operation that may need `requiredWords` of scratch memory, which is empty again. */
export function beginOperation(requiredWords: number): Kernels {
  if (residentEnd >= evictionThreshold || residentEnd + requiredWords > MAX_HEAP_WORDS) {
    prepareHeap();
  }
  heap[SCRATCH_TOP] = residentEnd;
  return kernels!;
}

/** The address of a record, which is first loaded if it has been evicted. */
export function ensureResident<Kind extends string>(handle: RecordHandle<Kind>): Address<Kind> {
  const location = getLocation(handle);
  if (!location.segment.isResident) loadRecord(location);
  return toAddress(location.segment.base + location.offset);
}

/** Makes a kernel's result persistent. This ends the operation: all other scratch data is lost. */
export function persistResult<Kind extends string>(address: Address<Kind>): RecordHandle<Kind> {
  const start = residentEnd;
  const size = 1 + heap[toWordIndex(address)];
  if (toWordIndex(address) !== start) {
    ensureCapacity(start + size);
    kernels!.moveArray(address as Address as Address<"IntArray">, toAddress(start));
  }
  if (size > maxRecordWords) {
    // An eviction and the loads after it cost what is resident. Deferring it in proportion keeps
    // that cost constant for each new word.
    evictionThreshold += 4 * (size - maxRecordWords);
    maxRecordWords = size;
  }
  const segment = appendRecord(start, size);
  return new RecordLocation(segment, start - segment.base);
}

/** As `persistResult`, for a record that kernels go on changing. */
export function persistMutableResult<Kind extends string>(
  address: Address<Kind>,
): RecordHandle<Kind> {
  const handle = persistResult(address);
  getLocation(handle).segment.isMutable = true;
  return handle;
}

/**
 * Reserves `size` words of `heap` to be filled from users' arrays, and returns the index of the
 * first. Their getters may call the library meanwhile. `releaseReservation` must follow.
 */
export function reserveWords(size: number): number {
  beginOperation(size);
  const start = residentEnd;
  ensureCapacity(start + size);
  residentEnd = start + size;
  reservationCount++;
  return start;
}

/** Ends a reservation. Its words stay intact until the next operation, for `persistResult`. */
export function releaseReservation(start: number, size: number): void {
  reservationCount--;
  if (residentEnd === start + size) residentEnd = start;
}

/** Instantiates the kernels on first use, and evicts when that is due. */
function prepareHeap(): void {
  if (kernels === undefined) {
    kernels = initializeHeap(rebindSegments);
    heapBase = kernels.getHeapBase();
  } else if (reservationCount > 0) {
    return;
  } else if (residentEnd < evictionThreshold && residentEnd <= MAX_HEAP_WORDS / 8) {
    // The operation may need all memory, but too little is resident to make a difference.
    return;
  }
  evictAllSegments();
}

function evictAllSegments(): void {
  openSegment = undefined;
  // One at a time, so that the state is consistent if an allocation fails.
  for (; residentSegments.length > 0; residentSegments.pop()) {
    residentSegments[residentSegments.length - 1].evict();
  }
  residentEnd = heapBase;
  evictionThreshold = heapBase + EVICTION_INTERVAL_WORDS;
  maxRecordWords = 0;
}

function rebindSegments(): void {
  for (const segment of residentSegments) segment.bindToHeap(heap, segment.base);
}

/** Adds the record at `heap[start]` to the open segment, or to a new one, and returns that. */
function appendRecord(start: number, size: number): Segment {
  let segment = openSegment;
  if (
    segment === undefined ||
    segment.base + segment.length !== start ||
    segment.length + size > SHARED_SEGMENT_WORDS
  ) {
    segment = openSegment = new Segment(heap, start);
    residentSegments.push(segment);
  }
  segment.length += size;
  residentEnd = start + size;
  return segment;
}

/**
 * Copies an evicted record back, above any scratch data that the operation still needs. A large
 * record keeps its segment, and so its backing store. A small one joins the open segment: it loads
 * none of its old neighbours, and no longer keeps them alive.
 */
function loadRecord(location: RecordLocation): void {
  const { segment, offset } = location;
  const size = getRecordSize(location);
  const start = allocateScratch(size);
  if (size > SHARED_SEGMENT_WORDS) {
    heap.set(segment.words, start);
    segment.bindToHeap(heap, start);
    residentSegments.push(segment);
    residentEnd = start + size;
  } else {
    copyToHeap(segment.words, offset, size, start);
    location.segment = appendRecord(start, size);
    location.offset = start - location.segment.base;
  }
  // Records that are used in turn become resident together, instead of evicting each other.
  evictionThreshold += size + (size >> 1);
}

function copyToHeap(source: Int32Array, offset: number, size: number, start: number): void {
  const destination = heap;
  if (size > MAX_LOOP_COPY_WORDS) destination.set(source.subarray(offset, offset + size), start);
  else
    for (let index = 0; index < size; index++) destination[start + index] = source[offset + index];
}
