import { Cfg, EditableCfg } from "blockflow";
import type { Workload } from "../harness/timing";
import { PRIMITIVES, updateChecksum, type TracedGraph } from "./edit-traces";

/** The code that follows those of `PRIMITIVES`. */
const QUERY = PRIMITIVES.length;

/** A graph with its dominator tree built, as LLVM's is before the clock starts. */
export function createEditableGraph(successors: number[][]): EditableCfg {
  const graph = EditableCfg.from(Cfg.fromSuccessors(successors));
  graph.idom(0);
  return graph;
}

/**
 * Returns the untimed set-up of a workload that plays every trace and returns the checksum. Like
 * LLVM's harness, it reads the steps from contiguous memory: four integers each.
 */
export function preparePlayback(graphs: TracedGraph[]): () => Workload {
  const steps = Int32Array.from(
    graphs.flatMap(({ trace }) =>
      trace.flatMap(({ primitives, query }) => [
        ...primitives.flatMap(([name, a = 0, b = 0, c = 0]) => [PRIMITIVES.indexOf(name), a, b, c]),
        QUERY,
        ...query,
      ]),
    ),
  );
  const editCounts = graphs.map(({ trace }) => trace.length);
  return () => {
    const editableGraphs = graphs.map(({ successors }) => createEditableGraph(successors));
    return () => playSteps(editableGraphs, editCounts, steps);
  };
}

function playSteps(graphs: EditableCfg[], editCounts: number[], steps: Int32Array): number {
  let checksum = 0;
  for (let index = 0, offset = 0; index < graphs.length; index++) {
    const graph = graphs[index];
    for (let remainingCount = editCounts[index]; remainingCount > 0; offset += 4) {
      const code = steps[offset];
      const a = steps[offset + 1];
      const b = steps[offset + 2];
      const c = steps[offset + 3];
      if (code === QUERY) {
        checksum = updateChecksum(checksum, graph.idom(a), graph.dominates(b, c));
        remainingCount--;
      } else if (code === 0) graph.addBlock();
      else if (code === 1) graph.addEdge(a, b);
      else if (code === 2) graph.removeEdge(a, b);
      else if (code === 3) graph.redirectEdge(a, b, c);
      else if (code === 4) graph.splitEdge(a, b);
      else graph.splitBlock(a);
    }
  }
  return checksum >>> 0;
}
