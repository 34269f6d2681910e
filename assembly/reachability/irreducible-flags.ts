// Keeps the flags of loops/irreducibility.ts up to date under deletions. A deletion marks an SCC as
// stale, and a query recomputes the flags of that SCC.

import { CsrGraph } from "../graph/csr-graph";
import { EdgeKind } from "../layout";
import { computeIrreducibleFlags } from "../loops/irreducibility";
import { IntArray } from "../memory/int-array";
import { scratch } from "../memory/scratch";
import { searchDepthFirst } from "../traversal/depth-first";
import { decodeTarget, EDGE_PRESENT, isEdgeLive } from "./edge-lookup";
import { isReachable, ReachabilityState, StateField } from "./state";

/** Marks each SCC that one of `deletedEdges`, or an edge of `deadBlocks`, leads into. */
export function markFlagsStale(
  state: ReachabilityState,
  deletedEdges: IntArray,
  deadBlocks: IntArray,
): void {
  const edges = state.edges;
  const sccByBlock = state.sccs.componentByBlock;
  const isStale = state.getArray(StateField.IsStale);
  for (let index = 0; index < deletedEdges.length; index++) {
    isStale[sccByBlock[decodeTarget(edges[deletedEdges[index]])]] = 1;
  }
  for (let index = 0; index < deadBlocks.length; index++) {
    const block = deadBlocks[index];
    for (let edge = state.getFirstEdge(block), end = state.getEndEdge(block); edge < end; edge++) {
      isStale[sccByBlock[decodeTarget(edges[edge])]] = 1;
    }
  }
}

/**
 * Whether `block` is irreducible in the current graph. O(1), except that the first query after a
 * deletion, of a block that was irreducible before it, costs the edges of its SCC.
 */
export function isIrreducible(state: ReachabilityState, block: i32): bool {
  if (!state.hasIrreducibleSccs || !isReachable(state, block)) return false;
  const flags = state.getArray(StateField.IrreducibleFlags);
  // A deletion only removes edges and adds dominance, so a flag of 0 is final.
  if (!flags[block]) return false;
  const scc = state.sccs.componentByBlock[block];
  const isStale = state.getArray(StateField.IsStale);
  if (isStale[scc]) recomputeFlags(state, scc);
  isStale[scc] = 0;
  return flags[block] != 0;
}

/**
 * Analyses the remainder of `scc` as a separate graph, rooted at its live entries. That is exact: a
 * simple path from the entry has only forward edges, so it cannot leave an SCC and enter it again.
 */
function recomputeFlags(state: ReachabilityState, scc: i32): void {
  const entries = collectLiveEntries(state, scc);
  const subgraph = buildSccSubgraph(state, scc);
  const memberFlags = computeIrreducibleFlags(subgraph, searchDepthFirst(subgraph, entries));
  const members = state.sccs.items;
  const firstMember = state.sccs.starts[scc];
  const flags = state.getArray(StateField.IrreducibleFlags);
  for (let index = 0; index < memberFlags.length; index++) {
    flags[members[firstMember + index]] = memberFlags[index];
  }
}

/** The members of `scc` with a live edge from outside it, as indices into its member list. */
function collectLiveEntries(state: ReachabilityState, scc: i32): IntArray {
  const sccs = state.sccs;
  const predecessors = state.predecessors;
  const entries = scratch.allocateArray(sccs.getListLength(scc));
  let entryCount = 0;
  for (let index = 0; index < entries.length; index++) {
    const block = sccs.items[sccs.starts[scc] + index];
    for (
      let edge = predecessors.getFirstEdge(block);
      edge < predecessors.getEndEdge(block);
      edge++
    ) {
      const source = predecessors.targets[edge];
      if (sccs.componentByBlock[source] == scc) continue;
      if (!isEdgeLive(state, source, block, EdgeKind.Either)) continue;
      entries[entryCount++] = index;
      break;
    }
  }
  return entries.truncate(entryCount);
}

/** The present edges within `scc`. The subgraph's blocks are indices into its member list. */
function buildSccSubgraph(state: ReachabilityState, scc: i32): CsrGraph {
  const edges = state.edges;
  const members = state.sccs.items;
  const sccByBlock = state.sccs.componentByBlock;
  const firstMember = state.sccs.starts[scc];
  const memberCount = state.sccs.getListLength(scc);
  let edgeCapacity = 0;
  for (let index = 0; index < memberCount; index++) {
    edgeCapacity += state.getDegree(members[firstMember + index]);
  }

  const subgraph = CsrGraph.allocate(memberCount, edgeCapacity, 0, false);
  for (let index = 0, edgeCount = 0; index < memberCount; index++) {
    const block = members[firstMember + index];
    for (let edge = state.getFirstEdge(block), end = state.getEndEdge(block); edge < end; edge++) {
      const target = decodeTarget(edges[edge]);
      if (!(edges[edge] & EDGE_PRESENT) || sccByBlock[target] != scc) continue;
      subgraph.targets[edgeCount++] = state.sccMemberIndex[target] - firstMember;
    }
    subgraph.offsets[index + 1] = edgeCount;
  }
  return subgraph.trim();
}
