// The core workloads as one call, which the Chromium section runs in Node and on a page.
import { Cfg, dominators } from "blockflow";
import type { CorpusGraph } from "../../test/support/corpus";
import { groupBySize } from "../workloads/size-groups";
import { runInterleaved, sumBy } from "./timing";
import * as workloads from "../workloads/analyses";

export interface CoreInput {
  llvm: CorpusGraph[];
  julia: workloads.DeletionGraph[];
}

export interface CoreResult {
  /** For each workload, its nanoseconds per block or per deletion in each group of graphs. */
  times: Record<string, number[]>;
  /** Results to compare between the engines. */
  results: number[][];
}

export async function runCoreWorkloads({ llvm, julia }: CoreInput): Promise<CoreResult> {
  const analyses = Object.values<workloads.Analysis>(workloads.analyses);
  const times: CoreResult["times"] = {};

  const juliaGroups = groupBySize(julia);
  const deletionTimes = await runInterleaved(
    juliaGroups.map(({ graphs }) => workloads.createDeletionCases(graphs)),
    4,
  );
  times["Set-up"] = deletionTimes.map(({ setUp }, index) => setUp / juliaGroups[index].blockCount);
  times["Deletion"] = deletionTimes.map(
    ({ deletions }, index) => deletions / workloads.countDeletions(juliaGroups[index].graphs),
  );

  const groups = groupBySize(llvm);
  for (const analysis of analyses) {
    const benchmarkGroups = groups.map(({ graphs }) => {
      const { single, batch } = workloads.createAnalysisCases(analysis, graphs);
      return { single, batch };
    });
    const best = await runInterleaved(benchmarkGroups, 1.5);
    times[analysis.label] = best.map(({ single }, index) => single / groups[index].blockCount);
    times[`${analysis.label}, batch`] = best.map(
      ({ batch }, index) => batch / groups[index].blockCount,
    );
  }

  const results = llvm.map(({ successors }) => {
    const cfg = Cfg.fromSuccessors(successors);
    const tree = dominators(cfg);
    return [
      ...analyses.map(({ run }) => run(cfg)),
      sumBy(cfg.blocks, (index) => tree.idom(index) ?? -1),
    ];
  });
  results.push(
    julia.map((graph) =>
      workloads.applyDeletions(workloads.buildReachability(graph), graph.deletions),
    ),
  );
  return { times, results };
}
