/**
 * The unit of eviction: consecutive small records, or one large record. Its words are
 * `words[base]` up to `words[base + length]`, in Wasm memory or in its backing store.
 */
export class Segment {
  words: Int32Array;
  base: number;
  length = 0;
  isResident = true;
  /** Whether kernels write to the segment, so that its backing store goes stale. */
  isMutable = false;
  /** The copy in ordinary memory, from the first eviction on. */
  private backingStore: Int32Array | undefined = undefined;

  constructor(heap: Int32Array, base: number) {
    this.words = heap;
    this.base = base;
  }

  /** Reads from `heap` from now on, where the words already are. */
  bindToHeap(heap: Int32Array, base: number): void {
    this.words = heap;
    this.base = base;
    this.isResident = true;
  }

  /** Moves to the backing store, which the garbage collector frees with the segment. */
  evict(): void {
    const { words, base, length } = this;
    if (this.backingStore === undefined) this.backingStore = words.slice(base, base + length);
    else if (this.isMutable) this.backingStore.set(words.subarray(base, base + length));
    this.words = this.backingStore;
    this.base = 0;
    this.isResident = false;
  }
}
