import { ParentIndex } from "../collections/parent-index";
import { assignTreeIntervals } from "../collections/tree-intervals";
import { IntervalsField, NONE } from "../layout";
import { IntArray } from "../memory/int-array";
import { PackedRecord } from "../memory/packed-record";
import { scratch } from "../memory/scratch";
import { DominatorTree } from "./tree";

/** A dominator tree in preorder, so that each subtree is one interval of positions in `order`. */
@unmanaged
export class PreorderIntervals extends PackedRecord {
  @inline
  get order(): IntArray {
    return this.getArray(IntervalsField.Order);
  }

  /** The block's position, or `NONE` if it is not in the tree. */
  @inline
  getStart(block: i32): i32 {
    return this.getArray(IntervalsField.Start)[block];
  }

  @inline
  getEnd(block: i32): i32 {
    return this.getArray(IntervalsField.End)[block];
  }

  @inline
  dominates(dominator: i32, block: i32): bool {
    const position = this.getStart(block);
    return this.getStart(dominator) <= position && position < this.getEnd(dominator);
  }

  /** The position of the block's immediate dominator, or `NONE`. */
  @inline
  getParentPosition(tree: DominatorTree, block: i32): i32 {
    const parent = tree.idom[block];
    return parent < 0 ? NONE : this.getStart(parent);
  }
}

/** Numbers the tree in preorder, with siblings in reverse postorder of the graph. O(blocks). */
export function computePreorderIntervals(tree: DominatorTree): PreorderIntervals {
  const idom = tree.idom;
  const blocks = tree.reversePostorder;
  const intervals = scratch.allocateRecord<PreorderIntervals>(IntervalsField.Count);
  const order = intervals.attach(IntervalsField.Order, scratch.allocateArray(blocks.length));
  const start = intervals.attach(IntervalsField.Start, scratch.allocateFilled(idom.length, NONE));
  const end = intervals.attach(IntervalsField.End, scratch.allocateFilled(idom.length, NONE));
  inline.always(assignTreeIntervals(blocks, idom, null, start, end, order));
  return intervals;
}

/** The blocks that `block` immediately dominates. O(children). */
export function collectChildren(intervals: PreorderIntervals, block: i32): IntArray {
  const end = intervals.getEnd(block);
  const children = scratch.allocateArray(end - intervals.getStart(block));
  let childCount = 0;
  for (let position = intervals.getStart(block) + 1; position < end;) {
    const child = intervals.order[position];
    children[childCount++] = child;
    position = intervals.getEnd(child);
  }
  return children.truncate(childCount);
}

/** The index for `findCommonDominator`, whose nodes are preorder positions. O(blocks). */
export function buildParentIndex(tree: DominatorTree, intervals: PreorderIntervals): ParentIndex {
  const order = intervals.order;
  const parentByPosition = scratch.allocateArray(order.length);
  for (let position = 0; position < order.length; position++) {
    parentByPosition[position] = intervals.getParentPosition(tree, order[position]);
  }
  return ParentIndex.fromParents(parentByPosition);
}

/** The nearest block that dominates both `a` and `b`, or `NONE`. O(log blocks). */
export function findCommonDominator(
  intervals: PreorderIntervals,
  parents: ParentIndex,
  a: i32,
  b: i32,
): i32 {
  if (intervals.getStart(a) == NONE || intervals.getStart(b) == NONE) return NONE;
  if (a == b) return a;
  const position = parents.findCommonAncestor(intervals.getStart(a), intervals.getStart(b));
  return position == NONE ? NONE : intervals.order[position];
}
