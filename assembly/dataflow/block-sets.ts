import { BlockSetsField, MAX_DENSE_BLOCK_COUNT, MAX_SET_ENTRY_COUNT, NONE } from "../layout";
import { SetEntry, STRIP_SIZE } from "../layout";
import { IntArray } from "../memory/int-array";
import { PackedRecord } from "../memory/packed-record";
import { scratch } from "../memory/scratch";
import { VectorArray, WORDS_PER_VECTOR } from "../memory/vector-array";
import { BitVectorSolver, getSetIndex } from "./solver";

/** Whether a result of this size has the dense format. */
export function isDense(blockCount: i32, factCount: i32): bool {
  return factCount <= STRIP_SIZE && blockCount <= MAX_DENSE_BLOCK_COUNT;
}

/**
 * The `in` and `out` sets of every block: see `BlockSetsField`. The parameters `inSet` and `outSet`
 * select them from each node's vectors.
 */
@unmanaged
export class BlockSets extends PackedRecord {
  /** Without `nodeByBlock`, `sets` is indexed by block. */
  static createDense(
    sets: VectorArray,
    nodeByBlock: IntArray | null,
    inSet: i32,
    outSet: i32,
    blockCount: i32,
    factCount: i32,
  ): BlockSets {
    const bytesPerSet = (factCount + 7) >> 3;
    const wordCount = (2 * bytesPerSet * blockCount + 3) >> 2;
    const result = scratch.allocateRecord<BlockSets>(BlockSetsField.Count);
    result.set(BlockSetsField.DenseBytesPerSet, bytesPerSet);
    // Each vector overwrites the unused bytes of the previous one.
    const words = scratch.allocateArray(wordCount + WORDS_PER_VECTOR);
    for (let block = 0, offset = 0; block < blockCount; block++, offset += 2 * bytesPerSet) {
      const node = nodeByBlock ? nodeByBlock[block] : block;
      const inFacts = node == NONE ? i32x4.splat(0) : sets[getSetIndex(node, inSet)];
      const outFacts = node == NONE ? i32x4.splat(0) : sets[getSetIndex(node, outSet)];
      VectorArray.storeUnaligned(words, offset, inFacts);
      VectorArray.storeUnaligned(words, offset + bytesPerSet, outFacts);
    }
    result.attach(BlockSetsField.Words, scratch.trim(words, wordCount));
    return result;
  }

  /** An empty sparse result. It must stay topmost in scratch memory until `indexEntries`. */
  static createSparse(): BlockSets {
    const result = scratch.allocateRecord<BlockSets>(BlockSetsField.Count);
    result.set(BlockSetsField.DenseBytesPerSet, NONE);
    result.attach(BlockSetsField.Words, scratch.allocateArray(0));
    return result;
  }

  /** Appends the strip that `solver` has just solved. Returns whether it is within the limit. */
  appendStrip(solver: BitVectorSolver, strip: i32, inSet: i32, outSet: i32): bool {
    const sets = solver.sets;
    const blockByNode = solver.flow.blockByNode;
    const words = this.getArray(BlockSetsField.Words);
    let offset = words.length;
    scratch.extend(words, SetEntry.Size * solver.visitedCount + 1);
    for (let index = 0, count = solver.visitedCount; index < count; index++) {
      const node = solver.visitedNodes[index];
      const inFacts = sets[getSetIndex(node, inSet)];
      const outFacts = sets[getSetIndex(node, outSet)];
      if (node == blockByNode.length || !v128.any_true(v128.or(inFacts, outFacts))) continue;
      VectorArray.storeUnaligned(words, 4 * (offset + SetEntry.In), inFacts);
      VectorArray.storeUnaligned(words, 4 * (offset + SetEntry.Out), outFacts);
      words[offset + SetEntry.Strip] = strip;
      words[offset + SetEntry.Block] = blockByNode[node];
      offset += SetEntry.Size;
    }
    this.attach(BlockSetsField.Words, scratch.trim(words, offset));
    return offset <= SetEntry.Size * MAX_SET_ENTRY_COUNT;
  }

  /** Completes a sparse result with a stable counting sort of its entries' offsets by block. */
  indexEntries(blockCount: i32): BlockSets {
    const words = this.getArray(BlockSetsField.Words);
    const starts = this.attach(BlockSetsField.Starts, scratch.allocateZeroed(blockCount + 1));
    const entryOffsets = scratch.allocateArray(words.length / SetEntry.Size);
    this.attach(BlockSetsField.EntryOffsets, entryOffsets);
    for (let offset = 0; offset < words.length; offset += SetEntry.Size) {
      starts[words[offset + SetEntry.Block]] += 1;
    }
    for (let block = 1; block <= blockCount; block++) starts[block] += starts[block - 1];
    for (let offset = words.length - SetEntry.Size; offset >= 0; offset -= SetEntry.Size) {
      const block = words[offset + SetEntry.Block];
      starts[block] -= 1;
      entryOffsets[starts[block]] = offset;
    }
    return this;
  }
}
