// The Wasm instance's memory: its growth, and allocation on the kernels' scratch stack.
// Sizes and indices are in 32-bit words.

import { SCRATCH_TOP, SIMD_PADDING_WORDS } from "../../assembly/layout";
import { instantiateKernels, type Kernels } from "./instance";

const WASM_PAGE_WORDS = 1 << 14;
const WORDS_PER_MEBIBYTE = 1 << 18;
/** All that 32-bit addresses reach. */
export const MAX_HEAP_WORDS = 65535 * WASM_PAGE_WORDS;

/** The whole memory. Growth replaces this view and detaches the old one. */
export let heap = new Int32Array(0);
let memory: WebAssembly.Memory;
let onHeapReplaced: () => void;

/** Instantiates the kernels. `onGrowth` runs each time that `heap` has been replaced. */
export function initializeHeap(onGrowth: () => void): Kernels {
  const kernels = instantiateKernels(growHeap);
  memory = kernels.memory;
  heap = new Int32Array(memory.buffer);
  onHeapReplaced = onGrowth;
  return kernels;
}

/** Allocates `wordCount` words until the operation ends, and returns the index of the first. */
export function allocateScratch(wordCount: number): number {
  const start = heap[SCRATCH_TOP];
  ensureCapacity(start + wordCount);
  heap[SCRATCH_TOP] = start + wordCount;
  return start;
}

/** Makes the words before index `end` usable. */
export function ensureCapacity(end: number): void {
  if (end + SIMD_PADDING_WORDS > heap.length) growHeap(end + SIMD_PADDING_WORDS);
}

function growHeap(requiredWords: number): void {
  if (requiredWords > MAX_HEAP_WORDS) {
    throw new RangeError(
      "Out of memory: this operation needs more than WebAssembly's address space of 4 GiB.",
    );
  }
  try {
    // Doubling keeps growths few, and pages cost nothing until they are touched.
    resizeMemory(Math.max(requiredWords, Math.min(2 * heap.length, MAX_HEAP_WORDS)));
  } catch {
    resizeMemory(requiredWords);
  }
  heap = new Int32Array(memory.buffer);
  onHeapReplaced();
}

function resizeMemory(wordCount: number): void {
  try {
    memory.grow(Math.ceil((wordCount - heap.length) / WASM_PAGE_WORDS));
  } catch (cause) {
    const mebibytes = Math.ceil(wordCount / WORDS_PER_MEBIBYTE);
    const message = `Out of memory: WebAssembly memory could not grow to ${mebibytes} MiB.`;
    throw new RangeError(message, { cause });
  }
}
