import {
  getFirstHandlersOffset,
  getTargetsOffset,
  GRAPH_OFFSETS_OFFSET,
  GraphField,
  writeGraphHeader,
} from "../layout";
import { IntArray } from "../memory/int-array";
import { PackedRecord } from "../memory/packed-record";
import { scratch } from "../memory/scratch";

/**
 * An immutable graph in compressed sparse rows. Blocks and edges are numbered from 0, and each
 * block's edges are consecutive: its successors, then its handlers.
 */
@unmanaged
export class CsrGraph extends PackedRecord {
  /** A graph whose `offsets` are all 0 and whose other arrays are uninitialized. */
  static allocate(blockCount: i32, edgeCapacity: i32, entry: i32, hasHandlers: bool): CsrGraph {
    const graph = scratch.allocateZeroed(getFirstHandlersOffset(blockCount) - 1);
    scratch.extend(graph, getTargetsOffset(blockCount, hasHandlers) + edgeCapacity - graph.length);
    writeGraphHeader(graph, 0, blockCount, edgeCapacity, entry, hasHandlers);
    return changetype<CsrGraph>(graph);
  }

  /** Frees the unused edge capacity of the topmost graph, after its `offsets` are written. */
  trim(): CsrGraph {
    this.attach(GraphField.Targets, scratch.trim(this.targets, this.getFirstEdge(this.blockCount)));
    return this;
  }

  @inline
  get entry(): i32 {
    return this.get(GraphField.Entry);
  }

  @inline
  get blockCount(): i32 {
    return this.offsets.length - 1;
  }

  @inline
  get edgeCount(): i32 {
    return this.targets.length;
  }

  /** The first array of the record, so its offset is a constant. */
  @inline
  get offsets(): IntArray {
    return this.getArrayAt(GRAPH_OFFSETS_OFFSET);
  }

  @inline
  get firstHandlers(): IntArray {
    return this.getArray(GraphField.FirstHandlers);
  }

  @inline
  get targets(): IntArray {
    return this.getArray(GraphField.Targets);
  }

  @inline
  get hasHandlers(): bool {
    return this.firstHandlers.length > 0;
  }

  @inline
  getFirstEdge(block: i32): i32 {
    return this.offsets[block];
  }

  /** One past the block's last edge. */
  @inline
  getEndEdge(block: i32): i32 {
    return this.offsets[block + 1];
  }

  /** The edge at which the block's successors end and its handlers begin. */
  @inline
  getFirstHandler(block: i32): i32 {
    return this.hasHandlers ? this.firstHandlers[block] : this.getEndEdge(block);
  }

  @inline
  getSuccessorCount(block: i32): i32 {
    return this.getFirstHandler(block) - this.getFirstEdge(block);
  }

  /** The number of successors and handlers. */
  @inline
  getOutDegree(block: i32): i32 {
    return this.getEndEdge(block) - this.getFirstEdge(block);
  }
}
