// Deterministic sequences of edits that resemble an optimiser's work. Block 0 is the entry.

import { createRandom, createSearchArrays, PROPOSERS, searchDepthFirst } from "./edit-proposals";
import type { Primitive, Proposer, Random } from "./edit-proposals";

type EditKind = keyof typeof PROPOSERS;

/** Apply the primitives in order, and pass `idom(target)` and `dominates(a, b)` to `updateChecksum`. */
export interface Edit {
  kind: EditKind;
  primitives: Primitive[];
  query: [target: number, a: number, b: number];
}

export interface TracedGraph {
  successors: number[][];
  trace: Edit[];
}

/** The index of a name in these two lists is its code in the text format. */
export const PRIMITIVES = [
  "addBlock",
  "addEdge",
  "removeEdge",
  "redirectEdge",
  "splitEdge",
  "splitBlock",
];
const EDIT_KINDS = [
  "foldBranch",
  "threadJump",
  "splitCriticalEdge",
  "splitBlock",
  "insertPreheader",
  "addEdge",
  "reattachBlock",
] as const;
/** How often each of EDIT_KINDS is selected, in percent. A kind that does not apply is redrawn. */
const KIND_PERCENTAGES = [25, 20, 15, 15, 8, 14, 3];
const MAX_EDIT_COUNT = 2000;
const MAX_ATTEMPTS_PER_KIND = 16;

/** Returns blockCount / 4 edits, at least 2 and at most MAX_EDIT_COUNT. `seed` is an integer. */
export function generateEditTrace(successors: number[][], seed: number): Edit[] {
  const editCount = Math.min(Math.max(successors.length >> 2, 2), MAX_EDIT_COUNT);
  const random = createRandom(seed);
  const graph = successors.map((targets) => [...targets]);
  // An edit adds at most one block.
  let arrays = createSearchArrays(graph.length + editCount);
  let spareArrays = createSearchArrays(graph.length + editCount);
  let search = searchDepthFirst(graph, arrays);
  // At least 3/4 as many blocks stay reachable, and one edit disconnects at most 2 blocks or 2%.
  const minReachableCount = Math.ceil(0.75 * search.order.length);
  const maxLossPerEdit = Math.max(2, search.order.length / 50);

  const trace: Edit[] = [];
  while (trace.length < editCount) {
    const kind = pickKind(random);
    const propose: Proposer = PROPOSERS[kind];
    for (let attempt = 0; attempt < MAX_ATTEMPTS_PER_KIND; attempt++) {
      const block = random.pick(search.order)!;
      const proposal = propose(graph, search, block, random);
      if (proposal === undefined) continue;

      const previousTargets = [...graph[block]];
      for (const primitive of proposal.primitives) applyPrimitive(graph, primitive);
      const nextSearch = searchDepthFirst(graph, spareArrays);
      if (
        nextSearch.order.length < Math.max(minReachableCount, search.order.length - maxLossPerEdit)
      ) {
        // Only foldBranch and threadJump disconnect blocks, and they modify only graph[block].
        graph[block] = previousTargets;
        continue;
      }
      search = nextSearch;
      [arrays, spareArrays] = [spareArrays, arrays];

      const { primitives, target } = proposal;
      const pair: [number, number] = [
        search.isReachable(target) ? target : block,
        random.pick(search.order)!,
      ];
      if (random.drawBelow(2) === 0) pair.reverse();
      trace.push({ kind, primitives, query: [target, ...pair] });
      break;
    }
  }
  return trace;
}

/** Applies one primitive to the successor lists `graph`. This is the reference semantics. */
function applyPrimitive(
  graph: number[][],
  [name, from = 0, to = 0, newTarget = 0]: Primitive,
): void {
  if (name === "addBlock") graph.push([]);
  else if (name === "addEdge") graph[from].push(to);
  else if (name === "removeEdge") graph[from].splice(graph[from].indexOf(to), 1);
  else if (name === "redirectEdge") graph[from][graph[from].indexOf(to)] = newTarget;
  else if (name === "splitEdge") graph[from][graph[from].indexOf(to)] = graph.push([to]) - 1;
  else graph[from] = [graph.push(graph[from]) - 1];
}

/** `idom` is undefined for the entry and unreachable blocks. `dominates` is false for the latter. */
export function updateChecksum(
  checksum: number,
  idom: number | undefined,
  dominates: boolean,
): number {
  // Signed, since V8 allocates a heap number for an integer of 2³¹ or more.
  return (Math.imul(checksum, 31) + 2 * ((idom ?? -1) + 1) + (dominates ? 1 : 0)) | 0;
}

/** Serialises `workloads` in the format that time_llvm_edits.cpp documents. */
export function formatEditTraces(workloads: TracedGraph[]): string {
  const lines = [String(workloads.length)];
  for (const { successors, trace } of workloads) {
    const edges = successors.flatMap((targets, from) => targets.map((to) => `${from} ${to}`));
    lines.push(`${successors.length} ${edges.length} ${trace.length}`, edges.join(" "));
    for (const { kind, primitives, query } of trace) {
      const codes = primitives.flatMap(([name, a = 0, b = 0, c = 0]) => [
        PRIMITIVES.indexOf(name),
        a,
        b,
        c,
      ]);
      lines.push([EDIT_KINDS.indexOf(kind), primitives.length, ...codes, ...query].join(" "));
    }
  }
  return `${lines.join("\n")}\n`;
}

function pickKind(random: Random): EditKind {
  let remainder = random.drawBelow(100);
  return EDIT_KINDS[KIND_PERCENTAGES.findIndex((percentage) => (remainder -= percentage) < 0)];
}
