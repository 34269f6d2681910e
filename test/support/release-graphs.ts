import { readFileSync } from "node:fs";

/** The graphs that release 0.1.0 wrote to `test/fixtures/0.1.0/`. Together they use every field. */
export const releaseGraphs = [
  { successors: [[]] },
  {
    name: "loop with parallel edges",
    successors: [[1], [2, 3, 2], [1, 2], []],
  },
  {
    name: 'every field: "é" \\ 図\n',
    successors: [[3], [], [0, 3], [0, 1], [], [1], [1]],
    handlers: [[4], [], [], [5, 4], [5], [], []],
    entry: 2,
    blockNames: ["body", "", "entry", "__proto__", "catch 🙂", "0", "unreachable"],
  },
  { name: "infinite loop", successors: [[1], [0], [0]], entry: 2, blockNames: ["a", "b", "c"] },
];

export function readReleaseFixture(name: string): Buffer {
  return readFileSync(new URL(`../fixtures/0.1.0/${name}`, import.meta.url));
}
