/**
 * A block or a dispatcher of a reducible graph. An *arm* is a node's edges of one kind to one
 * destination. A node is *inline* if it is placed at the one arm that leads to it, and a *follower*
 * if it is placed after a branch or a loop. Its *subtree* is itself, and the subtrees of the nodes
 * whose `parent` it is.
 *
 * Fields start as 0, false or null. They have no `!`, for which each read would check for null.
 */
@unmanaged
export class Node {
  id: i32;
  firstEdge: i32;
  firstHandler: i32;
  endEdge: i32;
  isDispatcher: bool;
  /** Whether it is a block with two edges, in two arms. */
  isBinary: bool;
  isHeader: bool;
  /** Whether the node is outside a loop that contains its immediate dominator. */
  isLoopExit: bool;

  // Set by placement.ts.

  dominator: Node;
  /** `dominator`, or for a loop exit, the header of the outermost loop that it leaves. */
  parent: Node;
  /** The first edge of the arm that has most recently been counted as leading here. */
  lastIncomingEdge: i32;
  /** The first edge of the arm of `dominator` at which the node is inline, or `NONE`. */
  inlineEdge: i32;
  /** The number of arms that lead here, without back edges. */
  forwardArmCount: i32;
  /** The number of arms from the subtree, minus the number of arms to it. */
  armBalance: i32;
  /** The number of nodes in the subtree. */
  size: i32;
  /** The total size of the inline children, without loop exits. */
  inlineSize: i32;
  /** The largest of those children. It may follow the branch instead of being nested in its arm. */
  mainChild: Node | null;
  /** A header's largest loop exit that has one incoming arm. */
  mainExit: Node | null;
  /** The first followers of the node's branch and of its loop, and the rest of either list. */
  branchFollower: Node | null;
  loopFollower: Node | null;
  nextFollower: Node | null;

  // Set by statement-writer.ts.

  /** The nodes at which control arrives from the end of the subtree, and from that of the branch. */
  continuation: Node;
  branchContinuation: Node;
  /** The writer's stack height at the start of the current arm. */
  armStart: i32;
  /** The index of the arm that is written last: that of `mainChild`, if there is one. */
  lastArmIndex: i32;
  /** The `fallthroughCount` of `branchContinuation` when the branch began. */
  initialFallthroughCount: i32;
  /** The number of open arms that contain a main child and whose continuation is this node. */
  openArmCount: i32;

  // Set by scope-writer.ts.

  /** The node's index in program order. */
  position: i32;
  /** The writer's stack height at the node's first statement. */
  statementStart: i32;
  /** The first node of the previous statement in the same list, apart from jumps and `setState`. */
  previousInList: Node;
  /** The labels of the `block` that ends before the node, and of the `loop` that it starts. */
  blockLabel: i32;
  loopLabel: i32;
  /** The label of an open `loop` whose continuation is this node. */
  precedingLoopLabel: i32;
  /** The position of the last node before the first `break` to `blockLabel`. */
  firstBreakPosition: i32;
  /** The number of arms so far that arrive here without naming `blockLabel` or `loopLabel`. */
  fallthroughCount: i32;
}
