import { formatValue } from "../validation/errors";
import type { EditableCfg } from "./editable-cfg";

/** Returns the successor that `block` may be merged with, under the conditions of `mergeBlocks`. */
export function validateMerge<Block>(graph: EditableCfg<Block>, block: Block): Block {
  const createError = (reason: string): RangeError =>
    new RangeError(`Block ${formatValue(block)} cannot be merged with its successor: ${reason}.`);
  const successors = graph.successors(block);
  if (successors.length !== 1)
    throw createError(`it must have 1 successor, got ${successors.length}`);

  const [successor] = successors;
  if (Object.is(successor, block)) throw createError("it is its own successor");
  if (Object.is(successor, graph.entry))
    throw createError(`${formatValue(successor)} is the entry`);
  const edgeCount = graph.predecessors(successor).length;
  if (edgeCount !== 1)
    throw createError(`${formatValue(successor)} must have 1 incoming edge, got ${edgeCount}`);

  const handlers = graph.handlers(block);
  const successorHandlers = graph.handlers(successor);
  if (
    handlers.length !== successorHandlers.length ||
    handlers.some((handler, index) => !Object.is(handler, successorHandlers[index]))
  ) {
    throw createError(`${formatValue(successor)} must have the same handlers, in the same order`);
  }
  return successor;
}
