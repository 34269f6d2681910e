import { NONE } from "../../bindings";

/**
 * After this many sweeps, they alternate in direction. Ascending ones alone would move a state only
 * one block along a chain of back edges each time, which is quadratic.
 */
const ASCENDING_SWEEP_COUNT = 8;

/** A priority queue of distinct nodes, lowest first. O(log size) for each operation. */
export class NodeWorklist {
  private usesSweeps: boolean;
  private readonly pendingFlags: number[];
  /** Binary min-heaps of nodes, negated in a descending sweep. */
  private currentSweep: number[] = [];
  private nextSweep: number[] = [];
  private currentSign = 1;
  private nextSign = 1;
  private sweepCount = 1;
  private removalCount = 0;
  private latestKey = NONE;

  /**
   * @param usesSweeps Whether a node that is added at or behind the latest removal waits until all
   * nodes ahead of that have been removed. Otherwise sweeps begin only once the removals amount to
   * `ASCENDING_SWEEP_COUNT` of them, since lowest-first is quadratic on such a chain too.
   */
  constructor(nodeCount: number, usesSweeps: boolean) {
    this.usesSweeps = usesSweeps;
    this.pendingFlags = createFilledArray(nodeCount, 0);
  }

  has(node: number): boolean {
    return this.pendingFlags[node] === 1;
  }

  add(node: number): void {
    if (this.has(node)) return;
    this.pendingFlags[node] = 1;
    const key = Math.imul(this.currentSign, node);
    if (!this.usesSweeps || key > this.latestKey) pushHeap(this.currentSweep, key);
    else pushHeap(this.nextSweep, Math.imul(this.nextSign, node));
  }

  /** Removes and returns the next node, or returns `NONE` if there is none. */
  removeNext(): number {
    if (this.currentSweep.length === 0) {
      const { currentSweep, nextSweep } = this;
      if (nextSweep.length === 0) return NONE;
      this.currentSweep = nextSweep;
      this.nextSweep = currentSweep;
      this.currentSign = this.nextSign;
      if (++this.sweepCount >= ASCENDING_SWEEP_COUNT) this.nextSign = -this.currentSign;
    }
    this.usesSweeps ||= ++this.removalCount > ASCENDING_SWEEP_COUNT * this.pendingFlags.length;
    this.latestKey = popHeap(this.currentSweep);
    const node = Math.abs(this.latestKey);
    this.pendingFlags[node] = 0;
    return node;
  }
}

/** For a short array, a loop is faster than the call to `Array.prototype.fill`. */
export function createFilledArray(length: number, value: number): number[] {
  const array = new Array<number>(length);
  for (let index = 0; index < length; index++) array[index] = value;
  return array;
}

function pushHeap(heap: number[], item: number): void {
  let hole = heap.length;
  while (hole > 0 && heap[(hole - 1) >> 1] > item) {
    heap[hole] = heap[(hole - 1) >> 1];
    hole = (hole - 1) >> 1;
  }
  heap[hole] = item;
}

function popHeap(heap: number[]): number {
  const minimum = heap[0];
  const item = heap.pop()!;
  const size = heap.length;
  if (size === 0) return minimum;
  let hole = 0;
  for (let child = 1; child < size; child = 2 * hole + 1) {
    if (child + 1 < size && heap[child + 1] < heap[child]) child++;
    if (heap[child] >= item) break;
    heap[hole] = heap[child];
    hole = child;
  }
  heap[hole] = item;
  return minimum;
}
