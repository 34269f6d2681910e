// Writes placed nodes as statements, in program order. A stack of tasks replaces recursion: each
// step returns the node to write next, or null to resume the innermost task.

import { NONE, StructureOp } from "../layout";
import { IntArray } from "../memory/int-array";
import { ObjectArray } from "../memory/object-array";
import { scratch } from "../memory/scratch";
import { DispatchGraph } from "./dispatch-graph";
import { Node } from "./node";
import { Placement } from "./placement";
import { ScopeWriter } from "./scope-writer";

/** Beyond this many nested arms with one continuation, a label is better than more nesting. */
const MAX_NESTED_ARMS = 8;
/** Where the label exists anyway, a main child of this many nodes follows its branch. */
const MIN_GUARDED_SIZE = 4;

const enum TaskKind {
  WriteFollower,
  EndLoop,
  /** These are for the inline child at which the arm was suspended. */
  EndSideArm,
  EndMainArm,
}

/** A node is written or its arm is ended, and its loop is ended. */
const MAX_TASKS_PER_NODE = 2;

@unmanaged
class Task {
  kind: TaskKind;
  node: Node;
  continuation: Node;
}

@unmanaged
export class StatementWriter extends ScopeWriter {
  private flow: DispatchGraph;
  private targets: IntArray;
  private placement: Placement;
  private tasks: ObjectArray<Task>;
  private taskCount: i32;

  /** O(nodes + edges). */
  static write(flow: DispatchGraph, placement: Placement): StatementWriter {
    const graph = flow.graph;
    const entry = placement.nodes[graph.entry];
    const writer = scratch.allocateObject<StatementWriter>();
    writer.initialize(graph.blockCount, graph.edgeCount, entry);
    writer.flow = flow;
    writer.targets = graph.targets;
    writer.placement = placement;
    writer.tasks = ObjectArray.allocate<Task>(MAX_TASKS_PER_NODE * graph.blockCount + 1);
    writer.taskCount = 0;

    if (entry.isDispatcher) writer.writeState(flow.entryBlock);
    writer.writeNodes(setContinuation(entry, placement.nodes[graph.blockCount]));
    writer.computeDepths();
    return writer;
  }

  private writeNodes(entry: Node): void {
    let next: Node | null = entry;
    while (true) {
      while (next) next = this.writeNode(next);
      if (this.taskCount == 0) return;
      const task = this.tasks[--this.taskCount];
      const node = task.node;
      if (task.kind == TaskKind.EndSideArm) next = this.endSideArm(node, task.continuation);
      else if (task.kind == TaskKind.WriteFollower) next = setContinuation(node, task.continuation);
      else if (task.kind == TaskKind.EndMainArm) this.endMainArm(node, task.continuation);
      else this.endLoop(node, task.continuation);
    }
  }

  @inline
  private writeNode(node: Node): Node | null {
    this.beginNode(node);
    let continuation = this.scheduleFollower(node.nextFollower, node.continuation);
    if (node.isHeader) {
      continuation = this.scheduleFollower(node.loopFollower, continuation);
      this.beginLoop(node, continuation);
      this.pushTask(TaskKind.EndLoop, node, continuation);
      continuation = node;
    }
    continuation = this.scheduleFollower(node.branchFollower, continuation);

    const edgeCount = node.endEdge - node.firstEdge;
    if (edgeCount > 1 || node.firstHandler < node.endEdge || node.isDispatcher) {
      node.branchContinuation = continuation;
      node.initialFallthroughCount = continuation.fallthroughCount;
      return this.writeSideArms(node, node.firstEdge, selectSideContinuation(node));
    }
    this.output.writeLeaf(StructureOp.Code, node.id);
    if (edgeCount == 0) return null;
    const target = this.beginEdge(node.firstEdge);
    if (target == node.mainChild) return setContinuation(target, continuation);
    this.writeJump(target, continuation);
    return null;
  }

  /** Writes the arms from `startEdge` on, except the main child's, and then finishes the branch. */
  @inline
  private writeSideArms(node: Node, startEdge: i32, continuation: Node): Node | null {
    const mainChild = node.mainChild;
    const mainEdge = mainChild ? mainChild.inlineEdge : NONE;
    let endEdge = node.endEdge;
    if (node.isBinary) {
      // Skips the main arm without a branch, because its index is unpredictable.
      node.lastArmIndex = i32(mainEdge != node.firstEdge);
      startEdge += i32(mainEdge == startEdge);
      endEdge -= i32(mainEdge == endEdge - 1);
    }
    for (let edge = startEdge; edge < endEdge; edge++) {
      if (this.placement.isRepeatedEdge[edge]) continue;
      if (edge == mainEdge) {
        node.lastArmIndex = this.output.stackHeight - node.statementStart;
        continue;
      }
      node.armStart = this.output.stackHeight;
      const target = this.beginEdge(edge);
      if (target.inlineEdge == edge) {
        this.pushTask(TaskKind.EndSideArm, target, continuation);
        return setContinuation(target, continuation);
      }
      this.writeJump(target, continuation);
      if (!node.isBinary) this.endArm(node, edge);
    }

    if (mainChild) return this.writeMainArm(node, mainChild);
    this.endBranch(node);
    return null;
  }

  private endSideArm(child: Node, continuation: Node): Node | null {
    const node = child.dominator;
    if (!node.isBinary) this.endArm(node, child.inlineEdge);
    return this.writeSideArms(node, child.inlineEdge + 1, continuation);
  }

  /** The main child follows the branch if no other arm has reached the end of its body. */
  @inline
  private writeMainArm(node: Node, mainChild: Node): Node {
    const continuation = node.branchContinuation;
    node.armStart = this.output.stackHeight;
    continuation.openArmCount++;
    this.beginEdge(mainChild.inlineEdge);
    if (continuation.fallthroughCount == node.initialFallthroughCount) {
      this.endMainArm(mainChild, continuation);
    } else {
      this.pushTask(TaskKind.EndMainArm, mainChild, continuation);
    }
    return setContinuation(mainChild, continuation);
  }

  private endMainArm(child: Node, continuation: Node): void {
    const node = child.dominator;
    continuation.openArmCount--;
    if (!node.isBinary) this.endArm(node, child.inlineEdge);
    this.endBranch(node);
  }

  private endArm(node: Node, edge: i32): void {
    const op = node.isDispatcher ? StructureOp.DispatchArm : StructureOp.BranchArm;
    this.output.writeParent(op, edge - node.firstEdge, node.armStart);
    const nextParallelEdge = this.placement.nextParallelEdge;
    for (let next = nextParallelEdge[edge]; next; next = nextParallelEdge[next]) {
      this.output.writeParallelEdge(next - node.firstEdge);
    }
  }

  @inline
  private endBranch(node: Node): void {
    const output = this.output;
    const start = node.statementStart;
    if (node.isBinary) output.writeBinaryBranch(node.id, start, node.armStart, node.lastArmIndex);
    else if (node.isDispatcher) output.writeParent(StructureOp.Dispatch, node.id, start);
    else output.writeBranch(node.id, start, node.lastArmIndex);
    this.endNesting(node);
  }

  /** Sets the state if `edge` is routed, and returns its target. */
  @inline
  private beginEdge(edge: i32): Node {
    const target = this.placement.nodes[this.targets[edge]];
    if (target.isDispatcher) this.writeState(this.flow.destinationByEdge[edge]);
    return target;
  }

  private writeState(destination: i32): void {
    this.output.writeLeaf(StructureOp.SetState, (<IntArray>this.flow.stateByBlock)[destination]);
  }

  /** Schedules `follower`, if any, to precede `continuation`. Returns whichever comes first. */
  @inline
  private scheduleFollower(follower: Node | null, continuation: Node): Node {
    // Branchless: a task without a follower is popped at once.
    this.pushTask(TaskKind.WriteFollower, changetype<Node>(follower), continuation);
    this.taskCount -= i32(!follower);
    return select(changetype<Node>(follower), continuation, follower != null);
  }

  @inline
  private pushTask(kind: TaskKind, node: Node, continuation: Node): void {
    const task = this.tasks[this.taskCount++];
    task.kind = kind;
    task.node = node;
    task.continuation = continuation;
  }
}

function setContinuation(node: Node, continuation: Node): Node {
  node.continuation = continuation;
  return node;
}

/** Chooses between `if (c) { side; break; } main`, a guard clause, and `if (c) side else main`. */
function selectSideContinuation(node: Node): Node {
  const continuation = node.branchContinuation;
  const mainChild = node.mainChild;
  if (!mainChild) return continuation;
  // Bitwise operators, because these conditions are unpredictable.
  const hasLabel = i32((continuation.blockLabel | continuation.loopLabel) != 0);
  const isLarge = i32(
    mainChild.size >= max(MIN_GUARDED_SIZE, 2 * (node.inlineSize - mainChild.size)),
  );
  const isTooDeep = i32(min(continuation.openArmCount, mainChild.size - 1) >= MAX_NESTED_ARMS);
  const hasHandlers = i32(node.firstHandler < node.endEdge);
  return select(mainChild, continuation, (hasHandlers | isTooDeep | (hasLabel & isLarge)) != 0);
}
