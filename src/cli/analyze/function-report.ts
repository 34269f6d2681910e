import { applyEdgeDeletions, type Kill } from "../../formats/edge-deletions.js";
import { analyzeBatch, Cfg, CfgBatch } from "../../index.js";
import type { NamedGraph } from "../input/parse-functions.js";

export const BLOCK_COLUMNS = [
  "idom",
  "ipdom",
  "component",
  "reachable",
  "loopDepth",
  "loopHeader",
  "irreducible",
] as const;
export type BlockColumn = (typeof BLOCK_COLUMNS)[number];

/** A block's name, or its index in a graph that has no names. */
export type BlockLabel = string | number;
export type BlockRow = Record<string, BlockLabel | boolean | null>;

/** The results for one function. The data properties are the keys of `--json`. */
export interface FunctionReport {
  file: string;
  name: string;
  entry: BlockLabel;
  blocks: number;
  edges: number;
  unreachable: BlockLabel[];
  loops: number;
  maxLoopDepth: number;
  irreducible: boolean;
  dead?: BlockLabel[];
  /** Present with `--per-block`. Rows are created on demand, since there may be millions. */
  createBlockRow?: (block: number) => BlockRow;
}

const REQUIRED_COLUMNS: BlockColumn[] = ["reachable", "loopDepth", "loopHeader", "irreducible"];

/** Analyses all of `graphs` in one batch. */
export function computeReports(
  file: string,
  graphs: NamedGraph[],
  perBlock: BlockColumn[],
): FunctionReport[] {
  if (graphs.length === 0) return [];
  const batch = CfgBatch.from(graphs);
  const columns = analyzeBatch(batch, [...new Set([...REQUIRED_COLUMNS, ...perBlock])]);
  const { reachable, loopDepth, loopHeader, irreducible } = columns;
  const { blockOffsets } = batch;

  return graphs.map((graph, index) => {
    const { name, successors, handlers, entry = 0 } = graph;
    const offset = blockOffsets[index];
    const report: FunctionReport = {
      file,
      name,
      entry: getBlockLabel(graph, entry),
      blocks: successors.length,
      edges: 0,
      unreachable: [],
      loops: 0,
      maxLoopDepth: 0,
      irreducible: false,
    };
    for (let block = 0; block < successors.length; block++) {
      report.edges += successors[block].length + (handlers ? handlers[block].length : 0);
      if (!reachable[offset + block]) report.unreachable.push(getBlockLabel(graph, block));
      // A header belongs to none of its loop's children, so each loop is counted once.
      if (loopHeader[offset + block] === block) report.loops++;
      report.maxLoopDepth = Math.max(report.maxLoopDepth, loopDepth[offset + block]);
      if (irreducible[offset + block]) report.irreducible = true;
    }
    if (perBlock.length > 0) {
      report.createBlockRow = (block) => {
        const row: BlockRow = { block: getBlockLabel(graph, block) };
        for (const column of perBlock) {
          row[column] = decodeColumnValue(graph, column, columns[column][offset + block]);
        }
        return row;
      };
    }
    return report;
  });
}

/** Returns the blocks that are reachable before `kills` and not after, in the graph's order. */
export function computeDeadBlocks(graph: NamedGraph, kills: Kill[]): BlockLabel[] {
  const cfg = Cfg.fromSuccessors(graph.successors, graph);
  const [before, after] = [applyEdgeDeletions(cfg, []), applyEdgeDeletions(cfg, kills)];
  return cfg.blocks
    .filter((block) => before.isReachable(block) && !after.isReachable(block))
    .map((block) => getBlockLabel(graph, block));
}

function getBlockLabel(graph: NamedGraph, block: number): BlockLabel {
  return graph.blockNames?.[block] ?? block;
}

function decodeColumnValue(
  graph: NamedGraph,
  column: BlockColumn,
  value: number,
): BlockRow[string] {
  if (column === "reachable" || column === "irreducible") return value === 1;
  if (column === "component" || column === "loopDepth") return value;
  return value < 0 ? null : getBlockLabel(graph, value);
}
