import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";

/** Runs one synchronous loop on the built package, in a new process. */
function measureLoop(loop: string): { total: number; peakMegabytes: number } {
  const script = `
    import { Cfg, dominators, reachability } from "blockflow";
    let total = 0;
    ${loop}
    console.log(JSON.stringify({ total, peakMegabytes: process.resourceUsage().maxRSS / 1024 }));`;
  const cwd = fileURLToPath(new URL("../..", import.meta.url));
  return JSON.parse(
    execFileSync(process.execPath, ["--input-type=module", "-e", script], {
      cwd,
      encoding: "utf8",
    }),
  );
}

test("two million graphs built, analysed and released stay under 200 MB", () => {
  const { total, peakMegabytes } = measureLoop(`
    const successors = [[1, 2], [3], [3], [4, 5], [5], [4, 6], [7, 0], []];
    for (let round = 0; round < 2_000_000; round++) {
      const cfg = Cfg.fromSuccessors(successors);
      total += dominators(cfg).idom(5) + reachability(cfg).killEdge(0, 1).length;
    }`);
  expect(total).toBe(2_000_000 * (3 + 1));
  expect(peakMegabytes).toBeLessThan(200);
});

test("a gigabyte of large graphs, built and released, does not leak memory", () => {
  const { total, peakMegabytes } = measureLoop(`
    const offsets = Int32Array.from({ length: 100_001 }, (_, block) => block);
    const targets = Int32Array.from({ length: 100_000 }, (_, block) => (block + 1) % 100_000);
    for (let round = 0; round < 400; round++) total += dominators(Cfg.fromCsr(offsets, targets)).idom(8);`);
  expect(total).toBe(400 * 7);
  expect(peakMegabytes).toBeLessThan(500);
});
