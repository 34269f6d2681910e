// How public objects compare, serialise and print. Their state is in `#private` fields, so that
// they work when frozen; these helpers expose what those fields hide.

import { findLabelKey } from "../validation/errors";
import type { BlockIndexMap } from "./block-index-map";

/**
 * A block in the result of a `toJSON()`. A string, number or boolean stands for itself. Any other
 * block becomes `"#"` and its index, followed by its `name`, `label` or `id` if it has one.
 */
export type BlockJson = string | number | boolean;

/** What a function adds to a result whose type a program can also construct or spread. */
export interface Serializable<Json> {
  /** The result as plain data to compare or snapshot. */
  toJSON(): Json;
}

type Inspect = (value: unknown, options: object) => string;

let nextInstanceId = 0;

/**
 * The value for an enumerable `instanceId` field. Structural comparisons, such as
 * `assert.deepStrictEqual`, see no private field and would otherwise find all instances equal.
 * @internal
 */
export function createInstanceId(): number {
  return nextInstanceId++;
}

/**
 * Makes Node print instances of a class as `className` and their `toJSON()`. The string tag also
 * stops reactive frameworks from wrapping them in a proxy, through which private fields fail.
 * @internal
 */
export function defineInspection(prototype: { toJSON(): object }, className: string): void {
  function inspectJson(
    this: typeof prototype,
    depth: number,
    options: object,
    inspect?: Inspect,
  ): string | object {
    if (depth < 0) return `[${className}]`;
    // Chai 4 passes no `inspect`, and formats a returned object itself.
    if (inspect === undefined) return this.toJSON();
    return `${className} ${inspect(this.toJSON(), { ...options, depth: null })}`;
  }
  Object.defineProperties(prototype, {
    [Symbol.toStringTag]: { value: className },
    [Symbol.for("nodejs.util.inspect.custom")]: { value: inspectJson },
  });
}

/** What a `toJSON()` needs of a `BlockIndexMap`. @internal */
export type BlockLookup<Block> = Pick<BlockIndexMap<Block>, "findIndex">;

/** @internal */
export function serializeBlock<Block>(blockMap: BlockLookup<Block>, block: Block): BlockJson {
  if (typeof block === "string" || typeof block === "number" || typeof block === "boolean") {
    return block;
  }
  const prefix = `#${blockMap.findIndex(block)}`;
  if (typeof block === "symbol" || typeof block === "bigint") return `${prefix} ${String(block)}`;
  const key = findLabelKey(block as object);
  return key === undefined ? prefix : `${prefix} ${Reflect.get(block as object, key)}`;
}

/** @internal */
export function serializeBlocks<Block>(
  blockMap: BlockLookup<Block>,
  blocks: readonly Block[],
): BlockJson[] {
  return blocks.map((block) => serializeBlock(blockMap, block));
}
