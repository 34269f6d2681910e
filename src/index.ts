export { analyzeBatch, type BatchAnalysis, type BatchColumns } from "./batch/analyze";
export { CfgBatch, type BatchInput } from "./batch/batch";
export { Cfg, type EntryOption, type SuccessorOptions } from "./graph/cfg";
export type { EdgeKind } from "./graph/edge-kind";
export { stronglyConnectedComponents, type Components } from "./analyses/components";
export { controlDependence, type ControlDependence } from "./analyses/control-dependence";
export type { ReachabilityCallbacks } from "./reachability/deletion-events";
export {
  dominators,
  postDominators,
  type DominatorTree,
  type ExitOptions,
} from "./analyses/dominators";
export { EditableCfg, type UnreachableRemoval } from "./editable/editable-cfg";
export type { GraphDescription } from "./graph/input/callbacks";
export type { HandlerLists, SuccessorLists } from "./graph/input/successors";
export type { EntriesOption } from "./analyses/entries";
export { findReachable, findShortestPath } from "./analyses/paths";
export type { PathOptions, SearchOptions } from "./analyses/paths";
export type { Loop } from "./analyses/loop";
export { loops, type LoopForest } from "./analyses/loops";
export { breadthFirst, postorder, preorder, reversePostorder } from "./analyses/orders";
export { coldBlocks, CycleError, topologicalOrder, unreachableBlocks } from "./analyses/orders";
export { removeUnreachable, simplifyBranches, type DeadCodeRemoval } from "./passes/dead-code";
export { removeEmptyBlocks, type EmptyBlockOptions } from "./passes/empty-blocks";
export type { EmptyBlockRemoval, MovedEdge } from "./passes/empty-blocks";
export { insertPreheaders, splitCriticalEdges } from "./passes/insert-blocks";
export type { BlockInsertion, RedirectedEdge } from "./passes/insert-blocks";
export { mergeBlocks, type BlockMerge } from "./passes/merge";
export { stackDepth, StackError, type StackDepths, type StackEffect } from "./analyses/stack-depth";
export { reachability, type LiveView, type Reachability } from "./reachability/reachability";
export type { Direction } from "./graph/direction";
export { solveGenKill, type GenKillProblem, type GenKillSolution } from "./dataflow/gen-kill";
export type { DataflowProblem } from "./dataflow/lattice-problem";
export { solveDataflow, type DataflowSolution } from "./dataflow/lattice-solution";
export { computeLiveness, type Liveness } from "./dataflow/liveness";
export type { VariableAccesses } from "./dataflow/variable-problem";
export { placePhis, type PhiPlacement } from "./dataflow/phi-placement";
export type { PerBlock } from "./dataflow/problem-reader";
export { structureControlFlow, type StructuredControlFlow } from "./structure/structurize";
export type { StructureOptions } from "./structure/structurize";
export type { BranchArm, DispatchArm, Statement } from "./structure/statements";

// The results of `toJSON()`. A program that emits declarations must be able to name each.
export type { BlockJson, Serializable } from "./graph/inspection";
export type { CfgJson } from "./graph/cfg-json";
export type { ComponentsJson } from "./analyses/components";
export type { ControlDependenceJson } from "./analyses/control-dependence";
export type { DominatorTreeJson } from "./analyses/dominators";
export type { LoopJson } from "./analyses/loop";
export type { LoopForestJson } from "./analyses/loops";
export type { StackDepthsJson } from "./analyses/stack-depth";
export type { CfgBatchJson } from "./batch/batch";
export type { BlockSetsJson } from "./dataflow/block-sets";
export type { DataflowSolutionJson } from "./dataflow/lattice-solution";
export type { PhiPlacementJson } from "./dataflow/phi-placement";
export type { DeadCodeRemovalJson } from "./passes/dead-code";
export type { EmptyBlockRemovalJson } from "./passes/empty-blocks";
export type { BlockInsertionJson } from "./passes/insert-blocks";
export type { BlockMergeJson } from "./passes/merge";
export type { ReachabilityJson } from "./reachability/reachability";
