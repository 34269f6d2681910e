const MAX_SHORT_ARRAY_LENGTH = 1024;

/** The user's value for each index; `undefined` where those values are the indices themselves. */
export type ValueTable<Value> = readonly Value[] | undefined;

/** `count` words from index `start`, as a plain array. */
export function copyToArray(words: Int32Array, start: number, count: number): number[] {
  // Most blocks have one successor or two, and a literal is allocated fastest.
  if (count === 1) return [words[start]];
  if (count === 2) return [words[start], words[start + 1]];
  const array =
    count <= MAX_SHORT_ARRAY_LENGTH ? new Array<number>(count) : allocateLargeArray<number>(count);
  for (let index = 0; index < count; index++) array[index] = words[start + index];
  return array;
}

/**
 * As `copyToArray`, with each word replaced by its value. It has allocation sites of its own, so
 * that V8 keeps the arrays of `copyToArray` in its form for small integers.
 */
export function mapToArray<Value>(
  words: Int32Array,
  start: number,
  count: number,
  values: ValueTable<Value>,
): Value[] {
  if (values === undefined) return copyToArray(words, start, count) as Value[];
  if (count === 1) return [values[words[start]]];
  if (count === 2) return [values[words[start]], values[words[start + 1]]];
  const array =
    count <= MAX_SHORT_ARRAY_LENGTH ? new Array<Value>(count) : allocateLargeArray<Value>(count);
  for (let index = 0; index < count; index++) array[index] = values[words[start + index]];
  return array;
}

/** V8 stops inlining an allocation site once it has made one long array, so those have their own. */
function allocateLargeArray<Value>(length: number): Value[] {
  return new Array<Value>(length);
}
