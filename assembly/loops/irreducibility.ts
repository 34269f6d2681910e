// A *forward edge* here is an edge from a reachable block to a block that does not dominate it. A
// block is *irreducible* if it lies on a cycle of forward edges, and an *irreducible SCC* is a
// strongly connected component of the forward edges that has several blocks.

import { computeSccs } from "../components/tarjan";
import { computePreorderIntervals } from "../dominators/queries";
import { computeSemidominators } from "../dominators/semi-nca";
import { buildDominatorTree } from "../dominators/tree";
import { CsrGraph } from "../graph/csr-graph";
import { computeEdgeSources } from "../graph/edge-list";
import { retargetEdges } from "../graph/rewrite";
import { NONE } from "../layout";
import { IntArray } from "../memory/int-array";
import { scratch } from "../memory/scratch";
import { collectBackEdges, DfsTree } from "../traversal/dfs-tree";

/** Whether the blocks that `tree` reached have no cycle of forward edges, given its `backEdges`. */
export function isReducible(tree: DfsTree, backEdges: IntArray): bool {
  const scratchTop = scratch.getTop();
  const result = backEdges.length == 0 || computeSemidominators(tree).isReducible;
  scratch.release(scratchTop);
  return result;
}

/** `graph` with only its forward edges. `tree` is a search of it. The result is the topmost array. */
export function buildForwardGraph(graph: CsrGraph, tree: DfsTree): CsrGraph {
  const scratchTop = scratch.getTop();
  const intervals = computePreorderIntervals(buildDominatorTree(tree));
  // Each edge's source is overwritten with its new target.
  const targets = computeEdgeSources(graph);
  for (let edge = 0; edge < targets.length; edge++) {
    const source = targets[edge];
    const target = graph.targets[edge];
    const isForward = tree.preorderByBlock[source] != 0 && !intervals.dominates(target, source);
    targets[edge] = isForward ? target : NONE;
  }
  return scratch.releaseAllExcept(scratchTop, retargetEdges(graph, targets));
}

/** By block: 1 if it is irreducible, and 0 otherwise. `tree` is a search of `graph`. */
export function computeIrreducibleFlags(graph: CsrGraph, tree: DfsTree): IntArray {
  const flags = scratch.allocateZeroed(graph.blockCount);
  if (isReducible(tree, collectBackEdges(tree))) return flags;
  const sccs = computeSccs(buildForwardGraph(graph, tree));
  for (let block = 0; block < flags.length; block++) {
    flags[block] = i32(sccs.getListLength(sccs.componentByBlock[block]) > 1);
  }
  return flags;
}
