// The oracles are the definitions, coded as directly as possible, with no regard for speed.
import { getBlocks, sortNumbers, getTargetLists, type ReferenceGraph } from "../reference-graph";

/** The blocks reachable from `roots` through blocks that pass `isAllowed`, breadth-first. */
export function findReachable(
  targets: number[][],
  roots: number[],
  isAllowed: (block: number) => boolean = () => true,
): Set<number> {
  const visited = new Set(roots.filter(isAllowed));
  for (const block of visited) for (const to of targets[block]) if (isAllowed(to)) visited.add(to);
  return visited;
}

export function findLiveBlocks(graph: ReferenceGraph): Set<number> {
  return findReachable(getTargetLists(graph), [graph.entry]);
}

export function findDeadBlocks(graph: ReferenceGraph): number[] {
  const live = findLiveBlocks(graph);
  return getBlocks(graph).filter((block) => !live.has(block));
}

export function searchDepthFirst(
  targets: number[][],
  roots: number[],
): { preorder: number[]; postorder: number[] } {
  const visited = new Set<number>();
  const postorder: number[] = [];
  const visit = (block: number) => {
    if (visited.has(block)) return;
    visited.add(block);
    targets[block].forEach(visit);
    postorder.push(block);
  };
  roots.forEach(visit);
  return { preorder: [...visited], postorder };
}

/** The strongly connected components of the subgraph on `members`, each sorted. */
export function computeNaiveSccs(targets: number[][], members: number[]): number[][] {
  const memberSet = new Set(members);
  const reached = new Map(
    members.map((from) => [from, findReachable(targets, [from], (b) => memberSet.has(b))]),
  );
  return members
    .map((a) =>
      sortNumbers(members.filter((b) => reached.get(a)!.has(b) && reached.get(b)!.has(a))),
    )
    .filter((component, index) => component[0] === members[index]);
}

export function isCyclic(targets: number[][], component: number[]): boolean {
  return component.length > 1 || targets[component[0]].includes(component[0]);
}

/** Encodes `blocks` as a bit mask, for the tests that enumerate all small graphs. */
export function toMask(blocks: readonly number[]): number {
  return blocks.reduce((mask, block) => mask + (1 << block), 0);
}

/** The blocks that block 0 reaches, where `masks` has each block's targets. */
export function computeReachableMask(masks: number[], reached = 1): number {
  const next = masks.reduce(
    (union, mask, block) => ((reached >> block) & 1 ? union | mask : union),
    reached,
  );
  return next === reached ? reached : computeReachableMask(masks, next);
}
