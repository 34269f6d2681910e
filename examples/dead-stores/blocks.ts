import { Cfg } from "blockflow";
import type { Rule, Scope } from "eslint";

type Segment = Rule.CodePathSegment;

export interface Access {
  kind: "read" | "write";
  variable: Scope.Variable;
  node: Rule.Node;
}

/** A code path segment, or a part of one that lies wholly inside or outside each `try`. */
export interface Block {
  accesses: Access[];
  /** The next part of the same segment. The last part leads to the segment's successors. */
  nextPart?: Block;
  segment: Segment;
  /** Where an exception goes. It is filled in when the traversal gets there. */
  handlers: Block[];
}

/**
 * Builds one function's blocks during ESLint's traversal. ESLint has an edge to a `catch` from only
 * a few points of a `try`, so this adds a handler edge from all of it.
 */
export class BlockBuilder {
  private readonly firstBlocks = new Map<Segment, Block>();
  /** There are several inside `finally`, which ESLint copies for each way of entering it. */
  private readonly currentBlocks = new Map<Segment, Block>();
  /** The handlers of each enclosing protected region, innermost last. */
  private readonly handlerStack: Block[][] = [[]];
  /** The handlers of the region that has just ended. */
  private pendingHandlers: Block[] = [];

  startSegment(segment: Segment): void {
    this.firstBlocks.set(segment, this.startBlock(segment));
  }

  endSegment(segment: Segment): void {
    this.currentBlocks.delete(segment);
  }

  addAccess(access: Access): void {
    for (const block of this.currentBlocks.values()) block.accesses.push(access);
  }

  /** Starts a region whose exceptions go to the `catch` or `finally` that follows it. */
  enterProtectedRegion(): void {
    this.handlerStack.push([]);
    this.splitCurrentBlocks();
  }

  exitProtectedRegion(): void {
    this.pendingHandlers = this.handlerStack.pop()!;
    this.splitCurrentBlocks();
  }

  /** Makes the current blocks the handlers of the region that has just ended. */
  enterHandler(): void {
    this.pendingHandlers.push(...this.currentBlocks.values());
  }

  buildCfg(initialSegment: Segment): Cfg<Block> {
    const getFirstBlock = (segment: Segment): Block => this.firstBlocks.get(segment)!;
    return Cfg.from({
      entry: getFirstBlock(initialSegment),
      successors: ({ nextPart, segment }) =>
        nextPart ? [nextPart] : segment.nextSegments.map(getFirstBlock),
      handlers: (block) => block.handlers,
    });
  }

  private splitCurrentBlocks(): void {
    for (const [segment, block] of this.currentBlocks) block.nextPart = this.startBlock(segment);
  }

  private startBlock(segment: Segment): Block {
    const block = { accesses: [], segment, handlers: this.handlerStack.at(-1)! };
    this.currentBlocks.set(segment, block);
    return block;
  }
}
