// The memory layouts that the kernels and the bindings share. Both languages compile this file.
//
// Every value in memory is an array: a length, then that many 32-bit integers. A record is an array
// that starts with a table of fields and contains further arrays after it. A field is a scalar, or
// the offset in words from the record to one of those arrays, so a record is relocatable.

/** No block, edge or loop. */
export const NONE = -1;
/** A block that the search did not reach, where `NONE` has another meaning. */
export const UNREACHED = -2;

/** The index of the memory word that holds the index of the first free word. */
export const SCRATCH_TOP = 1;
/** Words that must exist after the last array, because SIMD loops overrun its end. */
export const SIMD_PADDING_WORDS = 8;

export const enum EdgeKind {
  Successor,
  Handler,
  Either,
}

/** The arrays follow the fields in the order given here. */
export const enum GraphField {
  Entry,
  /** Block `b` has the edges in [`offsets[b]`, `offsets[b + 1]`), successors first. */
  Offsets,
  /** Each block's first handler edge. The array is empty in a graph without handlers. */
  FirstHandlers,
  Targets,
  Count,
}

/** An `IntArray` in the kernels, and an `Int32Array` in the bindings. */
interface WordArray {
  [key: number]: i32;
}

/** The offset in a graph record of its `Offsets` array. */
export const GRAPH_OFFSETS_OFFSET = 1 + GraphField.Count;

export function getFirstHandlersOffset(blockCount: i32): i32 {
  return GRAPH_OFFSETS_OFFSET + 1 + (blockCount + 1);
}

/** A graph record's length is this offset plus its edge count. */
export function getTargetsOffset(blockCount: i32, hasHandlers: bool): i32 {
  return getFirstHandlersOffset(blockCount) + 1 + (hasHandlers ? blockCount : 0);
}

/** Writes the fields and array lengths of the graph record whose first field is `words[start]`. */
export function writeGraphHeader<Words extends WordArray>(
  words: Words,
  start: i32,
  blockCount: i32,
  edgeCount: i32,
  entry: i32,
  hasHandlers: bool,
): void {
  const firstHandlersOffset = getFirstHandlersOffset(blockCount);
  const targetsOffset = getTargetsOffset(blockCount, hasHandlers);
  words[start + GraphField.Entry] = entry;
  words[start + GraphField.Offsets] = GRAPH_OFFSETS_OFFSET;
  words[start + GraphField.FirstHandlers] = firstHandlersOffset;
  words[start + GraphField.Targets] = targetsOffset;
  words[start + GRAPH_OFFSETS_OFFSET - 1] = blockCount + 1;
  words[start + firstHandlersOffset - 1] = hasHandlers ? blockCount : 0;
  words[start + targetsOffset - 1] = edgeCount;
}

/** Lists stored contiguously: list `i` is `items` in [`starts[i]`, `starts[i + 1]`). */
export const enum JaggedField {
  Items,
  Starts,
  /** For each item, the list that contains it. Only strongly connected components have this. */
  ListByItem,
  Count,
}

export const enum TreeField {
  /** Each block's immediate dominator; `NONE` for a root, `UNREACHED` outside the tree. */
  Idom,
  ReversePostorder,
  Count,
}

/** A dominator tree in preorder, where each subtree is one interval. */
export const enum IntervalsField {
  Order,
  /** By block: where its subtree starts and ends in `Order`. Both are `NONE` outside the tree. */
  Start,
  End,
  Count,
}

export const enum ForestField {
  /** Each block's innermost loop; `NONE` outside loops, `UNREACHED` for an unreachable block. */
  LoopByBlock,
  Header,
  Parent,
  Depth,
  IsReducible,
  Count,
}

export const enum DeletionField {
  /** The blocks that became unreachable. */
  DeadBlocks,
  /** Pairs `from, to`. The field exists only if the caller requested it. */
  RemovedEdges,
  Count,
}

/** An editable graph. `Blocks` and `Edges` are arrays of structs, with spare capacity. */
export const enum EditableField {
  Entry,
  /** The number of block indices in use, those of removed blocks included. */
  IndexCount,
  EdgeCount,
  BlockCapacity,
  EdgeCapacity,
  /** An upper bound on the scratch memory that one edit or query needs, in words. */
  ScratchWords,
  /** 1 if the graph has ever had a handler edge. */
  HasHandlers,
  /** The head of the list of freed edges. If it is empty, the next unused edge is `EdgeCount`. */
  FirstFreeEdge,
  FirstUnreachable,
  /** The work left for tree updates until the next query. The tree is stale if it is negative. */
  UpdateBudget,
  /** A query need not renew a budget that is above this. */
  RenewalThreshold,
  /** The work left for ordering single lists of children, or `NONE` while all are in order. */
  OrderBudget,
  Blocks,
  Edges,
  Count,
}

/** The size of a block of an editable graph, and the offset of its immediate dominator, in words. */
export const EDITABLE_BLOCK_WORDS = 14;
export const EDITABLE_IDOM_OFFSET = 2;

export const enum RewriteField {
  Graph,
  /** The old index of each new block. */
  KeptBlocks,
  RemovedBlocks,
  /** The edits that the caller must apply to its own code. Each pass defines the format. */
  Changes,
  /** The block that replaces each old block, after empty blocks are removed. */
  Forward,
  Count,
}

export const enum InsertionField {
  /** The only successor of each new block. */
  Successors,
  Graph,
  /** `from, kind, index, to` for each old edge that now leads to a new block. */
  MovedEdges,
  Count,
}

export const enum StackField {
  /** The depth on entry to each block, or `NONE`. */
  Depths,
  Maximum,
  ErrorCode,
  ErrorBlock,
  /** The invalid depth, and the depth that it conflicts with. */
  ErrorDepth,
  OtherDepth,
  Count,
}

export const enum StackErrorCode {
  None,
  Inconsistent,
  Underflow,
  Overflow,
}

/** The results of a batch. The caller requests column `c` with the bit `1 << c`. */
export const enum BatchColumn {
  Idom,
  Ipdom,
  Component,
  Reachable,
  ReversePostorder,
  LoopDepth,
  LoopHeader,
  Irreducible,
  Count,
}

/** A dataflow problem's graph. assembly/dataflow/flow-graph.ts defines its terms. */
export const enum FlowField {
  BlockByNode,
  NodeByBlock,
  /** Each node's outgoing edges are a linked list that ends with `NONE`. */
  FirstEdgeByNode,
  NextEdge,
  /** By edge: twice its target node, plus 1 for a handler edge. */
  Links,
  Count,
}

/** A strip is 128 consecutive facts, which are solved together in one vector. */
export const STRIP_SHIFT = 7;
export const STRIP_SIZE = 1 << STRIP_SHIFT;

/**
 * The sets that describe a block. A problem is a list of pairs `block * Count + set, fact`, in
 * which the `Gen` set of block `blockCount` is the boundary.
 */
export const enum FactSet {
  /** Facts that hold before the block's transfer, whatever its neighbours contribute. */
  Input,
  Gen,
  Kill,
  GeneratedAnywhere,
  Count,
}

export const enum ProblemFlag {
  Backward = 1,
  Intersection = 2,
  /** `FactSet.GeneratedAnywhere` is given, and does not default to `gen ∪ kill`. */
  HasGeneratedAnywhere = 4,
}

/**
 * The `in` and `out` sets of each block. In the dense format, `Words` has them for every block in
 * order. In the sparse format, it has an entry for each block and non-empty strip, sorted by strip.
 */
export const enum BlockSetsField {
  /** `NONE` in the sparse format, which alone has the fields after `Words`. */
  DenseBytesPerSet,
  Words,
  /** Block `b` has `entryOffsets` from `starts[b]` up to `starts[b + 1]`. */
  Starts,
  /** Indices into `Words`, sorted by block and then by strip. */
  EntryOffsets,
  Count,
}

/** The offsets within an entry of `BlockSetsField.Words`. */
export const enum SetEntry {
  In = 0,
  Out = 4,
  Strip = 8,
  Block = 9,
  Size = 10,
}

/** The most entries that one result may have: about 1 GiB. */
export const MAX_SET_ENTRY_COUNT = 25_000_000;
/** A dense result is copied to the JavaScript heap, so its size is limited. */
export const MAX_DENSE_BLOCK_COUNT = 65_536;

/** Any graph fits in a `loop` around a `dispatch` whose arms each contain a `branch`. */
export const MIN_STRUCTURE_DEPTH = 3;

export const enum StructureField {
  Depth,
  UsesState,
  /** The statement tree, as a sequence of `StructureOp` and their operands. */
  Instructions,
  Count,
}

/** Instructions of a stack machine that builds a statement tree. The final stack is the root list. */
export const enum StructureOp {
  // These push a statement. The operand is its block, label or value.
  Code,
  Break,
  Continue,
  SetState,
  /** Adds its operand to the edge indices of the arm on top of the stack. */
  ParallelEdge,
  // These have a label, edge index or value, then the number of statements to pop as the body.
  Block,
  Loop,
  BranchArm,
  DispatchArm,
  /** Has a dispatcher, and the number of arms to pop. */
  Dispatch,
  // These push a block's `code` and then its `branch`.
  /** Has a block, the number of arms to pop, and the index to which the last of them moves. */
  Branch,
  /**
   * The common case of two arms with one edge each, which needs no `BranchArm`. It has a block, the
   * number of statements to pop, how many of them form the last body, and that body's arm index.
   */
  BinaryBranch,
}
