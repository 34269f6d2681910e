import { validateFunction, validateOptions } from "../validation/arguments";

/**
 * Both run after the deletion is complete, and may delete more edges. Those deletions are reported
 * after all earlier ones. If a callback throws, the rest still run, and then the first error is thrown.
 */
export interface ReachabilityCallbacks<Block = number> {
  /** Runs once for each block that a deletion makes unreachable. */
  readonly onDeadBlock?: (block: Block) => void;
  /**
   * Runs once when `from` stops being a live predecessor of a block `to` that is still reachable,
   * so not while a parallel edge remains. Remove the phi operands for `from` here.
   */
  readonly onDeadEdge?: (from: Block, to: Block) => void;
}

/** Runs the callbacks from a queue, so that deletions inside them never deepen the stack. @internal */
export class DeletionEventQueue<Block> {
  readonly hasEdgeListener: boolean;
  private readonly callbacks: ReachabilityCallbacks<Block>;
  /** Pairs: `from, to` for an edge, and `block, undefined` for a block. */
  private events: (Block | undefined)[] = [];
  private isDispatching = false;

  constructor(callbacks: ReachabilityCallbacks<Block>) {
    validateOptions("callbacks", callbacks);
    const { onDeadBlock, onDeadEdge } = callbacks;
    if (onDeadBlock !== undefined) validateFunction("onDeadBlock", onDeadBlock);
    if (onDeadEdge !== undefined) validateFunction("onDeadEdge", onDeadEdge);
    this.hasEdgeListener = onDeadEdge !== undefined;
    this.callbacks = callbacks;
  }

  /** `edgeEndpoints` has `from, to` for each removed edge. */
  dispatchEvents(deadBlocks: readonly Block[], edgeEndpoints: readonly Block[]): void {
    const { events, callbacks } = this;
    for (const block of deadBlocks) events.push(block, undefined);
    for (const endpoint of edgeEndpoints) events.push(endpoint);
    if (this.isDispatching || events.length === 0) return;

    this.isDispatching = true;
    const errors: unknown[] = [];
    for (let queueHead = 0; queueHead < events.length; queueHead += 2) {
      const from = events[queueHead] as Block;
      const to = events[queueHead + 1];
      try {
        if (to === undefined) callbacks.onDeadBlock?.(from);
        else callbacks.onDeadEdge?.(from, to);
      } catch (error) {
        errors.push(error);
      }
    }
    this.events = [];
    this.isDispatching = false;
    if (errors.length > 0) throw errors[0];
  }
}
