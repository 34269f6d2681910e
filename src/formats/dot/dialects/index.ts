import type { DotGraph } from "../graph.js";
import type { Dialect } from "./dialect.js";
import { createGraphWriterDialect } from "./llvm.js";
import { createGccDialect, createRustcDialect } from "./numbered.js";
import { createBlockflowDialect, createJoernDialect, createPlainDialect } from "./plain.js";

/** Identifies the program that wrote `graph`, which must have a node, from its node ids. */
export function detectDialect(graph: DotGraph): Dialect {
  const allIdsMatch = (pattern: RegExp): boolean => graph.nodeIds.every((id) => pattern.test(id));
  if (graph.attributes.class === "blockflow") return createBlockflowDialect(graph);
  if (allIdsMatch(/^Node0x[\da-f]+$/i)) return createGraphWriterDialect(graph);
  if (allIdsMatch(/^fn_\d+_basic_block_\d+$/)) return createGccDialect(graph);
  if (allIdsMatch(/^bb\d+__\d+_\d+$/)) return createRustcDialect(graph);
  if (allIdsMatch(/^\d+$/)) return createJoernDialect(graph);
  return createPlainDialect(graph);
}
