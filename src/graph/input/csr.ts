import { createGraph, CsrSource, type GraphHandle } from "../../../bindings";
import { isList, validateEntry } from "../../validation/arguments";
import { createTypeError } from "../../validation/errors";
import { throwInvalidSourceError } from "../../validation/graph";
import { validateBlockCount, validateEdgeCount } from "../../validation/limits";

/** Validates and copies compressed sparse rows. */
export function readCsr(
  offsets: ArrayLike<number>,
  targets: ArrayLike<number>,
  entry: unknown,
): GraphHandle {
  const source = createCsrSource(offsets, targets, undefined, entry);
  return createGraph(source) ?? throwInvalidSourceError(source);
}

/** Validates everything but the arrays' elements, in constant time. */
export function createCsrSource(
  offsets: ArrayLike<number>,
  targets: ArrayLike<number>,
  firstHandlers: Int32Array | undefined,
  entry: unknown,
): CsrSource {
  if (!isList(offsets)) throw createTypeError("offsets", "an array or a typed array", offsets);
  if (!isList(targets)) throw createTypeError("targets", "an array or a typed array", targets);
  const blockCount = offsets.length - 1;
  const edgeCount = targets.length;
  validateBlockCount(blockCount);
  validateEdgeCount(edgeCount);
  const entryIndex = validateEntry(entry, blockCount);
  return new CsrSource(blockCount, edgeCount, entryIndex, offsets, targets, firstHandlers);
}
