import { NULL_ADDRESS, toAddress, type Address, type NullAddress } from "./address";
import { allocateScratch, heap } from "./heap";

const INITIAL_CAPACITY = 2048;
/** Below this, a loop is faster than creating the view that a bulk copy needs. */
const MIN_BULK_COPY_LENGTH = 96;
/** Released buffers, since a new typed array costs more than analysing a small graph. */
const bufferPool: IntBuffer[] = [];

/**
 * A kernel's input, collected in ordinary memory while user code runs. The binding that it is
 * passed to releases it.
 */
export class IntBuffer {
  items = new Int32Array(INITIAL_CAPACITY);
  length = 0;

  private constructor() {}

  static acquire(): IntBuffer {
    return bufferPool.pop() ?? new IntBuffer();
  }

  push(item: number): void {
    if (this.length === this.items.length) this.grow(1);
    this.items[this.length++] = item;
  }

  /** Appends `count` uninitialized items, and returns the array to write them to. */
  extend(count: number): Int32Array {
    if (this.length + count > this.items.length) this.grow(count);
    this.length += count;
    return this.items;
  }

  /** Copies the items to `destination`, from index `offset` on, and releases the buffer. */
  moveTo(destination: Int32Array, offset: number): void {
    const { items, length } = this;
    if (length >= MIN_BULK_COPY_LENGTH) destination.set(items.subarray(0, length), offset);
    else for (let index = 0; index < length; index++) destination[offset + index] = items[index];
    this.release();
  }

  /** Returns the buffer to the pool. It must not be used afterwards. */
  release(): void {
    this.length = 0;
    if (this.items.length === INITIAL_CAPACITY) bufferPool.push(this);
  }

  private grow(count: number): void {
    const items = new Int32Array(Math.max(2 * this.items.length, this.length + count));
    items.set(this.items);
    this.items = items;
  }
}

/** Copies `buffer` to scratch memory for the operation that has begun, and releases it. */
export function moveToScratch(buffer: IntBuffer): Address<"IntArray"> {
  const start = allocateScratch(1 + buffer.length);
  heap[start] = buffer.length;
  buffer.moveTo(heap, start + 1);
  return toAddress(start);
}

export function moveOptionalToScratch(
  buffer: IntBuffer | undefined,
): Address<"IntArray"> | NullAddress {
  return buffer === undefined ? NULL_ADDRESS : moveToScratch(buffer);
}
