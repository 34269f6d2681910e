import { computeSccs } from "./components/tarjan";
import { searchFromExits } from "./dominators/post-dominator-roots";
import { computeImmediateDominators } from "./dominators/semi-nca";
import { CsrGraph } from "./graph/csr-graph";
import { BatchColumn, NONE, SIMD_PADDING_WORDS } from "./layout";
import { buildLoopForest } from "./loops/forest";
import { computeIrreducibleFlags } from "./loops/irreducibility";
import { IntArray } from "./memory/int-array";
import { PackedRecord } from "./memory/packed-record";
import { copyClamped, scratch } from "./memory/scratch";
import { searchFromEntry } from "./traversal/depth-first";
import { collectReversePostorder } from "./traversal/dfs-tree";

const LOOP_COLUMNS = (1 << BatchColumn.LoopDepth) | (1 << BatchColumn.LoopHeader);
const COLUMNS_WITHOUT_DFS_TREE = (1 << BatchColumn.Ipdom) | (1 << BatchColumn.Component);

/** One array for each `BatchColumn`, with an element for each block of each graph. */
@unmanaged
export class BatchResult extends PackedRecord {}

/**
 * Analyses the graphs that are stored contiguously from `firstGraph` and have `blockCount` blocks in
 * total. A column of the result is empty unless its bit is set in `columnMask`.
 */
export function analyzeGraphs(firstGraph: CsrGraph, blockCount: i32, columnMask: i32): BatchResult {
  const result = scratch.allocateRecord<BatchResult>(BatchColumn.Count);
  for (let column = 0; column < BatchColumn.Count; column++) {
    result.attach(column, scratch.allocateArray(columnMask & (1 << column) ? blockCount : 0));
    // `writeColumn` overruns the end of the column.
    scratch.allocateArray(SIMD_PADDING_WORDS);
  }
  const scratchTop = scratch.getTop();
  for (let graph = firstGraph, offset = 0; offset < blockCount;) {
    if (columnMask & (1 << BatchColumn.Ipdom)) {
      const ipdom = computeImmediateDominators(searchFromExits(graph, null));
      writeColumn(result.getArray(BatchColumn.Ipdom), offset, ipdom);
      scratch.release(scratchTop);
    }
    if (columnMask & (1 << BatchColumn.Component)) {
      writeColumn(
        result.getArray(BatchColumn.Component),
        offset,
        computeSccs(graph).componentByBlock,
      );
      scratch.release(scratchTop);
    }
    if (columnMask & ~COLUMNS_WITHOUT_DFS_TREE) {
      writeDfsColumns(graph, columnMask, result, offset);
      scratch.release(scratchTop);
    }
    offset += graph.blockCount;
    graph = changetype<CsrGraph>(graph.getArrayAt(1 + graph.length));
  }
  return result;
}

/** Writes, from `offset`, the columns that share one depth-first search from the entry. */
function writeDfsColumns(graph: CsrGraph, columnMask: i32, result: BatchResult, offset: i32): void {
  const blockCount = graph.blockCount;
  const tree = searchFromEntry(graph);
  if (columnMask & (1 << BatchColumn.Reachable)) {
    const column = result.getArray(BatchColumn.Reachable);
    const preorderByBlock = tree.preorderByBlock;
    for (let block = 0; block < blockCount; block++) {
      column[offset + block] = i32(preorderByBlock[block] > 0);
    }
  }
  if (columnMask & (1 << BatchColumn.ReversePostorder)) {
    const column = result.getArray(BatchColumn.ReversePostorder);
    writeColumn(column, offset, collectReversePostorder(tree));
    for (let index = tree.reachedCount; index < blockCount; index++) column[offset + index] = NONE;
  }
  const scratchTop = scratch.getTop();
  if (columnMask & (1 << BatchColumn.Idom)) {
    writeColumn(result.getArray(BatchColumn.Idom), offset, computeImmediateDominators(tree));
    scratch.release(scratchTop);
  }
  if (columnMask & LOOP_COLUMNS) {
    const forest = buildLoopForest(tree);
    const loopByBlock = forest.loopByBlock;
    writeLoopColumn(result.getArray(BatchColumn.LoopDepth), offset, loopByBlock, forest.depth, 0);
    writeLoopColumn(
      result.getArray(BatchColumn.LoopHeader),
      offset,
      loopByBlock,
      forest.header,
      NONE,
    );
    scratch.release(scratchTop);
  }
  if (columnMask & (1 << BatchColumn.Irreducible)) {
    writeColumn(
      result.getArray(BatchColumn.Irreducible),
      offset,
      computeIrreducibleFlags(graph, tree),
    );
  }
}

/** Copies `values` to `column` from `offset`. A column has `NONE` instead of `UNREACHED`. */
function writeColumn(column: IntArray, offset: i32, values: IntArray): void {
  copyClamped(values, column, offset, NONE);
}

/** Writes the value of each block's innermost loop, or `defaultValue`, unless `column` is empty. */
function writeLoopColumn(
  column: IntArray,
  offset: i32,
  loopByBlock: IntArray,
  valueByLoop: IntArray,
  defaultValue: i32,
): void {
  if (column.length == 0) return;
  for (let block = 0, blockCount = loopByBlock.length; block < blockCount; block++) {
    const loop = loopByBlock[block];
    column[offset + block] = loop < 0 ? defaultValue : valueByLoop[loop];
  }
}
