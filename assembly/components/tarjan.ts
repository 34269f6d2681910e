import { JaggedArray } from "../collections/jagged-array";
import { CsrGraph } from "../graph/csr-graph";
import { JaggedField, NONE } from "../layout";
import { IntArray } from "../memory/int-array";
import { scratch } from "../memory/scratch";
import { StructArray } from "../memory/struct-array";

/** The position of a block that is assigned to a component. It lowers no low link. */
const ASSIGNED = i32.MAX_VALUE;

/** The state of a block whose visit is suspended while one of its successors is visited. */
@unmanaged
class Frame {
  position: i32;
  lowLink: i32;
  nextEdge: i32;
  endEdge: i32;

  /** The frame `distance` after this one. A pointer measures 6% faster here than an index. */
  @inline
  move(distance: i32): Frame {
    return changetype<StructArray<Frame>>(this).get(distance);
  }
}

/** A partition of the blocks: list `i` has the members of component `i`. */
@unmanaged
export class Components extends JaggedArray {
  @inline
  get componentByBlock(): IntArray {
    return this.getArray(JaggedField.ListByItem);
  }
}

/**
 * The strongly connected components of all blocks, in reverse topological order, each with its
 * members in preorder. The search starts at the entry and then at every other block in ascending
 * order. O(blocks + edges).
 *
 * Tarjan, "Depth-first search and linear graph algorithms" (1972). A block's position on `sccStack`,
 * counted from 1, replaces its preorder number.
 */
export function computeSccs(graph: CsrGraph): Components {
  const blockCount = graph.blockCount;
  const targets = graph.targets;
  const components = scratch.allocateRecord<Components>(JaggedField.Count);
  const componentByBlock = components.attach(
    JaggedField.ListByItem,
    scratch.allocateArray(blockCount),
  );
  const members = components.attach(JaggedField.Items, scratch.allocateArray(blockCount));
  const starts = scratch.allocateArray(blockCount + 1);
  const positionByBlock = scratch.allocateZeroed(blockCount);
  const sccStack = scratch.allocateArray(blockCount + 1);
  const frames = StructArray.fromArray<Frame>(
    scratch.allocateArray(StructArray.getWordCount<Frame>(blockCount)),
  );
  let componentCount = 0;
  let assignedCount = 0;

  for (let root = NONE; assignedCount < blockCount; root++) {
    const rootBlock = root == NONE ? graph.entry : root;
    if (positionByBlock[rootBlock]) continue;
    let frame = frames.get(0);
    let stackSize = 1;
    let position = 1;
    let lowLink = 1;
    let edge = graph.getFirstEdge(rootBlock);
    let endEdge = graph.getEndEdge(rootBlock);
    sccStack[1] = rootBlock;
    positionByBlock[rootBlock] = 1;

    while (true) {
      while (edge < endEdge) {
        const target = targets[edge++];
        const targetPosition = positionByBlock[target];
        if (targetPosition) {
          lowLink = min(lowLink, targetPosition);
          continue;
        }
        frame.position = position;
        frame.lowLink = lowLink;
        frame.nextEdge = edge;
        frame.endEdge = endEdge;
        frame = frame.move(1);
        lowLink = position = ++stackSize;
        sccStack[position] = target;
        positionByBlock[target] = position;
        edge = graph.getFirstEdge(target);
        endEdge = graph.getEndEdge(target);
      }

      if (lowLink == position) {
        // The block is the root of a component: pop it and the blocks above it.
        starts[componentCount] = assignedCount;
        let index = position;
        do {
          const member = sccStack[index];
          members[assignedCount++] = member;
          componentByBlock[member] = componentCount;
          positionByBlock[member] = ASSIGNED;
        } while (++index <= stackSize);
        componentCount++;
        stackSize = position - 1;
        if (stackSize == 0) break;
      }

      frame = frame.move(-1);
      position = frame.position;
      lowLink = min(lowLink, frame.lowLink);
      edge = frame.nextEdge;
      endEdge = frame.endEdge;
    }
  }
  starts[componentCount] = assignedCount;
  components.attach(JaggedField.Starts, starts.truncate(componentCount + 1));
  return components;
}
