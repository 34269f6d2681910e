import { BatchColumn } from "../../bindings";
import { validateIterable } from "../validation/arguments";
import { createRangeError, createTypeError } from "../validation/errors";
import { CfgBatch } from "./batch";

/** Blocks appear as indices within their graph, and "no block" as -1. */
export interface BatchColumns {
  idom: Int32Array;
  /** With the default exits. */
  ipdom: Int32Array;
  /** The number of the block's strongly connected component, sinks first. */
  component: Int32Array;
  /** 0 or 1. */
  reachable: Int32Array;
  /** The graph's reachable blocks in that order, padded with -1. */
  reversePostorder: Int32Array;
  /** 0 outside loops. */
  loopDepth: Int32Array;
  /** The header of the innermost loop. */
  loopHeader: Int32Array;
  /** 0 or 1, as `reachability(cfg).isIrreducible` says. */
  irreducible: Int32Array;
}

export type BatchAnalysis = keyof BatchColumns;

const COLUMN_BY_NAME = new Map<BatchAnalysis, BatchColumn>([
  ["idom", BatchColumn.Idom],
  ["ipdom", BatchColumn.Ipdom],
  ["component", BatchColumn.Component],
  ["reachable", BatchColumn.Reachable],
  ["reversePostorder", BatchColumn.ReversePostorder],
  ["loopDepth", BatchColumn.LoopDepth],
  ["loopHeader", BatchColumn.LoopHeader],
  ["irreducible", BatchColumn.Irreducible],
]);

/**
 * Runs the named analyses on every graph, one chunk of the batch at a time. Each column is indexed by
 * `batch.blockOffsets[graph] + block`. Analyses that are requested together share their search.
 * @throws {RangeError} for an unknown name.
 */
export function analyzeBatch<Name extends BatchAnalysis>(
  batch: CfgBatch,
  names: readonly Name[],
): Pick<BatchColumns, Name> {
  if (!(batch instanceof CfgBatch)) throw createTypeError("batch", "a CfgBatch", batch);
  validateIterable("names", names);
  const { graphs, blockCount } = batch.storage;
  const requests = [...new Set(names)].map((name) => ({
    name,
    column: getColumn(name),
    values: new Int32Array(blockCount),
  }));
  graphs.analyzeGraphs(requests);
  const entries = requests.map(({ name, values }) => [name, values]);
  return Object.fromEntries(entries) as Pick<BatchColumns, Name>;
}

function getColumn(name: BatchAnalysis): BatchColumn {
  const column = COLUMN_BY_NAME.get(name);
  if (column !== undefined) return column;
  throw createRangeError("Each of names", `one of ${[...COLUMN_BY_NAME.keys()].join(", ")}`, name);
}
