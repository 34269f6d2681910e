import * as bindings from "../../bindings";
import { NONE, type FlowGraph } from "../../bindings";
import type { Cfg } from "../graph/cfg";
import { createTypeError, formatValue } from "../validation/errors";
import { getDefaultMaxVisits, type DataflowProblem } from "./lattice-problem";
import { createFilledArray, NodeWorklist } from "./node-worklist";

/** In `sourceEdges`: states have arrived along more than one edge. */
const MULTIPLE_EDGES = -2;

/**
 * The worklist algorithm for a user's lattice. Every array is indexed by the nodes of `flow`. A
 * node's input is the state before its transfer, and its output the state after it.
 */
export class LatticeSolver<Block, State> {
  readonly flow: FlowGraph;
  readonly inputs: (State | undefined)[];
  readonly outputs: (State | undefined)[];
  private readonly problem: DataflowProblem<Block, State>;
  private readonly isBackward: boolean;
  private readonly blocks: Block[];
  private readonly worklist: NodeWorklist;
  /** The only edge along which a state has arrived, `NONE`, or `MULTIPLE_EDGES`. */
  private readonly sourceEdges: number[];
  private readonly visitCounts: number[];
  /**
   * With `widen`, for the targets of retreating edges: the input at the latest visit. Every cycle,
   * reducible or not, has such an edge.
   */
  private readonly widenedInputs: Map<number, State | undefined> | undefined;
  /** Backward only: what a block's handlers contribute to its output. */
  private readonly handlerStates: (State | undefined)[];

  constructor(cfg: Cfg<Block>, problem: DataflowProblem<Block, State>, isBackward: boolean) {
    this.flow = bindings.buildFlowGraph(cfg.graph, isBackward);
    const nodeCount = this.flow.blockByNode.length;
    this.inputs = new Array(nodeCount);
    this.outputs = new Array(nodeCount);
    this.problem = problem;
    this.isBackward = isBackward;
    this.blocks = cfg.blockMap.toBlocks(this.flow.blockByNode);
    // In postorder a loop's header follows its body, so the lowest node first completes each loop
    // before the code above it. Forward, that would restart a loop at each of its back edges.
    this.worklist = new NodeWorklist(nodeCount, !isBackward);
    this.sourceEdges = createFilledArray(nodeCount, NONE);
    this.visitCounts = createFilledArray(nodeCount, 0);
    this.widenedInputs = problem.widen && new Map();
    this.handlerStates = isBackward && problem.transferHandler ? new Array(nodeCount) : [];
  }

  solve(): void {
    const { firstEdgeByNode, nextEdge, links } = this.flow;
    const { problem, worklist, blocks } = this;
    const boundaryNode = blocks.length;
    for (let edge = firstEdgeByNode[boundaryNode]; edge !== NONE; edge = nextEdge[edge]) {
      this.mergeInput(bindings.getLinkTarget(links[edge]), edge, problem.boundary);
    }

    const maxVisits = problem.maxVisits ?? getDefaultMaxVisits(blocks.length);
    for (let node = worklist.removeNext(); node !== NONE; node = worklist.removeNext()) {
      if (++this.visitCounts[node] > maxVisits)
        throw createDivergenceError(blocks[node], maxVisits);
      this.visitNode(node);
    }
  }

  private visitNode(node: number): void {
    const { problem, widenedInputs } = this;
    const isWidened = widenedInputs !== undefined && widenedInputs.has(node);
    let input = this.inputs[node] as State;
    if (isWidened) {
      input = this.inputs[node] = this.widenState(node, widenedInputs.get(node), input);
      widenedInputs.set(node, input);
    }

    let output = this.validateState("transfer", node, problem.transfer(this.blocks[node], input));
    if (this.handlerStates.length > 0 && this.handlerStates[node] !== undefined) {
      output = this.joinStates(node, output, this.handlerStates[node]);
      // A cycle of handler edges reaches the output without passing through the input.
      if (isWidened) output = this.widenState(node, this.outputs[node], output);
    }
    const previous = this.outputs[node];
    this.outputs[node] = output;
    const isOutputChanged = previous === undefined || !problem.equals(previous, output);
    this.propagateStates(node, input, output, isOutputChanged);
  }

  private propagateStates(
    node: number,
    input: State,
    output: State,
    isOutputChanged: boolean,
  ): void {
    const { firstEdgeByNode, nextEdge, links } = this.flow;
    const { problem, blocks, isBackward, widenedInputs } = this;
    for (let edge = firstEdgeByNode[node]; edge !== NONE; edge = nextEdge[edge]) {
      const target = bindings.getLinkTarget(links[edge]);
      if (widenedInputs !== undefined && target <= node && !widenedInputs.has(target)) {
        widenedInputs.set(target, this.inputs[target]);
      }

      let state: State | undefined = output;
      const isHandler = bindings.isHandlerLink(links[edge]);
      if (isHandler && !isBackward) {
        state = problem.transferHandler!(blocks[node], input);
      } else if (!isOutputChanged) {
        continue;
      } else if (isHandler) {
        if (!this.mergeHandlerState(target, output)) continue;
      } else if (problem.transferEdge !== undefined) {
        state = isBackward
          ? problem.transferEdge(blocks[target], blocks[node], output)
          : problem.transferEdge(blocks[node], blocks[target], output);
      }
      if (state !== undefined) this.mergeInput(target, edge, state);
    }
  }

  /** Adds `state`, which arrived along `edge`, to the input of `node`. */
  private mergeInput(node: number, edge: number, state: State): void {
    const previous = this.inputs[node];
    if (previous === undefined) {
      this.sourceEdges[node] = edge;
    } else if (this.sourceEdges[node] !== edge) {
      // With one edge, monotonicity makes the new state cover the previous one without a join.
      this.sourceEdges[node] = MULTIPLE_EDGES;
      state = this.joinStates(node, previous, state);
    }
    if (this.scheduleIfChanged(node, previous, state)) this.inputs[node] = state;
  }

  /** Backward: adds a handler's state to the output of `node`. Returns whether `node` can throw. */
  private mergeHandlerState(node: number, handlerState: State): boolean {
    let state = this.problem.transferHandler!(this.blocks[node], handlerState);
    if (state === undefined) return false;
    const previous = this.handlerStates[node];
    if (previous !== undefined) state = this.joinStates(node, previous, state);
    if (this.scheduleIfChanged(node, previous, state)) this.handlerStates[node] = state;
    return true;
  }

  /** Returns whether `node` is in the worklist afterwards. */
  private scheduleIfChanged(node: number, previous: State | undefined, next: State): boolean {
    if (this.worklist.has(node)) return true;
    if (previous !== undefined && this.problem.equals(previous, next)) return false;
    this.worklist.add(node);
    return true;
  }

  private joinStates(node: number, a: State, b: State): State {
    return this.validateState("join", node, this.problem.join(a, b));
  }

  private widenState(node: number, previous: State | undefined, next: State): State {
    if (previous === undefined) return next;
    return this.validateState("widen", node, this.problem.widen!(previous, next));
  }

  /** Returns `state`, which the callback `name` has returned for `node`. */
  private validateState(name: string, node: number, state: State): State {
    if (state !== undefined) return state;
    const block = formatValue(this.blocks[node]);
    throw createTypeError(`The result of ${name} at block ${block}`, "a state", state);
  }
}

function createDivergenceError(block: unknown, maxVisits: number): RangeError {
  return new RangeError(
    `The dataflow problem does not converge: the state at block ${formatValue(block)} is still ` +
      `changing after maxVisits (${maxVisits}) visits. Check that transfer is monotone and that ` +
      "equals compares by value. For long ascending chains, pass widen or raise maxVisits.",
  );
}
