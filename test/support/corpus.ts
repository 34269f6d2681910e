import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { gunzipSync } from "node:zlib";

/** Blocks count from 0, the entry is 0, and -1 means no block. See samples/corpus/README.md. */
export interface CorpusGraph {
  name: string;
  successors: number[][];
  handlers?: number[][];
}

export interface JuliaGraph extends CorpusGraph {
  expect: {
    idom: number[];
    irreducible: number[];
    kills: [from: number, to: number, deadBlocks: number[]][];
  };
}

export interface LlvmGraph extends CorpusGraph {
  expect: {
    idom: number[];
    ipdom?: number[];
    frontiers: number[][];
    sccCount: number;
    cycles: { header: number; entries: number[]; blocks: number[]; depth: number }[];
    loopDepth: number[];
  };
}

export interface CpythonGraph extends CorpusGraph {
  peak: number[];
  deltas: number[][];
  expect: { stackSize: number; cold: number[] };
}

export interface VariablesGraph extends CorpusGraph {
  variableCount: number;
  uses: number[][];
  defs: number[][];
  expect: {
    phis: number[][];
    liveInCounts: number[];
    liveInHash: number;
    liveOutHash: number;
    assignedInHash: number;
    unassignedUses: [block: number, variable: number][];
  };
}

export interface CpythonLocalsGraph extends CorpusGraph {
  variableCount: number;
  parameterCount: number;
  events: [kind: "store" | "clear" | "load", variable: number][][];
  expect: { checkedLoads: [block: number, eventIndex: number][] };
}

export interface Corpora {
  julia: JuliaGraph;
  llvm: LlvmGraph;
  cpython: CpythonGraph;
  variables: VariablesGraph;
  "cpython-locals": CpythonLocalsGraph;
  javascript: CorpusGraph;
}

/** The directory named by BLOCKFLOW_CORPUS, or else the sample in this repository. */
export const corpusDirectory: string =
  process.env.BLOCKFLOW_CORPUS || fileURLToPath(new URL("../../samples/corpus", import.meta.url));

/** One compiler's graphs, each with that compiler's own results. */
export function loadCorpus<Name extends keyof Corpora>(
  name: Name,
  directory: string = corpusDirectory,
): Corpora[Name][] {
  return gunzipSync(readFileSync(join(directory, `${name}.ndjson.gz`)))
    .toString()
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}
