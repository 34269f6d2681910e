import { execFileSync, spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";

const cwd = fileURLToPath(new URL("../..", import.meta.url));

/** Runs `script` on the built package in a process of its own, and returns the number it prints. */
function runScript(script: string) {
  const prelude = `
    import { Cfg, dominators, reachability } from "blockflow";
    const createLadder = (blockCount) => Cfg.fromSuccessors(
      Array.from({ length: blockCount }, (_, block) =>
        [block + 1, block + 2].filter((target) => target < blockCount)));
    const successors = [[1, 2], [3], [3], [4, 5], [5], [4, 6], [7, 0], []];
    const allocateGarbage = (graphCount) => {
      for (let index = 0; index < graphCount; index++) dominators(Cfg.fromSuccessors(successors));
    };
    const measureRetainedBytes = () => {
      gc(); gc();
      const { heapUsed, arrayBuffers } = process.memoryUsage();
      return heapUsed + arrayBuffers;
    };`;
  const flags = ["--expose-gc", "--input-type=module", "-e", prelude + script];
  return Number(execFileSync(process.execPath, flags, { cwd, encoding: "utf8" }));
}

test("a small dominator tree among short-lived ones retains at most 8 kB, queried or not", () => {
  const bytesPerTree = runScript(`
    allocateGarbage(100_000);
    const initialBytes = measureRetainedBytes();
    const trees = [];
    for (let index = 0; index < 1000; index++) {
      trees.push(dominators(Cfg.fromSuccessors(successors)));
      allocateGarbage(300);
    }
    let maxBytes = measureRetainedBytes();
    for (const query of [(tree) => tree.dominates(0, 5), (tree) => tree.frontier(1)]) {
      for (const tree of trees) query(tree), allocateGarbage(300);
      maxBytes = Math.max(maxBytes, measureRetainedBytes());
    }
    console.log((maxBytes - initialBytes) / trees.length);`);
  expect(bytesPerTree).toBeGreaterThan(100);
  expect(bytesPerTree).toBeLessThan(8000);
});

test("10,000 states built among short-lived graphs and edited in turn stay under 200 MB", () => {
  const peakMegabytes = runScript(`
    const states = [];
    for (let index = 0; index < 10_000; index++) {
      states.push(reachability(createLadder(50)));
      allocateGarbage(150);
    }
    for (let block = 0; block < 10; block++) {
      for (const state of states) state.killEdge(block, block + 2);
    }
    if (states.some((state) => state.killEdge(4, 5).length !== 45)) throw new Error("wrong state");
    console.log(process.resourceUsage().maxRSS / 1024);`);
  expect(peakMegabytes).toBeLessThan(200);
});

test.runIf(process.platform === "linux")("an address-space limit has its own message", () => {
  const script = "require('blockflow').Cfg.fromSuccessors([[]])";
  const command = `ulimit -v 4000000 && "${process.execPath}" -e "${script}"`;
  const { stderr } = spawnSync("sh", ["-c", command], { cwd, encoding: "utf8" });
  expect(stderr).toMatch(/RangeError: blockflow could not reserve address space.*ulimit -v/);
});
