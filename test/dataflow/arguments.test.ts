import { expect, test } from "vitest";
import {
  Cfg,
  computeLiveness,
  dominators,
  placePhis,
  solveDataflow,
  solveGenKill,
} from "../../src/index";
import { createPathCfg, evictAllSegments } from "../support/eviction";
import { range } from "../support/generators/random";

const successors = { entry: ["exit"], exit: [] };
const cfg = Cfg.from({ entry: "entry", successors: (block) => successors[block] });
const accesses = { uses: [[], [1]], defs: [[0], []], variableCount: 2 };
const genKill = {
  direction: "forward",
  meet: "union",
  gen: [[0], []],
  kill: [[], []],
  factCount: 1,
};
const lattice = {
  direction: "forward",
  boundary: 0,
  join: Math.max,
  equals: Object.is,
  transfer: (_, state) => state,
};

const VARIABLE_RANGE = "must be a non-negative integer below variableCount (2)";

test.each([
  [
    { uses: [[], [2]] },
    RangeError,
    `Each variable in uses of block "exit" ${VARIABLE_RANGE}, got 2.`,
  ],
  [
    { defs: () => [-1] },
    RangeError,
    `Each variable in defs of block "entry" ${VARIABLE_RANGE}, got -1.`,
  ],
  [{ uses: [[0.5], []] }, RangeError, `uses of block "entry" ${VARIABLE_RANGE}, got 0.5.`],
  [{ uses: [["0"], []] }, TypeError, `uses of block "entry" ${VARIABLE_RANGE}, got "0".`],
  [
    { uses: () => "xy" },
    TypeError,
    'uses of block "entry" must be an array or another iterable, got "xy".',
  ],
  [
    { defs: [[], undefined] },
    TypeError,
    'defs of block "exit" must be an array or another iterable',
  ],
  [{ uses: [[]] }, RangeError, "uses.length must be the number of blocks (2), got 1."],
  [{ defs: new Map() }, TypeError, "defs must be a function or an array, got [Map]."],
  [{ variableCount: 2 ** 31 }, RangeError, "variableCount must be an integer from 0 to 12000000"],
  [
    { variableCount: null },
    TypeError,
    "variableCount must be an integer from 0 to 12000000, got null.",
  ],
])("computeLiveness and placePhis throw for %o", (change, errorClass, message) => {
  for (const analyze of [computeLiveness, placePhis]) {
    expect(() => analyze(cfg, { ...accesses, ...change })).toThrow(errorClass);
    expect(() => analyze(cfg, { ...accesses, ...change })).toThrow(message);
  }
});

test.each([
  [computeLiveness, { ...accesses, phiUses: [] }, "phiUses must be a function"],
  [
    computeLiveness,
    { ...accesses, phiUses: () => [5] },
    'phiUses of the edge from "entry" to "exit"',
  ],
  [
    solveGenKill,
    { ...genKill, direction: "up" },
    'direction must be "forward" or "backward", got "up".',
  ],
  [
    solveGenKill,
    { ...genKill, meet: undefined },
    'meet must be "union" or "intersection", got undefined.',
  ],
  [
    solveGenKill,
    { ...genKill, boundary: [1] },
    "Each fact in boundary must be a non-negative integer",
  ],
  [solveGenKill, { ...genKill, generatedAnywhere: [[], [3]] }, 'generatedAnywhere of block "exit"'],
  [solveDataflow, { ...lattice, boundary: undefined }, "boundary must be a state, got undefined."],
  [solveDataflow, { ...lattice, equals: undefined }, "equals must be a function, got undefined."],
  [solveDataflow, { ...lattice, widen: true }, "widen must be a function, got true."],
  [solveDataflow, { ...lattice, maxVisits: 0 }, "maxVisits must be a positive integer, got 0."],
  [
    solveDataflow,
    { ...lattice, transfer() {} },
    'The result of transfer at block "entry" must be a state',
  ],
])("the error for an invalid problem names the parameter: case %#", (analyze, problem, message) => {
  expect(() => analyze(cfg, problem)).toThrow(message);
});

test.each([computeLiveness, placePhis, solveGenKill, solveDataflow])(
  "%o needs a Cfg and a problem",
  (analyze) => {
    expect(() => analyze([[]], {})).toThrow("cfg must be a Cfg");
    expect(() => analyze(cfg)).toThrow("problem must be an object, got undefined.");
  },
);

test("an unknown direction or meet throws TypeError", () => {
  expect(() => solveGenKill(cfg, { ...genKill, direction: "up" })).toThrow(TypeError);
  expect(() => solveGenKill(cfg, { ...genKill, meet: "all" })).toThrow(TypeError);
  expect(() => solveDataflow(cfg, { ...lattice, direction: "up" })).toThrow(TypeError);
});

test("solveDataflow needs transferHandler exactly if a block has a handler", () => {
  const createCfg = (handlers) => Cfg.fromSuccessors([[1], [], []], { handlers });
  expect(() => solveDataflow(createCfg([[], [2], []]), lattice)).toThrow(
    "transferHandler must be a function, since block 1 has a handler, got undefined.",
  );
  expect(solveDataflow(createCfg([[], [], []]), lattice).getIn(1)).toBe(0);
});

test("a query throws for an unknown block, and a variable outside variableCount", () => {
  const liveness = computeLiveness(cfg, accesses);
  expect(() => liveness.getLiveIn("other")).toThrow(
    'block must be a block of this graph, got "other".',
  );
  expect(() => liveness.isLiveOut("exit", 2)).toThrow(`variable ${VARIABLE_RANGE}, got 2.`);
  expect(() => placePhis(cfg, accesses).getBlocks(2)).toThrow(`variable ${VARIABLE_RANGE}, got 2.`);
  expect(() => solveDataflow(cfg, lattice).getOut("other")).toThrow(RangeError);
});

test("lists that are longer than usual, typed, or have getters that call the library are read completely", () => {
  const variables = range(5000);
  const getLiveIn = (list) =>
    computeLiveness(cfg, { uses: [[], list], defs: [[], []], variableCount: 5000 }).getLiveIn(
      "entry",
    );
  const withGetter = Object.defineProperty([0, 0, 2], 1, {
    get: () => dominators(createPathCfg(500_000)).idom(2),
  });
  expect(getLiveIn(variables)).toEqual(variables);
  expect(getLiveIn(Int32Array.from(variables))).toEqual(variables);
  expect(getLiveIn(withGetter)).toEqual([0, 1, 2]);
});

test("callbacks may run other analyses, and results survive eviction", () => {
  const uses = (block) => {
    computeLiveness(cfg, accesses);
    evictAllSegments();
    return block === "exit" ? [3, 900] : [];
  };
  const liveness = computeLiveness(cfg, { uses, defs: [[3], []], variableCount: 1000 });
  evictAllSegments();
  expect([liveness.getLiveIn("entry"), liveness.getLiveOut("entry")]).toEqual([[900], [3, 900]]);
  expect(liveness.isLiveIn("entry", 900)).toBe(true);
});

test("callbacks are called as methods of the problem", () => {
  function getValues(this: { values: string[] }) {
    return this.values;
  }
  const values = ["x"];
  const problem = { values, uses: getValues, defs: getValues, phiUses: getValues };
  expect(computeLiveness(cfg, problem).getLiveOut("entry")).toEqual(values);

  const solution = solveGenKill(cfg, {
    ...{ values, gen: getValues, kill: getValues, generatedAnywhere: getValues },
    direction: "forward",
    meet: "union",
  });
  expect(solution.getIn("exit")).toEqual(values);
});
