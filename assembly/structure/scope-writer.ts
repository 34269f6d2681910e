// Writes the statements that have labels, and the jumps to them.
//
// The *continuation* of a statement is the node at which control arrives from its end. An edge to
// the continuation needs no jump, and an edge to the continuation of an enclosing loop breaks that
// loop. Only the remaining forward edges need a `block`, which starts as late as it can.

import { StructureOp } from "../layout";
import { IntArray } from "../memory/int-array";
import { scratch } from "../memory/scratch";
import { InstructionBuffer } from "./instruction-buffer";
import { Node } from "./node";

@unmanaged
export class ScopeWriter {
  output: InstructionBuffer;
  /** By position: the depth of the node's arms, or of its code if it has none. */
  depthByPosition: IntArray;
  depth: i32;

  private nodeCount: i32;
  private labelCount: i32;
  /** The first node of the current list's last statement. */
  private lastInList: Node;

  protected initialize(nodeCount: i32, edgeCount: i32, entry: Node): void {
    this.output = InstructionBuffer.create(nodeCount, edgeCount);
    this.depthByPosition = scratch.allocateZeroed(nodeCount + 1);
    this.nodeCount = this.labelCount = 0;
    this.lastInList = entry;
  }

  @inline
  protected beginNode(node: Node): void {
    if (node.blockLabel) this.endBlock(node);
    node.position = this.nodeCount++;
    node.statementStart = this.output.stackHeight;
    node.previousInList = this.lastInList;
    this.lastInList = node;
  }

  /** Wraps the statements of the current list, from the one with the first `break` to `target`. */
  private endBlock(target: Node): void {
    let first = this.lastInList;
    while (first.position > target.firstBreakPosition) first = first.previousInList;
    this.output.writeParent(StructureOp.Block, target.blockLabel, first.statementStart);
    this.endNesting(first);
  }

  protected beginLoop(header: Node, continuation: Node): void {
    continuation.precedingLoopLabel = header.loopLabel = ++this.labelCount;
  }

  protected endLoop(header: Node, continuation: Node): void {
    continuation.precedingLoopLabel = 0;
    this.output.writeParent(StructureOp.Loop, header.loopLabel, header.statementStart);
    this.endNesting(header);
  }

  /** Ends a list whose continuation is `continuation`, so that control arrives at `target`. */
  @inline
  protected writeJump(target: Node, continuation: Node): void {
    if (target == continuation) {
      target.fallthroughCount++;
    } else if (target.precedingLoopLabel) {
      target.fallthroughCount++;
      this.output.writeLeaf(StructureOp.Break, target.precedingLoopLabel);
    } else if (target.loopLabel) {
      this.output.writeLeaf(StructureOp.Continue, target.loopLabel);
    } else {
      if (!target.blockLabel) {
        target.blockLabel = ++this.labelCount;
        target.firstBreakPosition = this.nodeCount - 1;
      }
      this.output.writeLeaf(StructureOp.Break, target.blockLabel);
    }
  }

  /** Records that the nodes from `first` on are one statement, and one level deeper. */
  @inline
  protected endNesting(first: Node): void {
    this.lastInList = first;
    // These are differences between consecutive positions until `computeDepths`.
    this.depthByPosition[first.position] += 1;
    this.depthByPosition[this.nodeCount] -= 1;
  }

  protected computeDepths(): void {
    const depthByPosition = this.depthByPosition;
    let maxDepth = 0;
    for (let position = 0, depth = 0, count = this.nodeCount; position < count; position++) {
      depth += depthByPosition[position];
      depthByPosition[position] = depth;
      maxDepth = max(maxDepth, depth);
    }
    this.depth = maxDepth;
  }
}
