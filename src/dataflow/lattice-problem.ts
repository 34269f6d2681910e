import * as bindings from "../../bindings";
import type { Cfg } from "../graph/cfg";
import { validateFunction, validateOptions } from "../validation/arguments";
import { createNumberError, createTypeError, formatValue } from "../validation/errors";
import type { Direction } from "../graph/direction";

/**
 * A dataflow problem over any lattice. A state is any value but `undefined`. States are shared
 * between blocks, so a callback must not modify its arguments.
 */
export interface DataflowProblem<Block, State> {
  readonly direction: Direction;
  /** The state at the entry, or backward at each block without successors. */
  readonly boundary: State;
  /** The state where two paths meet. */
  readonly join: (a: State, b: State) => State;
  readonly equals: (a: State, b: State) => boolean;
  /** The state after `block`, or backward the state before it. It must be monotone. */
  readonly transfer: (block: Block, state: State) => State;
  /**
   * The state along a successor edge, or `undefined` if the edge cannot be taken. `from` and `to`
   * are as in the graph, in both directions.
   */
  readonly transferEdge?: (from: Block, to: Block, state: State) => State | undefined;
  /**
   * The state along the handler edges of `block`, which must cover an exception at any point of it,
   * or `undefined` if it cannot throw. Forward, it maps the state at the block's start to that at
   * the handler's start; backward, the reverse. Required if the graph has handlers.
   */
  readonly transferHandler?: (block: Block, state: State) => State | undefined;
  /** A state that covers both arguments, and ends every ascending chain. It runs on every cycle. */
  readonly widen?: (previous: State, next: State) => State;
  /**
   * How often one block may be visited before the problem counts as divergent. Defaults to 16,384,
   * falling to 1,024 as the graph grows from 4,096 to 65,536 blocks.
   */
  readonly maxVisits?: number;
}

/** Validates all of `problem` but its direction. */
export function validateProblem<Block, State>(
  cfg: Cfg<Block>,
  problem: DataflowProblem<Block, State>,
): void {
  validateOptions("problem", problem);
  const { boundary, transferEdge, transferHandler, widen, maxVisits } = problem;
  if (boundary === undefined) throw createTypeError("boundary", "a state", boundary);
  validateFunction("join", problem.join);
  validateFunction("equals", problem.equals);
  validateFunction("transfer", problem.transfer);
  if (transferEdge !== undefined) validateFunction("transferEdge", transferEdge);
  if (widen !== undefined) validateFunction("widen", widen);
  if (transferHandler !== undefined) validateFunction("transferHandler", transferHandler);
  else validateNoHandlers(cfg);
  if (maxVisits !== undefined && !(Number.isInteger(maxVisits) && maxVisits > 0)) {
    throw createNumberError("maxVisits", "a positive integer", maxVisits);
  }
}

/** A divergent loop visits all of its blocks this often, so a large graph gets a lower limit. */
export function getDefaultMaxVisits(blockCount: number): number {
  return Math.max(1024, Math.min(16_384, Math.floor(2 ** 26 / blockCount)));
}

function validateNoHandlers<Block>({ graph, blockMap }: Cfg<Block>): void {
  const index = bindings.findBlockWithHandler(graph);
  if (index === bindings.NONE) return;
  const block = formatValue(blockMap.getBlock(index));
  throw createTypeError(
    "transferHandler",
    `a function, since block ${block} has a handler`,
    undefined,
  );
}
