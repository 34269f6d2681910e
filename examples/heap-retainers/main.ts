// npx tsx examples/heap-retainers/main.ts [FILE.heapsnapshot]
import { createReadStream } from "node:fs";
import { text } from "node:stream/consumers";
import { getHeapSnapshot } from "node:v8";
import { findLargestRetainers } from "./retainers";
import { readHeapSnapshot } from "./snapshot";

/** A deliberate leak, found when no file is given and this process analyses its own heap. */
class LeakyCache {
  readonly pages = Array.from({ length: 200 }, () => new Uint8Array(100_000));
}
Object.assign(globalThis, { cache: new LeakyCache() });

const file = process.argv[2];
const heap = readHeapSnapshot(await text(file ? createReadStream(file) : getHeapSnapshot()));
console.log(`${heap.selfSizes.length} nodes, ${heap.targets.length} strong references`);
console.table(findLargestRetainers(heap, 10));
