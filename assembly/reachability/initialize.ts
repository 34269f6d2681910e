import { sortRange } from "../collections/binary-heap";
import { computeSccs } from "../components/tarjan";
import { CsrGraph } from "../graph/csr-graph";
import { transposeGraph } from "../graph/edge-list";
import { EdgeKind, NONE } from "../layout";
import { buildForwardGraph, isReducible } from "../loops/irreducibility";
import { IntArray } from "../memory/int-array";
import { scratch } from "../memory/scratch";
import { searchFromEntry } from "../traversal/depth-first";
import { collectBackEdges, DfsTree } from "../traversal/dfs-tree";
import {
  EDGE_PRESENT,
  EDGE_SUPPORTING,
  encodeEdge,
  findLowerBound,
  setSupporting,
} from "./edge-lookup";
import { BLOCK_RECORD_WORDS, MAX_INLINE_DEGREE, ReachabilityState, StateField } from "./state";

/** The state before any deletion. It costs at most what dominators cost. */
export function createReachabilityState(graph: CsrGraph): ReachabilityState {
  const tree = searchFromEntry(graph);
  const backEdges = collectBackEdges(tree);
  if (isReducible(tree, backEdges)) return buildInitialState(graph, tree, backEdges);

  // The largest graphs fit in memory only if each step frees its temporary arrays.
  const forwardGraph = buildForwardGraph(graph, tree);
  const sccs = scratch.releaseAllExcept(scratch.getTop(), computeSccs(forwardGraph));
  const predecessors = scratch.releaseAllExcept(scratch.getTop(), transposeGraph(forwardGraph));
  const blockCount = graph.blockCount;
  const state = buildInitialState(graph, tree, backEdges);
  state.set(StateField.HasIrreducibleSccs, 1);
  state.set(StateField.SearchCredit, 0);
  state.attach(StateField.Sccs, scratch.copyArray(sccs));
  state.attach(StateField.Predecessors, scratch.copyArray(predecessors));
  const sccMemberIndex = state.attach(StateField.SccMemberIndex, scratch.allocateArray(blockCount));
  const flags = state.attach(StateField.IrreducibleFlags, scratch.allocateArray(blockCount));
  state.attach(StateField.IsStale, scratch.allocateZeroed(sccs.listCount));
  for (let index = 0; index < blockCount; index++) {
    const block = sccs.items[index];
    flags[block] = i32(sccs.getListLength(sccs.componentByBlock[block]) > 1);
    sccMemberIndex[block] = flags[block] ? index : NONE;
  }
  return state;
}

export function cloneReachabilityState(state: ReachabilityState): ReachabilityState {
  return changetype<ReachabilityState>(scratch.copyArray(state));
}

/** A state in which the supporting edges are the live edges other than `backEdges`. */
function buildInitialState(graph: CsrGraph, tree: DfsTree, backEdges: IntArray): ReachabilityState {
  const state = scratch.allocateRecord<ReachabilityState>(StateField.Count);
  state.set(StateField.BlockCount, graph.blockCount);
  state.set(StateField.HasIrreducibleSccs, 0);
  scratch.allocateZeroed(BLOCK_RECORD_WORDS * graph.blockCount);
  state.addSupport(graph.entry, 1);
  inline.always(storeEdges(graph, tree, state));
  state.attach(StateField.Edges, state.edges);

  const blockByPreorder = tree.blockByPreorder;
  for (let index = 0; index < backEdges.length; index += 2) {
    const source = blockByPreorder[backEdges[index]];
    const target = blockByPreorder[backEdges[index + 1]];
    // One call covers all parallel edges, so repeating it for each of them would be quadratic.
    const edge = findLowerBound(state, source, encodeEdge(target, EdgeKind.Successor));
    if (state.edges[edge] & EDGE_SUPPORTING) setSupporting(state, source, target, false);
  }
  return state;
}

/** Stores each block's edges in sorted order. Those of a reached block are supporting. */
function storeEdges(graph: CsrGraph, tree: DfsTree, state: ReachabilityState): void {
  const preorderByBlock = tree.preorderByBlock;
  const targets = graph.targets;
  const hasHandlers = graph.hasHandlers;
  for (let block = 0, blockCount = graph.blockCount; block < blockCount; block++) {
    const firstEdge = graph.getFirstEdge(block);
    const lastEdge = graph.getEndEdge(block) - 1;
    const isReached = i32(preorderByBlock[block] != 0);
    if (<u32>(lastEdge - firstEdge) > 1 || !isReached || hasHandlers) {
      storeBlockEdges(graph, block, isReached, state);
      continue;
    }
    // The common case, branchless because the degree is unpredictable.
    const hasSecondEdge = lastEdge - firstEdge;
    const low = min(targets[firstEdge], targets[lastEdge]);
    const high = max(targets[firstEdge], targets[lastEdge]);
    state.addSupport(low, 1);
    state.addSupport(high, hasSecondEdge);
    const flags = EDGE_PRESENT | EDGE_SUPPORTING;
    const secondSlot = hasSecondEdge * (encodeEdge(high, EdgeKind.Successor) | flags);
    state.setEdges(
      block,
      1 + hasSecondEdge,
      encodeEdge(low, EdgeKind.Successor) | flags,
      secondSlot,
    );
  }
}

function storeBlockEdges(
  graph: CsrGraph,
  block: i32,
  isReached: i32,
  state: ReachabilityState,
): void {
  const edges = state.edges;
  const degree = graph.getOutDegree(block);
  const isInline = degree <= MAX_INLINE_DEGREE;
  state.setEdges(block, degree, isInline ? 0 : edges.length, 0);
  if (degree == 0) return;
  if (!isInline) scratch.extend(edges, degree);

  const start = state.getFirstEdge(block);
  const flags = EDGE_PRESENT | (isReached * EDGE_SUPPORTING);
  const firstHandler = graph.getFirstHandler(block);
  for (let index = 0, edge = graph.getFirstEdge(block); index < degree; index++, edge++) {
    const target = graph.targets[edge];
    const kind = edge < firstHandler ? EdgeKind.Successor : EdgeKind.Handler;
    edges[start + index] = encodeEdge(target, kind) | flags;
    state.addSupport(target, isReached);
  }
  sortRange(edges, start, start + degree);
}
