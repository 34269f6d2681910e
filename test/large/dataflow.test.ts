import { deepStrictEqual, strictEqual } from "node:assert";
import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import {
  Cfg,
  computeLiveness,
  dominators,
  placePhis,
  solveDataflow,
  solveGenKill,
} from "../../src/index";
import { createPathCfg } from "../support/eviction";
import {
  createLongLivedVariables,
  createShortLivedVariables,
  dataflowShapes,
} from "../support/generators/dataflow-problems";
import { range } from "../support/generators/random";
import { findReachable } from "../support/oracles/search";
import { transposeLists } from "../support/reference-graph";

const BLOCK_COUNT = 30_000;

test.each(dataflowShapes)("a large $name is solved exactly (reversed: $reversed)", ({ build }) => {
  const successors = build(BLOCK_COUNT);
  const cfg = Cfg.fromSuccessors(successors);
  const problem = createLongLivedVariables(successors.length, 4);
  const liveness = computeLiveness(cfg, problem);
  const phis = placePhis(cfg, problem);
  const tree = dominators(cfg);
  const predecessors = transposeLists(successors);

  for (const variable of [1, 3]) {
    const useBlock = problem.uses.findIndex((list) => list.includes(variable));
    const defBlock = problem.defs.findIndex((list) => list.includes(variable));
    const live = findReachable(predecessors, [useBlock], (block) => block !== defBlock);
    strictEqual(
      cfg.blocks.find((block) => liveness.isLiveIn(block, variable) !== live.has(block)),
      undefined,
    );
    deepStrictEqual(
      phis.getBlocks(variable),
      tree.iteratedFrontier([defBlock]).filter((block) => live.has(block)),
    );
  }

  // A state that changes once, in the last block, may cause only one more visit of each block.
  let transferCount = 0;
  solveDataflow(cfg, {
    direction: "forward",
    boundary: 0,
    join: Math.max,
    equals: Object.is,
    transfer: (block, state) => (transferCount++, block === successors.length - 1 ? 1 : state),
  });
  expect(transferCount).toBeLessThanOrEqual(2 * successors.length);
});

test("50,000 short-lived variables are each live, available and merged in one block", () => {
  const problem = createShortLivedVariables(50_000);
  const cfg = Cfg.fromSuccessors(problem.successors);
  const phis = placePhis(cfg, problem);
  const liveness = computeLiveness(cfg, problem);
  const available = solveGenKill(cfg, {
    direction: "forward",
    meet: "intersection",
    gen: problem.defs,
    kill: problem.uses,
    factCount: problem.variableCount,
  });
  for (let variable = 0; variable < problem.variableCount; variable += 997) {
    deepStrictEqual(phis.getBlocks(variable), [3 * variable + 2]);
    deepStrictEqual(liveness.getLiveIn(3 * variable + 2), [variable]);
    deepStrictEqual(available.getIn(3 * variable + 2), [variable]);
  }
});

test("42,000 blocks with 14,000 short-lived variables fit in 16 MB of Wasm memory", () => {
  const script = `
    const { readFileSync } = require("node:fs");
    let memory;
    WebAssembly.Instance = class extends WebAssembly.Instance {
      constructor(...parameters) {
        super(...parameters);
        memory = this.exports.memory;
      }
    };
    const blockflow = require("blockflow");
    const problem = JSON.parse(readFileSync(0, "utf8"));
    blockflow[process.argv[1]](blockflow.Cfg.fromSuccessors(problem.successors), problem);
    console.log(memory.buffer.byteLength);`;
  const options = {
    cwd: fileURLToPath(new URL("../..", import.meta.url)),
    input: JSON.stringify(createShortLivedVariables(14_000)),
  };
  for (const analysis of ["computeLiveness", "placePhis"]) {
    const byteLength = Number(execFileSync(process.execPath, ["-e", script, analysis], options));
    expect(byteLength).toBeGreaterThan(1e6);
    expect(byteLength).toBeLessThan(16e6);
  }
});

test("a result that is too large for memory throws, and earlier objects stay intact", () => {
  const blockCount = 200_000;
  const cfg = createPathCfg(blockCount);
  const variables = range(1_000_000);
  const uses = (block) => (block === blockCount - 1 ? variables : []);
  const earlier = solveGenKill(cfg, {
    direction: "forward",
    meet: "union",
    gen: () => ["a"],
    kill: () => [],
  });

  const problem = { uses, defs: () => [], variableCount: variables.length };
  const error = new RangeError(
    "Out of memory: the sets of 200000 blocks and 1000000 variables exceed the limit of " +
      "25000000 non-empty groups of 128 variables, about 1 GiB.",
  );
  expect(() => computeLiveness(cfg, problem)).toThrow(error);
  expect(() => placePhis(cfg, problem)).toThrow(error);
  const everywhere = {
    direction: "forward",
    meet: "intersection",
    gen: () => [],
    kill: () => [],
  } as const;
  expect(() =>
    solveGenKill(cfg, { ...everywhere, boundary: variables, factCount: variables.length }),
  ).toThrow(RangeError);
  expect([earlier.getIn(0), earlier.getIn(7), dominators(cfg).idom(7)]).toEqual([[], ["a"], 6]);
});
