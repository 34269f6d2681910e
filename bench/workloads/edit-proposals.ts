// The kinds of edit in a trace, each of which resembles one step of an optimiser.

/**
 * One call of an edit. A new block's index is the block count before its creation. Among parallel
 * edges, a primitive selects the first.
 */
export type Primitive =
  | [name: "addBlock"]
  | [name: "splitBlock", block: number]
  | [name: "addEdge" | "removeEdge" | "splitEdge", from: number, to: number]
  | [name: "redirectEdge", from: number, to: number, newTarget: number];

interface Search {
  order: Int32Array;
  inDegrees: Int32Array;
  loopHeaders: number[];
  isLoopHeader(block: number): boolean;
  isReachable(block: number): boolean;
  isAncestor(a: number, b: number): boolean;
}

export interface Random {
  drawBelow(limit: number): number;
  pick<Item>(items: ArrayLike<Item>): Item | undefined;
}

export type Proposer = (
  graph: number[][],
  search: Search,
  block: number,
  random: Random,
) => { target: number; primitives: Primitive[] } | undefined;

/** The greatest distance in reverse postorder between the ends of an added edge. */
const MAX_EDGE_DISTANCE = 8;

/** Each returns an edit at the reachable `block`, or undefined if its kind does not apply there. */
export const PROPOSERS = {
  foldBranch(graph, search, block, random) {
    if (graph[block].length < 2) return undefined;
    const target = random.pick(graph[block])!;
    return { target, primitives: [["removeEdge", block, target]] };
  },
  threadJump(graph, search, block, random) {
    // As in LLVM, no jump is threaded through a loop header.
    const bypassed = random.pick(graph[block]);
    if (bypassed === undefined || graph[bypassed].length === 0 || search.isLoopHeader(bypassed))
      return undefined;
    const target = random.pick(graph[bypassed])!;
    return { target, primitives: [["redirectEdge", block, bypassed, target]] };
  },
  splitCriticalEdge(graph, search, block, random) {
    const target = random.pick(graph[block]);
    if (target === undefined || graph[block].length < 2 || search.inDegrees[target] < 2)
      return undefined;
    return { target, primitives: [["splitEdge", block, target]] };
  },
  splitBlock(graph, search, block) {
    return { target: graph[block][0] ?? graph.length, primitives: [["splitBlock", block]] };
  },
  insertPreheader(graph, search, block, random) {
    const target = random.pick(search.loopHeaders);
    if (target === undefined || target === 0) return undefined;
    const preheader = graph.length;
    const primitives: Primitive[] = [["addBlock"], ["addEdge", preheader, target]];
    for (const from of search.order) {
      if (search.isAncestor(target, from)) continue;
      for (const to of graph[from])
        if (to === target) primitives.push(["redirectEdge", from, to, preheader]);
    }
    return { target, primitives };
  },
  addEdge(graph, search, block, random) {
    const index = search.order.indexOf(block) + 1 + random.drawBelow(MAX_EDGE_DISTANCE);
    const isToExit = random.drawBelow(4) === 0;
    const target = isToExit
      ? random.pick(search.order.filter((b) => graph[b].length === 0))
      : search.order[index];
    if (target === undefined || target === 0 || graph[block].length === 0) return undefined;
    return { target, primitives: [["addEdge", block, target]] };
  },
  reattachBlock(graph, search, block, random) {
    const target = random.pick([...graph.keys()].filter((b) => !search.isReachable(b)));
    if (target === undefined) return undefined;
    // The source precedes a reachable successor of `target`, if one exists, so the edit is local.
    const index = search.order.indexOf(graph[target].find(search.isReachable) ?? -1);
    const source =
      index > 0
        ? search.order[Math.max(index - 1 - random.drawBelow(MAX_EDGE_DISTANCE), 0)]
        : block;
    return { target, primitives: [["addEdge", source, target]] };
  },
} satisfies Record<string, Proposer>;

/** The arrays of one search. A trace reuses them, since allocating them costs more than searching. */
export function createSearchArrays(blockCapacity: number): Int32Array[] {
  return Array.from({ length: 6 }, () => new Int32Array(blockCapacity));
}

/**
 * Searches from block 0. `order` is the reverse postorder, and `inDegrees` counts reachable edges.
 * The result is valid until the next search with the same `arrays`.
 */
export function searchDepthFirst(graph: number[][], arrays: Int32Array[]): Search {
  for (const array of arrays) array.fill(0);
  const [startTimes, endTimes, inDegrees, edgeIndices, backEdgeCounts, blocks] = arrays;
  const loopHeaders: number[] = [];
  // `blocks` has the stack at its start, and the finished blocks from `orderStart` on.
  let orderStart = blocks.length;
  let time = (startTimes[0] = 1);
  for (let depth = 0; depth >= 0;) {
    const block = blocks[depth];
    const targets = graph[block];
    if (edgeIndices[block] === targets.length) {
      endTimes[block] = ++time;
      blocks[--orderStart] = block;
      depth--;
      continue;
    }
    const target = targets[edgeIndices[block]++];
    inDegrees[target]++;
    if (startTimes[target] === 0) {
      startTimes[target] = ++time;
      blocks[++depth] = target;
    } else if (endTimes[target] === 0 && backEdgeCounts[target]++ === 0) loopHeaders.push(target);
  }
  return {
    order: blocks.subarray(orderStart),
    inDegrees,
    loopHeaders,
    isLoopHeader: (block) => backEdgeCounts[block] > 0,
    isReachable: (block) => startTimes[block] > 0,
    isAncestor: (a, b) => startTimes[a] <= startTimes[b] && endTimes[b] <= endTimes[a],
  };
}

/** A Weyl sequence with an integer hash. `pick` returns undefined for an empty array. */
export function createRandom(seed: number): Random {
  let state = seed | 0;
  const drawBelow = (limit: number): number => {
    state = (state + 0x9e3779b9) | 0;
    let bits = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return Math.floor((((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32) * limit);
  };
  return { drawBelow, pick: (items) => items[drawBelow(items.length)] };
}
