import type { CorpusGraph } from "../../test/support/corpus";
import { formatInteger } from "../report/markdown";
import { sumBy } from "../harness/timing";

export interface GraphGroup<Graph = CorpusGraph> {
  label: string;
  graphs: Graph[];
  blockCount: number;
}

const SIZE_CLASSES: [label: string, smallest: number, largest: number][] = [
  ["Up to 10 blocks", 1, 10],
  ["11 to 50", 11, 50],
  ["51 to 500", 51, 500],
  ["Above 500", 501, Infinity],
];

/** Indices into the result of `groupBySize`. */
export const SMALLEST_GROUP_INDEX = 0;
export const TOTAL_GROUP_INDEX = SIZE_CLASSES.length;

/** A quarter of the graphs, chosen by the FNV-1a hash of the name, are never tuned on. */
export function isHeldOut({ name }: CorpusGraph): boolean {
  let hash = 0x811c9dc5;
  for (const character of name) hash = Math.imul(hash ^ character.charCodeAt(0), 0x01000193);
  return hash >>> 30 === 0;
}

export function createGroup<Graph extends CorpusGraph>(
  label: string,
  graphs: Graph[],
): GraphGroup<Graph> {
  return { label, graphs, blockCount: sumBy(graphs, (graph) => graph.successors.length) };
}

/** The size classes, then all the graphs in corpus order, then the held-out ones if there are any. */
export function groupBySize<Graph extends CorpusGraph>(graphs: Graph[]): GraphGroup<Graph>[] {
  const classes = SIZE_CLASSES.map(([label, minBlockCount, maxBlockCount]) =>
    createGroup(
      label,
      graphs.filter(
        ({ successors: { length } }) => minBlockCount <= length && length <= maxBlockCount,
      ),
    ),
  );
  const heldOut = graphs.filter(isHeldOut);
  const totals = [
    createGroup("All", graphs),
    ...(heldOut.length ? [createGroup("Held out", heldOut)] : []),
  ];
  return [...classes, ...totals];
}

/** The heading of a table with a column for each group, and a row with their sizes. */
export function createGroupHeading(groups: GraphGroup[]): string[][] {
  return [
    ["Workload", "Implementation", ...groups.map(({ label }) => label), "Target"],
    ["Graphs", "", ...groups.map(({ graphs }) => formatInteger(graphs.length)), ""],
  ];
}
