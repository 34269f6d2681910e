import { deepStrictEqual, strictEqual } from "node:assert";
import { describe, expect, test } from "vitest";
import { Cfg, computeLiveness, placePhis, solveGenKill } from "../../src/index";
import { forRandomFixtures } from "../support/cfg-fixture";
import { createRandomProgram, summarizeBlocks } from "../support/generators/programs";
import {
  countReachingDefinitions,
  placePhisNaively,
  solveByPoint,
} from "../support/oracles/dataflow";
import { getBlocks, sortNumbers } from "../support/reference-graph";

describe.each([
  { direction: "forward", meet: "union" },
  { direction: "forward", meet: "intersection" },
  { direction: "backward", meet: "union" },
  { direction: "backward", meet: "intersection" },
] as const)("solveGenKill, $direction with $meet", ({ direction, meet }) => {
  test("equals a solver with one node for each instruction", () => {
    forRandomFixtures(100, ({ cfg, graph, blocks }, random) => {
      const program = createRandomProgram(graph, random);
      const { factCount, facts } = program;
      const boundary = facts.filter(() => random(3) === 0);
      const sets = summarizeBlocks(program, direction);
      const solution = solveGenKill(cfg, { direction, meet, ...sets, boundary, factCount });
      const expected = solveByPoint(program, { direction, meet, boundary });

      blocks.forEach((block, index) => {
        deepStrictEqual(solution.getIn(block), expected.in[index]);
        deepStrictEqual(solution.getOut(block), expected.out[index]);
        for (const fact of [0, ...facts]) {
          strictEqual(solution.hasIn(block, fact), expected.in[index].includes(fact));
          strictEqual(solution.hasOut(block, fact), expected.out[index].includes(fact));
        }
      });
    });
  });
});

test("without generatedAnywhere, a handler also receives every fact that its block kills", () => {
  forRandomFixtures(100, ({ cfg, graph, blocks }, random) => {
    const program = createRandomProgram(graph, random);
    const { gen, kill } = summarizeBlocks(program, "forward");
    const problem = { direction: "forward", meet: "union" } as const;
    const solution = solveGenKill(cfg, { ...problem, gen, kill, factCount: program.factCount });

    // The worst program with these sets generates each fact just before it kills it.
    const instructions = program.instructions.map((list) =>
      list.flatMap((item) => [{ ...item, kind: "gen" as const }, item]),
    );
    const expected = solveByPoint({ ...program, instructions }, problem);
    deepStrictEqual(
      blocks.map((block) => solution.getIn(block)),
      expected.in,
    );
  });
});

test("liveness with phiUses equals a solver with one node for each instruction", () => {
  forRandomFixtures(120, ({ cfg, graph, blocks, getIndex }, random) => {
    const program = createRandomProgram(graph, random);
    const { gen, kill } = summarizeBlocks(program, "backward");
    const getEdgeFacts = (from, to) =>
      program.facts.filter((fact) => (fact + from + 3 * to) % 17 === 0);
    const toName = (variable) => `v${variable}`;
    const toVariables = (names) => sortNumbers(names.map((name) => Number(name.slice(1))));
    const liveness = computeLiveness(cfg, {
      uses: (block) => new Set(gen[getIndex(block)].map(toName)),
      defs: kill.map((variables) => variables.map(toName)),
      phiUses: (from, to) => getEdgeFacts(getIndex(from), getIndex(to)).map(toName).values(),
    });
    const expected = solveByPoint(program, { direction: "backward", meet: "union", getEdgeFacts });

    blocks.forEach((block, index) => {
      deepStrictEqual(toVariables(liveness.getLiveIn(block)), expected.in[index]);
      deepStrictEqual(toVariables(liveness.getLiveOut(block)), expected.out[index]);
      for (const variable of program.facts) {
        strictEqual(
          liveness.isLiveIn(block, toName(variable)),
          expected.in[index].includes(variable),
        );
        strictEqual(
          liveness.isLiveOut(block, toName(variable)),
          expected.out[index].includes(variable),
        );
      }
    });
  });
});

test("liveness from arrays of indices equals a solver with one node for each instruction", () => {
  forRandomFixtures(100, ({ cfg, graph, blocks }, random) => {
    const program = createRandomProgram(graph, random);
    const { gen, kill } = summarizeBlocks(program, "backward");
    const liveness = computeLiveness(cfg, {
      uses: gen,
      defs: kill,
      variableCount: program.factCount,
    });
    deepStrictEqual(
      {
        in: blocks.map((block) => liveness.getLiveIn(block)),
        out: blocks.map((block) => liveness.getLiveOut(block)),
      },
      solveByPoint(program, { direction: "backward", meet: "union" }),
    );
  });
});

test("phis are the live part of the iterated frontier, and leave one definition for each read", () => {
  forRandomFixtures(250, ({ cfg, graph, blocks, toIndices }, random) => {
    const program = createRandomProgram(graph, random);
    const { gen, kill } = summarizeBlocks(program, "backward");
    const phis = placePhis(cfg, { uses: gen, defs: kill, variableCount: program.factCount });
    const expected = placePhisNaively(program);

    for (const [variable, phiBlocks] of expected) {
      deepStrictEqual(toIndices(phis.getBlocks(variable)), phiBlocks);
    }
    for (const block of getBlocks(graph)) {
      const variables = [...expected.keys()].filter((key) => expected.get(key).includes(block));
      deepStrictEqual(phis.getVariables(blocks[block]), sortNumbers(variables));
    }
    const [variable] = program.facts;
    strictEqual(countReachingDefinitions(program, variable, expected.get(variable)), 1);
  });
});

test.each([1, 200])(
  "a variable that only phiUses reads gets a phi, among %i variables",
  (variableCount) => {
    // Both arms of a branch write the variable, and a phi of block 4 reads it on the edge from 3.
    const cfg = Cfg.fromSuccessors([[1, 2], [3], [3], [4], []]);
    const variable = variableCount - 1;
    const phis = placePhis(cfg, {
      uses: [[], [], [], [], []],
      defs: [[], [variable], [variable], [], []],
      phiUses: (from) => (from === 3 ? [variable] : []),
      variableCount,
    });
    expect(phis.getBlocks(variable)).toEqual([3]);
  },
);

describe("variables that are not indices", () => {
  const cfg = Cfg.fromSuccessors([[1], [1, 2], []]);

  test("are any values, listed in order of first appearance", () => {
    const values = ["b", {}, NaN, undefined, null, Symbol("s"), 7, "7", 7n];
    const problem = { uses: [[], [], values.toReversed()], defs: [values, values, []] };
    expect(computeLiveness(cfg, problem).getLiveIn(2)).toEqual(values);
    const phis = placePhis(cfg, { ...problem, uses: [[], values, []] });
    expect(phis.getVariables(1)).toEqual(values);
    expect(phis.toJSON().phis[0].variables).toEqual([
      "b",
      "#1",
      NaN,
      "undefined",
      "null",
      "#5 Symbol(s)",
      7,
      "7",
      "#8 7",
    ]);
  });

  test("are not live and have no phis if the problem never mentions them", () => {
    const problem = { uses: () => [], defs: () => [] };
    expect(computeLiveness(cfg, problem).isLiveIn(0, "x")).toBe(false);
    expect(computeLiveness(cfg, problem).getLiveOut(1)).toEqual([]);
    expect(placePhis(cfg, problem).getBlocks("x")).toEqual([]);
  });
});
