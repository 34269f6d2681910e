// The Wasm exports: the kernels that the bindings call. The build generates their TypeScript
// signatures from this file.

export { getHeapBase, moveArray } from "./memory/scratch";

export { buildGraphFromEdges, deduplicateAndReverseEdges, transposeGraph } from "./graph/edge-list";
export { addVirtualEntry } from "./graph/extend";
export { retargetEdges } from "./graph/rewrite";

export {
  collectColdBlocks,
  collectUnreachableBlocks,
  computeAcyclicPostorder,
  computeBreadthFirstOrder,
  computePostorder,
  computePostorderFrom,
  computePreorder,
  computePreorderFrom,
  computeReversePostorder,
  computeTopologicalOrder,
  findBackEdgeTargetFrom,
} from "./traversal/orders";
export { findReachable, findShortestPath } from "./traversal/path-search";

export { buildCondensation } from "./components/condensation";
export { computeComponentCycles, findFirstCycle, findShortestCycle } from "./components/cycles";
export { computeSccs } from "./components/tarjan";

export { buildJoinEdgeIndex, computeFrontier } from "./dominators/frontiers";
export {
  buildParentIndex,
  collectChildren,
  computePreorderIntervals,
  findCommonDominator,
} from "./dominators/queries";
export { computeDominatorTree, computePostDominatorTree } from "./dominators/tree";

export { buildBoundaryIndex, collectLoopEntries, collectLoopExitEdges } from "./loops/boundary";
export { computeLoopForest } from "./loops/forest";
export {
  buildLoopMembership,
  collectLoopBlocks,
  collectLoopLatches,
  isBlockInLoop,
} from "./loops/membership";

export { foldBranch, killEdge } from "./reachability/deletion";
export { isEdgeLive } from "./reachability/edge-lookup";
export { cloneReachabilityState, createReachabilityState } from "./reachability/initialize";
export { isIrreducible } from "./reachability/irreducible-flags";
export { buildLiveSubgraph } from "./reachability/live-subgraph";
export { isReachable } from "./reachability/state";

export { buildFlowGraph } from "./dataflow/flow-graph";
export { computeLiveness, solveGenKill } from "./dataflow/gen-kill";
export { placePhis } from "./dataflow/phis";
export { sweepMasks } from "./dataflow/small-problems";

export { collectOrderedChildren } from "./editable/child-order";
export { convertToCsr, createEditableGraph, growEditableGraph } from "./editable/conversion";
export {
  addBlock,
  addEdge,
  mergeWithSuccessor,
  redirectEdge,
  removeEdge,
  removeUnreachableBlocks,
  splitBlock,
  splitEdge,
} from "./editable/edits";
export {
  collectEdgeSources,
  collectEdgeTargets,
  queryCommonDominator,
  queryDominance,
  queryIdom,
} from "./editable/queries";

export { removeEmptyBlocks } from "./passes/empty-blocks";
export { insertPreheaders, splitCriticalEdges } from "./passes/insert-blocks";
export { collectMergeCandidates, mergeBlocks } from "./passes/merge";
export { computeStackDepths } from "./passes/stack-depth";
export { removeUnreachable } from "./passes/unreachable";

export { collectSourceBlocks, orientUndirectedGraph } from "./compat/graph-transforms";

export { structureControlFlow } from "./structure/structurize";

export { analyzeGraphs } from "./batch";
