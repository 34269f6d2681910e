import type { Kill } from "../formats/edge-deletions.js";
import { type FunctionGraph, getBlockName, getTargets } from "../formats/function-graph.js";

/** One `--kill` or `--fold`, with its `FROM:TO`. */
export interface Edit {
  option: "kill" | "fold";
  edge: string;
}

export interface EditOptions {
  kill?: string[];
  fold?: string[];
}

/** `true` if an edit applies to a function, and otherwise the error message. */
export type EditStatus = true | string;

interface ResolvedEdit extends Edit {
  from: number;
  to: number;
  kills: Kill[];
}

const MAX_LISTED_BLOCKS = 12;

export function collectEdits({ kill = [], fold = [] }: EditOptions): Edit[] {
  return [
    ...kill.map((edge): Edit => ({ option: "kill", edge })),
    ...fold.map((edge): Edit => ({ option: "fold", edge })),
  ];
}

export function formatEdit({ option, edge }: Edit): string {
  return `--${option} ${edge}`;
}

/**
 * Returns the edges that `edits` delete from `graph`, the status of each edit, and an error
 * message if one edit deletes the edge that a `--fold` selects.
 */
export function resolveEdits(
  graph: FunctionGraph,
  edits: Edit[],
): { kills: Kill[]; statuses: EditStatus[]; conflict: string | undefined } {
  const results = edits.map((edit) => resolveEdit(graph, edit));
  const applicable = results.filter((result) => typeof result !== "string");
  return {
    kills: applicable.flatMap(({ kills }) => kills),
    statuses: results.map((result) => typeof result !== "string" || result),
    conflict: findConflict(graph, applicable),
  };
}

function findConflict(graph: FunctionGraph, edits: ResolvedEdit[]): string | undefined {
  for (const fold of edits.filter(({ option }) => option === "fold")) {
    const other = edits.find(
      ({ from, kills }) => from === fold.from && kills.some(([, to]) => to === fold.to),
    );
    if (other) {
      return `${formatEdit(fold)} contradicts ${formatEdit(other)}, which deletes that edge of ${graph.name}.`;
    }
  }
  return undefined;
}

/** Returns an error message if `graph` does not have the edge. */
function resolveEdit(graph: FunctionGraph, edit: Edit): ResolvedEdit | string {
  const { option, edge } = edit;
  const getCandidates = (from: number): readonly number[] =>
    option === "fold" ? graph.successors[from] : getTargets(graph, from);

  // A name may contain colons, so each colon is tried as the separator.
  let source: number | undefined;
  for (const { index } of edge.matchAll(/:/g)) {
    const from = findBlock(graph, edge.slice(0, index));
    const to = findBlock(graph, edge.slice(index + 1));
    source ??= from;
    if (from === undefined || to === undefined || !getCandidates(from).includes(to)) continue;
    if (option === "kill") return { ...edit, from, to, kills: [[from, to]] };
    const otherTargets = getCandidates(from).filter((target) => target !== to);
    return { ...edit, from, to, kills: otherTargets.map((target) => [from, target, "successor"]) };
  }
  const hint =
    source === undefined
      ? `Its blocks are: ${formatBlockList(graph, graph.successors.keys())}`
      : `Block ${getBlockName(graph, source)} has edges to: ${formatBlockList(graph, getCandidates(source))}`;
  return `${formatEdit(edit)}: ${graph.name} has no such edge. ${hint}`;
}

/** Also accepts the compiler's own spelling: `%7` for `7`, and `bb 7` or `7` for `bb7`. */
function findBlock(graph: FunctionGraph, name: string): number | undefined {
  const { blockNames, successors } = graph;
  if (!blockNames) return /^\d+$/.test(name) && +name < successors.length ? +name : undefined;
  return [name, name.replace(/^%/, ""), name.replace(/^(?:bb )?(?=\d+$)/, "bb")]
    .map((spelling) => blockNames.indexOf(spelling))
    .find((block) => block >= 0);
}

function formatBlockList(graph: FunctionGraph, blocks: Iterable<number>): string {
  const names = new Set<string>();
  for (const block of blocks) {
    if (names.add(getBlockName(graph, block)).size > MAX_LISTED_BLOCKS) {
      return [...[...names].slice(0, -1), "…"].join(", ");
    }
  }
  return [...names].join(", ") || "none";
}
