/** Returns a function that draws integers below its argument, the same ones for the same seed. */
export function createSeededRandom(seed: number): (bound: number) => number {
  let state = seed;
  return (bound) => {
    // A linear congruential generator's high bits are its good ones, so scale rather than divide.
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * bound);
  };
}

/** The integers from 0 up to, but not including, `count`. */
export function range(count: number): number[] {
  return Array.from({ length: count }, (_, index) => index);
}

/** A copy of `items` in random order. */
export function toShuffled<Item>(
  items: readonly Item[],
  random: (bound: number) => number,
): Item[] {
  const result = [...items];
  for (let last = result.length - 1; last > 0; last--) {
    const other = random(last + 1);
    [result[last], result[other]] = [result[other], result[last]];
  }
  return result;
}
