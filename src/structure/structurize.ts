import * as bindings from "../../bindings";
import { MIN_STRUCTURE_DEPTH, type StructuredProgram } from "../../bindings";
import type { BlockIndexMap } from "../graph/block-index-map";
import { getGraphHandle, type Cfg } from "../graph/cfg";
import { defineInspection, serializeBlock, type BlockJson } from "../graph/inspection";
import { validateOptions } from "../validation/arguments";
import { createNumberError } from "../validation/errors";
import { mapBlocks, type Statement } from "./statements";

/** Node 20 overflows its stack when it parses about 1,200 nested loops. */
const DEFAULT_MAX_DEPTH = 500;
/** The largest value that a kernel takes. No graph nests this deep. */
const UNLIMITED_DEPTH = 2 ** 31 - 1;

export interface StructureOptions {
  /** The greatest `depth` of the result: an integer of at least 3, or `Infinity`. Defaults to 500. */
  readonly maxDepth?: number;
}

/**
 * Turns the reachable blocks into nested loops, blocks and branches, without duplicating any. A
 * state variable is used only for irreducible loops, and where nesting would exceed `maxDepth`.
 * O(edges × log blocks). Throws a `TypeError` or `RangeError` for an invalid `maxDepth`.
 */
export function structureControlFlow<Block>(
  cfg: Cfg<Block>,
  options?: StructureOptions,
): StructuredControlFlow<Block> {
  const graph = getGraphHandle(cfg);
  const { blockMap } = cfg;
  const program = bindings.structureControlFlow(graph, getMaxDepth(options), blockMap);
  return new StructuredControlFlow(program, blockMap);
}

function getMaxDepth(options: StructureOptions | undefined): number {
  if (options === undefined) return DEFAULT_MAX_DEPTH;
  validateOptions("options", options);
  const { maxDepth = DEFAULT_MAX_DEPTH } = options;
  if ((Number.isInteger(maxDepth) || maxDepth === Infinity) && maxDepth >= MIN_STRUCTURE_DEPTH) {
    return Math.min(maxDepth, UNLIMITED_DEPTH);
  }
  const expected = `an integer of at least ${MIN_STRUCTURE_DEPTH}, or Infinity`;
  throw createNumberError("options.maxDepth", expected, maxDepth);
}

export class StructuredControlFlow<Block = number> {
  static {
    defineInspection(this.prototype, "StructuredControlFlow");
  }

  /** The function's statements. No other result shares the tree, so the caller may change it. */
  readonly body: Statement<Block>[];
  /** The greatest number of nested `body` lists below the root. */
  readonly depth: number;
  /** Whether `body` has a `setState` or a `dispatch`. */
  readonly usesState: boolean;
  readonly #blockMap: BlockIndexMap<Block>;

  /** @internal */
  constructor(program: StructuredProgram<Block>, blockMap: BlockIndexMap<Block>) {
    this.body = program.body;
    this.depth = program.depth;
    this.usesState = program.usesState;
    this.#blockMap = blockMap;
  }

  /** The same fields, as plain data to compare or snapshot. */
  toJSON(): { body: Statement<BlockJson>[]; depth: number; usesState: boolean } {
    const body = mapBlocks(this.body, (block) => serializeBlock(this.#blockMap, block));
    return { body, depth: this.depth, usesState: this.usesState };
  }
}
