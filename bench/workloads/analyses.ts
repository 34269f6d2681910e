// The core workloads, shared by the sections that run them against each baseline and in Chromium.
import {
  analyzeBatch,
  Cfg,
  CfgBatch,
  dominators,
  loops,
  postDominators,
  reachability,
  reversePostorder,
  stronglyConnectedComponents,
} from "blockflow";
import type { CorpusGraph, JuliaGraph } from "../../test/support/corpus";
import {
  type BenchmarkCase,
  sumBy,
  createBenchmark,
  createBenchmarkWithSetup,
} from "../harness/timing";

export type BatchColumn = Parameters<typeof analyzeBatch>[1][number];

/** Calls a function of the library and reads from its result, so that lazy work is counted. */
export type Operation = <Block>(cfg: Cfg<Block>) => number;

export interface Analysis {
  label: string;
  run: Operation;
  column: BatchColumn;
}

export const analyses = {
  reversePostorder: {
    label: "Reverse postorder",
    run: (cfg) => reversePostorder(cfg).length,
    column: "reversePostorder",
  },
  components: {
    label: "Components",
    run: (cfg) => stronglyConnectedComponents(cfg).count,
    column: "component",
  },
  dominators: {
    label: "Dominators",
    run: (cfg) => Number(dominators(cfg).idom(cfg.entry) === undefined),
    column: "idom",
  },
  postDominators: {
    label: "Post-dominators",
    run: (cfg) => Number(postDominators(cfg).idom(cfg.entry) === undefined),
    column: "ipdom",
  },
  loops: { label: "Loops", run: (cfg) => loops(cfg).all.length, column: "loopDepth" },
} satisfies Record<string, Analysis>;

export function createAnalysisCases(
  { run, column }: Analysis,
  graphs: CorpusGraph[],
): Record<"single" | "batch" | "prepared", BenchmarkCase> {
  const lists = graphs.map((graph) => graph.successors);
  const batch = CfgBatch.from(lists);
  return {
    single: createBenchmark(() =>
      sumBy(lists, (successors) => run(Cfg.fromSuccessors(successors))),
    ),
    batch: createBenchmark(() => analyzeBatch(CfgBatch.from(lists), [column])[column][0]),
    prepared: createBenchmark(() => analyzeBatch(batch, [column])[column][0]),
  };
}

export interface DeletionGraph extends CorpusGraph {
  /** Edges to delete: from, to, from, to and so on. */
  deletions: number[];
}

export function toDeletionGraph({ name, successors, expect }: JuliaGraph): DeletionGraph {
  return { name, successors, deletions: expect.kills.flatMap(([from, to]) => [from, to]) };
}

export type ReachabilityState = ReturnType<typeof reachability<number>>;

export const buildReachability = ({ successors }: { successors: number[][] }): ReachabilityState =>
  reachability(Cfg.fromSuccessors(successors));

/** Deletes the edges in order, and returns the number of blocks that became unreachable. */
export function applyDeletions(state: ReachabilityState, deletions: number[]): number {
  let deadBlockCount = 0;
  for (let index = 0; index < deletions.length; index += 2) {
    deadBlockCount += state.killEdge(deletions[index], deletions[index + 1]).length;
  }
  return deadBlockCount;
}

/** Every state is built first and kept, as Julia's harness does; the deletions come after. */
export function createDeletionCases(
  graphs: DeletionGraph[],
): Record<"setUp" | "deletions", BenchmarkCase> {
  return {
    setUp: createBenchmark(() => graphs.map(buildReachability).length),
    deletions: createBenchmarkWithSetup(() => {
      const cases = graphs.map((graph) => ({
        state: buildReachability(graph),
        deletions: graph.deletions,
      }));
      return () => sumBy(cases, ({ state, deletions }) => applyDeletions(state, deletions));
    }),
  };
}

export const countDeletions = (graphs: DeletionGraph[]): number =>
  sumBy(graphs, ({ deletions }) => deletions.length / 2);
