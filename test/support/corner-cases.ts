import { readFileSync } from "node:fs";
import { join } from "node:path";
import { corpusDirectory, type CorpusGraph } from "./corpus";

interface CornerCases {
  fold: {
    folds: { block: number; target: number }[];
    expect: { dominatorOrder: number[]; reachable: number[]; reducible: boolean };
  };
  order: {
    expect: { idom: (number | null)[]; reversePostorder: number[]; dominatorOrder: number[] };
  };
  reachability: { expect: { reachable: number[]; predecessorCount: number[] } };
  forwarding: {
    empty: number[];
    expect: {
      forward: number[];
      entry: number;
      successors: (number[] | null)[];
      handlers?: (number[] | null)[];
    };
  };
  stack: {
    peak: number[];
    trough?: number[];
    deltas: number[][];
    expect: { stackSize?: number; entryDepth?: (number | null)[]; error?: string };
  };
  cold: { expect: { cold: number[] } };
}

export const allCornerCases: (CorpusGraph & { kind: keyof CornerCases })[] = JSON.parse(
  readFileSync(join(corpusDirectory, "corner-cases.json"), "utf8"),
);

export function getCornerCases<Kind extends keyof CornerCases>(
  kind: Kind,
): (CorpusGraph & CornerCases[Kind])[] {
  return allCornerCases.filter((item) => item.kind === kind) as never;
}
