import { deepStrictEqual } from "node:assert";
import { expect, test } from "vitest";
import { Cfg, computeLiveness, placePhis, reversePostorder, solveGenKill } from "../../src/index";
import { loadCorpus } from "../support/corpus";
import { range } from "../support/generators/random";
import { hashSets } from "../support/hash-sets";
import { sortNumbers, sortPairs } from "../support/reference-graph";

const DEFINITE_ASSIGNMENT = { direction: "forward", meet: "intersection" } as const;

test("phis, liveness and definite assignment equal LLVM's", () => {
  const graphs = loadCorpus("variables");
  expect(graphs.length).toBeGreaterThan(100);
  for (const graph of graphs) {
    const { name, successors, uses, defs, variableCount } = graph;
    const cfg = Cfg.fromSuccessors(successors);
    const phis = placePhis(cfg, graph);
    const liveness = computeLiveness(cfg, graph);
    const liveIn = cfg.blocks.map((block) => liveness.getLiveIn(block));
    const assigned = solveGenKill(cfg, {
      ...DEFINITE_ASSIGNMENT,
      gen: defs,
      kill: () => [],
      factCount: variableCount,
    });
    const actual = {
      phis: range(variableCount).map((variable) => phis.getBlocks(variable)),
      liveInCounts: liveIn.map((variables) => variables.length),
      liveInHash: hashSets(liveIn),
      liveOutHash: hashSets(cfg.blocks.map((block) => liveness.getLiveOut(block))),
      assignedInHash: hashSets(cfg.blocks.map((block) => assigned.getIn(block))),
      unassignedUses: sortNumbers(reversePostorder(cfg)).flatMap((block) =>
        uses[block].filter((used) => !assigned.hasIn(block, used)).map((used) => [block, used]),
      ),
    };
    deepStrictEqual({ name, ...actual }, { name, ...graph.expect });
  }
});

/** Updates `assigned` for each event, and returns the indices of the loads that need a check. */
function runEvents(events, assigned) {
  return events.flatMap(([kind, variable], index) => {
    const needsCheck = kind === "load" && !assigned.has(variable);
    if (kind === "clear") assigned.delete(variable);
    else assigned.add(variable);
    return needsCheck ? [index] : [];
  });
}

test("the loads that are not definitely assigned are CPython's LOAD_FAST_CHECKs", () => {
  const graphs = loadCorpus("cpython-locals");
  expect(graphs.length).toBeGreaterThan(100);
  for (const graph of graphs) {
    const { name, successors, handlers, events } = graph;
    const cfg = Cfg.fromSuccessors(successors, { handlers });
    const assigned = solveGenKill(cfg, {
      ...DEFINITE_ASSIGNMENT,
      gen(block) {
        const variables = new Set<number>();
        runEvents(events[block], variables);
        return variables;
      },
      kill: (block) => events[block].filter(([kind]) => kind === "clear").map((event) => event[1]),
      boundary: range(graph.parameterCount),
      factCount: graph.variableCount,
    });
    const checkedLoads = reversePostorder(cfg).flatMap((block) =>
      runEvents(events[block], new Set(assigned.getIn(block))).map((index) => [block, index]),
    );
    deepStrictEqual([name, sortPairs(checkedLoads)], [name, graph.expect.checkedLoads]);
  }
});
