import { buildGraphFromEdges, IntBuffer, type GraphHandle } from "../../../bindings";
import { isIndex, isList, validateEntry, validateIterable } from "../../validation/arguments";
import { createIndexError, createNumberError, createTypeError } from "../../validation/errors";
import { validateBlockCount, validateEdgeCount } from "../../validation/limits";

/** Validates and copies a list of `[from, to]` pairs. */
export function readEdges(
  blockCount: number,
  edges: Iterable<ArrayLike<number>>,
  entry: unknown,
): GraphHandle {
  if (!Number.isInteger(blockCount) || blockCount < 0) {
    throw createNumberError("blockCount", "a positive integer", blockCount);
  }
  validateBlockCount(blockCount);
  const entryIndex = validateEntry(entry, blockCount);
  validateIterable("edges", edges);
  if (Array.isArray(edges)) validateEdgeCount(edges.length);

  const sources = IntBuffer.acquire();
  const targets = IntBuffer.acquire();
  for (const edge of edges) {
    const index = sources.length;
    if (!isList(edge) || edge.length !== 2) {
      throw createTypeError(`edges[${index}]`, "a pair [from, to]", edge);
    }
    const from = edge[0];
    const to = edge[1];
    if (!isIndex(from, blockCount)) throw createIndexError(`edges[${index}][0]`, from, blockCount);
    if (!isIndex(to, blockCount)) throw createIndexError(`edges[${index}][1]`, to, blockCount);
    validateEdgeCount(index + 1);
    sources.push(from);
    targets.push(to);
  }
  return buildGraphFromEdges(blockCount, entryIndex, sources, targets);
}
