// Near-linear, iterative oracles for graphs on which the naive ones would take hours. Each uses a
// different algorithm from the library's. Block 0 is the entry and reaches every block.
import { range } from "../generators/random";
import type { Edge } from "../generators/adversarial-graphs";

export interface DfsTree {
  preorder: number[];
  postorder: number[];
  preorderByBlock: Int32Array;
  parentByBlock: Int32Array;
  /** Whether `block` is in the subtree of `ancestor`, which includes `ancestor` itself. */
  isDescendant(block: number, ancestor: number): boolean;
}

export function buildDfsTree(targets: number[][], roots = [0]): DfsTree {
  const [preorder, postorder]: number[][] = [[], []];
  const preorderByBlock = new Int32Array(targets.length).fill(-1);
  const parentByBlock = preorderByBlock.slice();
  const subtreeEnds = new Int32Array(targets.length);
  const nextEdges = new Int32Array(targets.length);
  for (const root of roots) {
    if (preorderByBlock[root] >= 0) continue;
    preorderByBlock[root] = preorder.push(root) - 1;
    for (let block = root; block >= 0;) {
      if (nextEdges[block] === targets[block].length) {
        subtreeEnds[block] = preorder.length;
        postorder.push(block);
        block = parentByBlock[block];
        continue;
      }
      const target = targets[block][nextEdges[block]++];
      if (preorderByBlock[target] >= 0) continue;
      preorderByBlock[target] = preorder.push(target) - 1;
      parentByBlock[target] = block;
      block = target;
    }
  }
  const isDescendant = (block: number, ancestor: number) =>
    preorderByBlock[ancestor] <= preorderByBlock[block] &&
    preorderByBlock[block] < subtreeEnds[ancestor];
  return { preorder, postorder, preorderByBlock, parentByBlock, isDescendant };
}

/** Kosaraju's algorithm. Returns the members of each strongly connected component. */
export function computeSccs(successors: number[][], predecessors: number[][]): number[][] {
  const roots = buildDfsTree(successors, range(successors.length)).postorder.reverse();
  const { preorder, parentByBlock } = buildDfsTree(predecessors, roots);
  const components: number[][] = [];
  for (const block of preorder) {
    if (parentByBlock[block] < 0) components.push([block]);
    else components.at(-1)!.push(block);
  }
  return components;
}

/** Lengauer and Tarjan's simple algorithm. Returns each block's immediate dominator, or -1. */
export function computeIdoms(
  successors: number[][],
  predecessors: number[][],
  root = 0,
): Int32Array {
  const { preorder, preorderByBlock: semi, parentByBlock } = buildDfsTree(successors, [root]);
  const [idoms, ancestors, bucketHeads, bucketLinks] = range(4).map(() =>
    new Int32Array(successors.length).fill(-1),
  );
  const labels = idoms.map((_, block) => block);

  const evaluate = (block: number) => {
    const path = [];
    for (let node = block; ancestors[node] >= 0 && ancestors[ancestors[node]] >= 0;) {
      path.push(node);
      node = ancestors[node];
    }
    for (const node of path.reverse()) {
      const ancestor = ancestors[node];
      if (semi[labels[ancestor]] < semi[labels[node]]) labels[node] = labels[ancestor];
      ancestors[node] = ancestors[ancestor];
    }
    return labels[block];
  };

  for (const block of preorder.slice(1).reverse()) {
    for (const from of predecessors[block])
      semi[block] = Math.min(semi[block], semi[evaluate(from)]);
    const semidominator = preorder[semi[block]];
    bucketLinks[block] = bucketHeads[semidominator];
    bucketHeads[semidominator] = block;
    const parent = (ancestors[block] = parentByBlock[block]);
    for (let node = bucketHeads[parent]; node >= 0; node = bucketLinks[node]) {
      const label = evaluate(node);
      idoms[node] = semi[label] < semi[node] ? label : parent;
    }
    bucketHeads[parent] = -1;
  }
  for (const block of preorder.slice(1)) {
    if (idoms[block] !== preorder[semi[block]]) idoms[block] = idoms[idoms[block]];
  }
  return idoms;
}

/**
 * Returns, for each block, the index of the deletion that makes it unreachable, or
 * `deletions.length` if none does. Inserts the deleted edges in reverse order, extending one search.
 */
export function computeDeletionIndices(successors: number[][], deletions: Edge[]): Int32Array {
  const getKey = (from: number, to: number) => from * successors.length + to;
  const deletionCounts = new Map<number, number>();
  for (const [from, to] of deletions) {
    deletionCounts.set(getKey(from, to), (deletionCounts.get(getKey(from, to)) ?? 0) + 1);
  }
  const targets = successors.map((list, from) =>
    list.filter((to) => {
      const count = deletionCounts.get(getKey(from, to));
      if (count) deletionCounts.set(getKey(from, to), count - 1);
      return !count;
    }),
  );

  const indexByBlock = new Int32Array(successors.length).fill(-1);
  const markReachable = (root: number, index: number) => {
    for (const stack = [root]; stack.length > 0;) {
      const block = stack.pop()!;
      if (indexByBlock[block] >= 0) continue;
      indexByBlock[block] = index;
      for (const to of targets[block]) stack.push(to);
    }
  };
  markReachable(0, deletions.length);
  for (let index = deletions.length - 1; index >= 0; index--) {
    const [from, to] = deletions[index];
    targets[from].push(to);
    if (indexByBlock[from] >= 0) markReachable(to, index);
  }
  return indexByBlock;
}
