import {
  getBlocks,
  sortNumbers,
  getTargetLists,
  transposeLists,
  type ReferenceGraph,
} from "../reference-graph";
import { range } from "../generators/random";
import { computeNaiveSccs, searchDepthFirst, isCyclic, findReachable } from "./search";

/** `a` dominates `b` when `b` is reachable from the roots, but not once `a` is removed. */
export class NaiveDominance {
  readonly inTree: Set<number>;
  private readonly blocks: number[];
  private readonly predecessors: number[][];
  /** Each block's dominators, itself included. */
  private readonly dominatorsByBlock: Set<number>[];

  constructor(targets: number[][], roots: number[]) {
    this.blocks = range(targets.length);
    this.predecessors = transposeLists(targets);
    this.inTree = findReachable(targets, roots);
    const reachableWithout = this.blocks.map((a) =>
      findReachable(targets, roots, (block) => block !== a),
    );
    this.dominatorsByBlock = this.blocks.map(
      (b) => new Set(this.blocks.filter((a) => this.inTree.has(b) && !reachableWithout[a].has(b))),
    );
  }

  dominates(a: number, b: number): boolean {
    return this.dominatorsByBlock[b].has(a);
  }

  idom(block: number): number {
    return this.findDeepest([...this.dominatorsByBlock[block]].filter((a) => a !== block));
  }

  commonDominator(a: number, b: number): number {
    return this.findDeepest(
      [...this.dominatorsByBlock[a]].filter((block) => this.dominates(block, b)),
    );
  }

  /** The blocks with a predecessor that `a` dominates, which `a` does not strictly dominate. */
  frontier(a: number): number[] {
    return this.blocks.filter(
      (b) =>
        this.predecessors[b].some((from) => this.dominates(a, from)) &&
        (a === b || !this.dominates(a, b)),
    );
  }

  iteratedFrontier(blocks: number[]): number[] {
    const frontierBlocks = new Set(blocks.flatMap((block) => this.frontier(block)));
    for (const block of frontierBlocks)
      for (const next of this.frontier(block)) frontierBlocks.add(next);
    return sortNumbers(frontierBlocks);
  }

  private findDeepest(chain: number[]): number {
    return (
      chain.sort((a, b) => this.dominatorsByBlock[b].size - this.dominatorsByBlock[a].size)[0] ?? -1
    );
  }
}

export function computeNaiveDominators(graph: ReferenceGraph): NaiveDominance {
  return new NaiveDominance(getTargetLists(graph), [graph.entry]);
}

/** The blocks with no successors, and the first to finish in each infinite loop. */
export function findDefaultExits(graph: ReferenceGraph): number[] {
  const targets = getTargetLists(graph);
  const blocks = getBlocks(graph);
  const exits = blocks.filter((block) => graph.successors[block].length === 0);
  const { postorder } = searchDepthFirst(targets, [graph.entry, ...blocks]);
  const infiniteLoops = computeNaiveSccs(targets, blocks).filter(
    (members) =>
      findReachable(targets, members).size === members.length &&
      !members.some((b) => exits.includes(b)),
  );
  return [...exits, ...infiniteLoops.map((members) => postorder.find((b) => members.includes(b))!)];
}

export function computeNaivePostDominators(
  graph: ReferenceGraph,
  exits = findDefaultExits(graph),
): NaiveDominance {
  return new NaiveDominance(transposeLists(getTargetLists(graph)), exits);
}

/** The dominator tree's preorder, with children by decreasing postorder number. */
export function computeDominatorOrder(graph: ReferenceGraph): number[] {
  const dominance = computeNaiveDominators(graph);
  const parents = getBlocks(graph).map((block) => dominance.idom(block));
  const reversePostorder = searchDepthFirst(getTargetLists(graph), [
    graph.entry,
  ]).postorder.reverse();
  const children = parents.map((_, parent) =>
    reversePostorder.filter((b) => parents[b] === parent),
  );
  return searchDepthFirst(children, [graph.entry]).preorder;
}

/** The live blocks on a cycle that remains when edges to dominators are removed. */
export function findIrreducibleBlocks(graph: ReferenceGraph): number[] {
  const dominance = computeNaiveDominators(graph);
  const remainingTargets = getTargetLists(graph).map((list, from) =>
    list.filter((to) => !dominance.dominates(to, from)),
  );
  return sortNumbers(
    computeNaiveSccs(remainingTargets, [...dominance.inTree])
      .filter((members) => isCyclic(remainingTargets, members))
      .flat(),
  );
}
