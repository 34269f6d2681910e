import { createGraph, SuccessorListSource, type GraphHandle } from "../../../bindings";
import { isList, validateEntry } from "../../validation/arguments";
import { createTypeError } from "../../validation/errors";
import { throwInvalidSourceError } from "../../validation/graph";
import { validateBlockCount } from "../../validation/limits";

/** For each block, a list of block numbers. */
export type SuccessorLists = ArrayLike<ArrayLike<number>>;
/** The same, except that blocks with no handlers may be left out. */
export type HandlerLists = ArrayLike<ArrayLike<number> | undefined | null>;

/** Validates and copies a graph in one pass over the user's arrays. @internal */
export function readSuccessors(
  successors: SuccessorLists,
  handlers: HandlerLists | undefined,
  entry: unknown,
): GraphHandle {
  const source = createSuccessorSource(successors, handlers, entry);
  return createGraph(source) ?? throwInvalidSourceError(source);
}

/** Validates everything but the blocks' own lists, in constant time. @internal */
export function createSuccessorSource(
  successors: SuccessorLists,
  handlers: HandlerLists | undefined,
  entry: unknown,
): SuccessorListSource {
  if (!isList(successors)) throw createTypeError("successors", "an array of arrays", successors);
  const blockCount = successors.length;
  validateBlockCount(blockCount);
  if (handlers !== undefined) validateHandlerCount(handlers, blockCount);
  return new SuccessorListSource(
    blockCount,
    validateEntry(entry, blockCount),
    successors,
    handlers,
  );
}

function validateHandlerCount(handlers: HandlerLists, blockCount: number): void {
  if (!isList(handlers)) throw createTypeError("handlers", "an array of arrays", handlers);
  if (handlers.length <= blockCount) return;
  throw new RangeError(
    `handlers.length must be at most ${blockCount} (successors.length), got ${handlers.length}.`,
  );
}
