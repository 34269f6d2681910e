// Bounds the time of Graphviz's `dot`. It assigns each block to a rank (a row), and adds a virtual
// node wherever an edge or a loop frame crosses a rank. Its time grows faster than quadratically
// with the nodes, so this module limits their number, and then the iterations spent on them.

import { Cfg, dominators, type Loop, reversePostorder } from "../../index.js";
import type { Diagram, DiagramEdge } from "./diagram.js";

export interface LayoutPlan {
  /** The row of each block, counted from the top. */
  rankByBlock: number[];
  /** Upward edges that Graphviz must ignore when it ranks the blocks. */
  unconstrainedEdges: Set<DiagramEdge>;
  /** Edges that end, one rank down, in a label with the target's name. */
  stubEdges: Set<DiagramEdge>;
  /** Loops nested deeper than this get no frame. */
  maxFrameDepth: number;
  /** Graphviz attributes that limit its iterations. */
  graphAttributes: Record<string, number>;
}

/** The limit on the sum of `getEdgeCost` over all edges. */
const EDGE_COST_BUDGET = 1000;
/** The limit on the ranks that all loop frames together cover. */
const FRAME_SPAN_BUDGET = 600;
const MAX_FRAME_DEPTH = 24;
/** An edge that crosses fewer ranks is never a stub. */
const MIN_STUB_SPAN = 2;
/** Above this many blocks, where no time limit is promised, the budgets grow with the graph. */
const BUDGET_BLOCK_COUNT = 1000;

/** Decides how `diagram` is laid out. O((blocks + edges) log blocks). */
export function planLayout(diagram: Diagram): LayoutPlan {
  const { statusByBlock, edges, outermostLoops } = diagram;
  const successors = collectSuccessors(diagram);
  const rankByBlock = computeRanks(successors, diagram.entry);
  const scale = Math.max(1, statusByBlock.length / BUDGET_BLOCK_COUNT) ** 2;
  return {
    rankByBlock,
    unconstrainedEdges: selectUnconstrainedEdges(diagram, successors, rankByBlock),
    stubEdges: selectStubEdges(edges, rankByBlock, EDGE_COST_BUDGET * scale),
    maxFrameDepth: computeMaxFrameDepth(outermostLoops, rankByBlock, FRAME_SPAN_BUDGET * scale),
    graphAttributes: getIterationLimits(diagram),
  };
}

/** `nslimit` limits the passes that straighten edges, and `mclimit` those that remove crossings. */
function getIterationLimits({ statusByBlock, edges }: Diagram): Record<string, number> {
  // One edge label makes Graphviz insert a rank of virtual nodes between every two ranks.
  const size = (statusByBlock.length + edges.length) * (edges.some(({ label }) => label) ? 2 : 1);
  if (size > 3000) return { nslimit: 1, mclimit: 0.1 };
  return size > 400 ? { nslimit: 4, mclimit: 0.3 } : { nslimit: 30 };
}

/** Killed edges come last, so that a loop's remaining entry is searched first and ranked highest. */
function collectSuccessors({ statusByBlock, edges }: Diagram): number[][] {
  const successors = statusByBlock.map((): number[] => []);
  for (const { from, to, isKilled } of edges) if (!isKilled) successors[from].push(to);
  for (const { from, to, isKilled } of edges) if (isKilled) successors[from].push(to);
  return successors;
}

/** Each block's rank: the longest path to it, without the retreating edges of a depth-first search. */
function computeRanks(successors: number[][], entry: number): number[] {
  // A virtual root, which is first in the order, makes unreachable blocks part of the search.
  const rootedSuccessors = [...successors, [entry, ...successors.keys()]];
  const cfg = Cfg.fromSuccessors(rootedSuccessors, { entry: successors.length });
  const order = reversePostorder(cfg).slice(1);

  const rankByBlock = successors.map(() => 0);
  const isRanked = new Uint8Array(successors.length);
  for (const block of order) {
    isRanked[block] = 1;
    for (const target of successors[block]) {
      if (isRanked[target]) continue;
      rankByBlock[target] = Math.max(rankByBlock[target], rankByBlock[block] + 1);
    }
  }
  return rankByBlock;
}

/**
 * Graphviz breaks cycles by a depth-first search from the first node, and may put a header below its
 * loop. Making an upward edge unconstrained prevents that, but lets the edge cross others freely. So
 * it is done only where the search order matters: for all but the back edges of a search from `entry`.
 */
function selectUnconstrainedEdges(
  { entry, statusByBlock, edges }: Diagram,
  successors: number[][],
  rankByBlock: number[],
): Set<DiagramEdge> {
  const tree = dominators(Cfg.fromSuccessors(successors, { entry }));
  const isBackEdge = ({ from, to }: DiagramEdge): boolean =>
    entry === 0 && statusByBlock[from] !== "unreachable" && tree.dominates(to, from);
  return new Set(
    edges.filter((edge) => rankByBlock[edge.to] < rankByBlock[edge.from] && !isBackEdge(edge)),
  );
}

/** The cost of an edge that crosses `span` ranks. Routing a long spline costs more for each rank. */
function getEdgeCost(span: number): number {
  return span * Math.min(4, 1 + span / 40);
}

/**
 * Selects the long edges into the costliest targets, until the total cost is within `budget`. A
 * target gets stubs for all its long edges or for none, so a shared exit is drawn in one way.
 */
function selectStubEdges(
  edges: DiagramEdge[],
  rankByBlock: number[],
  budget: number,
): Set<DiagramEdge> {
  const targets = rankByBlock.map(() => ({ longEdges: [] as DiagramEdge[], saving: 0 }));
  let totalCost = 0;
  for (const edge of edges) {
    const span = Math.max(0, Math.abs(rankByBlock[edge.to] - rankByBlock[edge.from]) - 1);
    totalCost += getEdgeCost(span);
    if (span < MIN_STUB_SPAN) continue;
    targets[edge.to].longEdges.push(edge);
    // A stub is one node.
    targets[edge.to].saving += getEdgeCost(span) - 1;
  }

  const stubEdges = new Set<DiagramEdge>();
  for (const { longEdges, saving } of targets.sort((a, b) => b.saving - a.saving)) {
    if (totalCost <= budget) break;
    totalCost -= saving;
    for (const edge of longEdges) stubEdges.add(edge);
  }
  return stubEdges;
}

/** The number of nesting levels, from the outermost, whose frames fit `budget`. */
function computeMaxFrameDepth(
  outermostLoops: readonly Loop<number>[],
  rankByBlock: number[],
  budget: number,
): number {
  let totalSpan = 0;
  let depth = 0;
  for (let level = outermostLoops; level.length > 0 && depth < MAX_FRAME_DEPTH; depth++) {
    for (const { header, blocks } of level) {
      const lastRank = blocks.reduce((rank, block) => Math.max(rank, rankByBlock[block]), 0);
      totalSpan += lastRank - rankByBlock[header] + 1;
    }
    if (totalSpan > budget) break;
    level = level.flatMap((loop) => loop.children);
  }
  return depth;
}
