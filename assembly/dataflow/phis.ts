import { computeImmediateDominators } from "../dominators/semi-nca";
import { CsrGraph } from "../graph/csr-graph";
import { MAX_SET_ENTRY_COUNT, NONE, ProblemFlag } from "../layout";
import { IntArray } from "../memory/int-array";
import { scratch } from "../memory/scratch";
import { searchFromEntry } from "../traversal/depth-first";
import { collectPostorder } from "../traversal/dfs-tree";
import { BlockSets } from "./block-sets";
import { buildFlowGraphInOrder, FlowGraph } from "./flow-graph";
import { PHI_SET, PhiFinder } from "./phi-finder";
import { isProvablyTooLarge } from "./size-limit";
import { sweepPairs } from "./small-problems";
import { BitVectorSolver } from "./solver";

/**
 * The phis of pruned SSA form, as each block's `in` set. In `pairs`, uses are `FactSet.Gen` and
 * definitions `FactSet.Kill`. Returns null if liveness would exceed `MAX_SET_ENTRY_COUNT` entries.
 */
export function placePhis(graph: CsrGraph, pairs: IntArray, variableCount: i32): BlockSets | null {
  const sets = sweepPairs(graph, pairs, variableCount, true);
  if (sets) return sets;

  const tree = searchFromEntry(graph);
  const idomByBlock = computeImmediateDominators(tree);
  const flow = buildFlowGraphInOrder(graph, collectPostorder(tree), true);
  if (isProvablyTooLarge(flow, pairs, variableCount, ProblemFlag.Backward)) return null;
  const liveness = BitVectorSolver.create(flow, pairs, variableCount, ProblemFlag.Backward);
  const finder = PhiFinder.create(liveness, computeIdomByNode(flow, idomByBlock));
  const phis = BlockSets.createSparse();
  for (let strip = 0, livenessEntryCount = 0; strip < liveness.stripCount; strip++) {
    liveness.solveStrip(strip);
    livenessEntryCount += liveness.visitedCount;
    if (livenessEntryCount > MAX_SET_ENTRY_COUNT) return null;
    finder.findPhis();
    phis.appendStrip(liveness, strip, PHI_SET, PHI_SET);
  }
  return phis.indexEntries(graph.blockCount);
}

function computeIdomByNode(flow: FlowGraph, idomByBlock: IntArray): IntArray {
  const blockByNode = flow.blockByNode;
  const nodeByBlock = flow.nodeByBlock;
  const idomByNode = scratch.allocateArray(blockByNode.length);
  for (let node = 0, count = blockByNode.length; node < count; node++) {
    const idom = idomByBlock[blockByNode[node]];
    idomByNode[node] = idom == NONE ? flow.boundaryNode : nodeByBlock[idom];
  }
  return idomByNode;
}
