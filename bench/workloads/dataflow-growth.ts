import { Cfg, computeLiveness, placePhis, solveDataflow, solveGenKill } from "blockflow";
import type { VariableAccesses } from "blockflow";
import {
  createLongLivedVariables,
  createShortLivedVariables,
  dataflowShapes,
} from "../../test/support/generators/dataflow-problems";
import { createBenchmark, runInterleaved, type BenchmarkCase } from "../harness/timing";
import { formatInteger, formatTargetStatus, type Table } from "../report/markdown";

const SIZES = [2000, 100_000];
const LINEAR_GROWTH = SIZES[1] / SIZES[0];
const MAX_GROWTH = 10 * LINEAR_GROWTH;
const LONG_LIVED_VARIABLE_COUNT = 16;

interface Problem extends VariableAccesses<number, number> {
  successors: number[][];
}

function createCases(problem: Problem): Record<string, BenchmarkCase> {
  const cfg = Cfg.fromSuccessors(problem.successors);
  const last = cfg.blockCount - 1;
  const sets = { gen: problem.defs, kill: problem.uses, factCount: problem.variableCount };
  const createGenKillCase = (meet: "union" | "intersection"): BenchmarkCase =>
    createBenchmark(
      () => solveGenKill(cfg, { direction: "forward", meet, ...sets }).getIn(0).length,
    );
  const reachesLast = {
    direction: "forward",
    boundary: 0,
    join: Math.max,
    equals: Object.is,
    transfer: (block: number, state: number) => (block === last ? 1 : state),
  } as const;
  return {
    computeLiveness: createBenchmark(() => computeLiveness(cfg, problem).getLiveIn(0).length),
    placePhis: createBenchmark(() => placePhis(cfg, problem).getVariables(0).length),
    "solveGenKill, union": createGenKillCase("union"),
    "solveGenKill, intersection": createGenKillCase("intersection"),
    solveDataflow: createBenchmark(() => solveDataflow(cfg, reachesLast).getIn(0)!),
  };
}

const PROBLEM_FAMILIES = [
  ...dataflowShapes.map(({ name, build }) => ({
    name,
    createProblem(blockCount: number): Problem {
      const successors = build(blockCount);
      return {
        successors,
        ...createLongLivedVariables(successors.length, LONG_LIVED_VARIABLE_COUNT),
      };
    },
  })),
  {
    name: "short-lived variables",
    createProblem: (blockCount: number) => createShortLivedVariables(Math.floor(blockCount / 3)),
  },
];

export async function measureDataflowGrowth(): Promise<Table> {
  const growthByShape: Record<string, Record<string, number>> = {};
  for (const { name, createProblem } of PROBLEM_FAMILIES) {
    const [small, large] = await runInterleaved(SIZES.map(createProblem).map(createCases), 0, 2);
    const growth = (growthByShape[name] ??= {});
    for (const analysis in small) {
      growth[analysis] = Math.max(growth[analysis] ?? 0, large[analysis] / small[analysis]);
    }
  }
  const rows = Object.entries(growthByShape).map(([name, growth]) => {
    const ratios = Object.values(growth);
    const status = formatTargetStatus(formatInteger(MAX_GROWTH), Math.max(...ratios) < MAX_GROWTH);
    return [name, ...ratios.map(formatInteger), status];
  });
  return {
    caption:
      `Time at ${formatInteger(SIZES[1])} blocks over time at ${formatInteger(SIZES[0])}, in the ` +
      `worse of the two successor orders. Linear growth is ${LINEAR_GROWTH}.`,
    rows: [["Shape", ...Object.keys(growthByShape.chain), "Limit"], ...rows],
  };
}
