import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { findLargestRetainers } from "../../examples/heap-retainers/retainers";
import { readHeapSnapshot } from "../../examples/heap-retainers/snapshot";
import { runExample } from "./run-example";

test("in a real snapshot, an object retains what only it references strongly", () => {
  const script = `
    const allocateMegabytes = (count) => new ArrayBuffer(count * 1e6);
    class Owner { own = allocateMegabytes(30) }
    class Child { constructor(shared) { this.shared = shared; this.own = allocateMegabytes(5) } }
    class Parent { constructor(shared) { this.a = new Child(shared); this.b = new Child(shared) } }
    globalThis.owner = new Owner();
    globalThis.parent = new Parent(allocateMegabytes(10));
    globalThis.weakReference = new WeakRef(owner.own);
    setTimeout(() => require("node:v8").getHeapSnapshot().pipe(process.stdout));`;
  const json = execFileSync(process.execPath, ["-e", script], { encoding: "utf8", maxBuffer: 1e8 });
  const retainedMegabytes = findLargestRetainers(readHeapSnapshot(json), 30)
    .filter(({ name }) => ["Owner", "Child", "Parent"].includes(name))
    .map(({ name, retainedBytes }) => [name, Math.round(retainedBytes / 1e6)]);
  expect(retainedMegabytes).toEqual([
    ["Owner", 30],
    ["Parent", 20],
    ["Child", 5],
    ["Child", 5],
  ]);
});

test("throws for JSON that is not a heap snapshot", () => {
  expect(() => readHeapSnapshot("{}")).toThrow(/not a V8 heap snapshot/);
});

test("the command finds the 20 MB leak in its own heap", () => {
  expect(runExample("heap-retainers")).toMatch(/'LeakyCache'\s+│ 20\d{6} /);
});
