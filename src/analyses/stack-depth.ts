import * as bindings from "../../bindings";
import { IntBuffer, type StackDepthsHandle, type StackViolation } from "../../bindings";
import { getGraphHandle, type Cfg } from "../graph/cfg";
import { defineInspection, serializeBlock } from "../graph/inspection";
import type { BlockJson, Serializable } from "../graph/inspection";
import { isList, validateFunction } from "../validation/arguments";
import { createNumberError, createTypeError, formatValue } from "../validation/errors";

/** What a block does to the operand stack, relative to the depth on entering it. */
export interface StackEffect {
  /** The highest depth inside the block. */
  readonly peak: number;
  /** The lowest depth inside the block. Defaults to 0. */
  readonly trough?: number;
  /** The change along each successor, and then along each handler that has no absolute depth. */
  readonly deltas: ArrayLike<number>;
  /** The absolute depth on entering each handler, as in the JVM. */
  readonly handlerDepths?: ArrayLike<number>;
}

export interface StackDepthsJson {
  max: number;
  /** In block order. `depth` is `null` for an unreachable block. */
  blocks: { block: BlockJson; depth: number | null }[];
}

/**
 * The depth of the operand stack on entering each block, starting from 0. `effectOf` runs once for
 * each reachable block. O(blocks + edges).
 * @throws {StackError} if two paths disagree, or the depth falls below zero.
 */
export function stackDepth<Block>(
  cfg: Cfg<Block>,
  effectOf: (block: Block) => StackEffect,
): StackDepths<Block> & Serializable<StackDepthsJson> {
  const graph = getGraphHandle(cfg);
  validateFunction("effectOf", effectOf);
  const effects = IntBuffer.acquire();
  for (const index of bindings.computeBreadthFirstOrder(graph)) {
    appendEffect(effects, cfg, index, effectOf(cfg.blockMap.getBlock(index)));
  }
  const depths = bindings.computeStackDepths(graph, effects);
  const violation = bindings.getStackViolation(depths);
  if (violation === undefined) return new StackDepthsResult(cfg, depths);
  throw createViolationError(violation, cfg.blockMap.getBlock(violation.block));
}

export interface StackDepths<Block = number> {
  /** The greatest depth anywhere in reachable code. */
  readonly max: number;
  /** The depth on entering `block`; `undefined` if it is unreachable. */
  readonly at: (block: Block) => number | undefined;
}

class StackDepthsResult<Block> implements StackDepths<Block> {
  static {
    defineInspection(this.prototype, "StackDepths");
  }

  readonly max: number;
  readonly at: (block: Block) => number | undefined;
  readonly #cfg: Cfg<Block>;

  constructor(cfg: Cfg<Block>, depths: StackDepthsHandle) {
    const { blockMap } = cfg;
    this.max = bindings.getMaxStackDepth(depths);
    this.at = (block) => {
      const depth = bindings.getStackDepth(depths, blockMap.getIndex(block));
      return depth < 0 ? undefined : depth;
    };
    this.#cfg = cfg;
  }

  toJSON(): StackDepthsJson {
    const blocks = this.#cfg.blocks.map((block) => ({
      block: serializeBlock(this.#cfg.blockMap, block),
      depth: this.at(block) ?? null,
    }));
    return { max: this.max, blocks };
  }
}

/** The stack cannot have one depth, of zero or more, at each block. */
export class StackError<Block = unknown> extends Error {
  override readonly name = "StackError";
  readonly kind: "inconsistent" | "underflow";
  /** Where paths disagree, or in or after which the depth falls below zero. */
  readonly block: Block;

  constructor(kind: "inconsistent" | "underflow", block: Block, message: string) {
    super(message);
    this.kind = kind;
    this.block = block;
  }
}

/** Validates one block's effect, and appends it as `bindings.computeStackDepths` reads it. */
function appendEffect<Block>(
  effects: IntBuffer,
  cfg: Cfg<Block>,
  index: number,
  effect: StackEffect,
): void {
  const block = cfg.blockMap.getBlock(index);
  if (typeof effect !== "object" || effect === null) {
    throw createTypeError(formatFieldName(block, "The stack effect"), "{ peak, deltas }", effect);
  }
  const { peak, trough = 0, deltas, handlerDepths } = effect;
  const endEdge = bindings.getEndEdge(cfg.graph, index);
  const edgeCount = endEdge - bindings.getFirstEdge(cfg.graph, index);
  const absoluteCount =
    handlerDepths === undefined ? 0 : endEdge - bindings.getFirstHandler(cfg.graph, index);
  const deltaCount = edgeCount - absoluteCount;
  // Deltas for handlers that have absolute depths are allowed, and ignored.
  if (deltas?.length !== edgeCount) validateLength(block, "deltas", deltas, deltaCount);

  effects.push(index);
  effects.push(validateDepth(block, "peak", peak));
  effects.push(validateDepth(block, "trough", trough));
  if (effect.trough !== undefined && trough > peak) {
    throw createNumberError(formatFieldName(block, "trough"), `at most its peak, ${peak}`, trough);
  }
  effects.push(deltaCount);
  for (let edge = 0; edge < deltaCount; edge++) {
    effects.push(validateDepth(block, "deltas", deltas[edge], edge));
  }
  if (handlerDepths === undefined) return;
  validateLength(block, "handlerDepths", handlerDepths, absoluteCount);
  for (let edge = 0; edge < absoluteCount; edge++) {
    effects.push(validateDepth(block, "handlerDepths", handlerDepths[edge], edge));
  }
}

function validateLength(block: unknown, field: string, list: unknown, edgeCount: number): void {
  if (!isList(list)) throw createTypeError(formatFieldName(block, field), "an array", list);
  if (list.length === edgeCount) return;
  const name = formatFieldName(block, `${field}.length`);
  throw createNumberError(name, `${edgeCount}, one for each edge`, list.length);
}

/** `index` is given if `value` is an element of `field`. */
function validateDepth(block: unknown, field: string, value: unknown, index?: number): number {
  if (typeof value === "number" && (value | 0) === value) return value;
  const name = index === undefined ? field : `${field}[${index}]`;
  throw createNumberError(formatFieldName(block, name), "a 32-bit integer", value);
}

function formatFieldName(block: unknown, field: string): string {
  return `${field} of block ${formatValue(block)}`;
}

function createViolationError({ kind, depth, otherDepth }: StackViolation, block: unknown): Error {
  const subject = `Block ${formatValue(block)}`;
  if (kind === "overflow") {
    return new RangeError(`${subject} takes the stack depth past 32 bits, from ${depth}.`);
  }
  const predicate =
    kind === "underflow"
      ? `takes the stack depth to ${depth}`
      : `is entered with a stack depth of ${otherDepth} on one path and ${depth} on another`;
  return new StackError(kind, block, `${subject} ${predicate}.`);
}
