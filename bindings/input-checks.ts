// What the kernels accept. src/validation/ turns a violation into an error.

/** With these limits, every analysis fits into Wasm's 4 GiB. */
export const MAX_BLOCK_COUNT = 12_000_000;
export const MAX_EDGE_COUNT = 60_000_000;

/** Whether `value` is an integer from 0 to `count - 1`. */
export function isIndex(value: unknown, count: number): value is number {
  return typeof value === "number" && (value | 0) === value && value >= 0 && value < count;
}

/** Whether `value` is an array or a typed array. */
export function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value);
}
