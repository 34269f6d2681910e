import {
  deduplicatePairs,
  getTargetLists,
  transposeLists,
  type ReferenceGraph,
} from "../reference-graph";
import { computeNaiveSccs, searchDepthFirst, isCyclic } from "./search";

export interface NaiveLoop {
  header: number;
  /** The enclosing loop's header, or -1. */
  parent: number;
  depth: number;
  blocks: number[];
  entries: number[];
  latches: number[];
  exitEdges: number[][];
}

/** Every loop, parents first: a cyclic component, and then the loops left without its header. */
export function computeNaiveLoops(graph: ReferenceGraph): NaiveLoop[] {
  const targets = getTargetLists(graph);
  const predecessors = transposeLists(targets);
  const { preorder } = searchDepthFirst(targets, [graph.entry]);

  const findLoops = (members: number[], parent: number, depth: number): NaiveLoop[] =>
    computeNaiveSccs(targets, members)
      .filter((blocks) => isCyclic(targets, blocks))
      .flatMap((blocks) => {
        const header = preorder.find((block) => blocks.includes(block))!;
        const isOutside = (block: number) => preorder.includes(block) && !blocks.includes(block);
        const entries = blocks.filter((b) => b === graph.entry || predecessors[b].some(isOutside));
        const latches = blocks.filter((block) => targets[block].includes(header));
        const exitEdges = deduplicatePairs(
          blocks.flatMap((from) => targets[from].filter(isOutside).map((to) => [from, to])),
        );
        const body = blocks.filter((block) => block !== header);
        return [
          { header, parent, depth, blocks, entries, latches, exitEdges },
          ...findLoops(body, header, depth + 1),
        ];
      });
  return findLoops(preorder, -1, 1);
}

export function findInnermostLoop(loops: NaiveLoop[], block: number): NaiveLoop | undefined {
  return loops.findLast((loop) => loop.blocks.includes(block));
}
