/** Takes one sample and returns its time in nanoseconds. */
export type BenchmarkCase = () => number | Promise<number>;

/** The code to time. It returns a number read from its results, so that none is optimised away. */
export type Workload = () => number;

const MIN_SAMPLE_MS = 1;
const TIME_SLICE_MS = 10;

/** Set by `--quick`: a fifth of each time budget, and one round fewer. */
export const IS_QUICK_RUN = Boolean(process.env.BLOCKFLOW_QUICK);

/** Receives the result of every workload, which keeps it from being optimised away. */
export let resultSink = 0;

/** Creates a case for a workload that can be repeated. */
export function createBenchmark(workload: Workload): BenchmarkCase {
  return createBenchmarkWithSetup(() => workload);
}

/**
 * Creates a case for a workload that consumes its state, which the untimed `setUp` rebuilds. One
 * sample is the mean of the calls that fill a millisecond, since a browser's clock is coarse.
 */
export function createBenchmarkWithSetup(setUp: () => Workload): BenchmarkCase {
  return () => {
    const sliceEnd = performance.now() + TIME_SLICE_MS;
    let [callCount, elapsed] = [0, 0];
    do {
      const workload = setUp();
      const start = performance.now();
      resultSink ^= workload();
      elapsed += performance.now() - start;
      callCount++;
    } while (elapsed < MIN_SAMPLE_MS && performance.now() < sliceEnd);
    return (elapsed * 1e6) / callCount;
  };
}

/**
 * Runs all cases round-robin for about `seconds`, and returns the best time of each, in the shape
 * of `benchmarkGroups`. Interleaving spreads the machine's drift over all cases; the early rounds
 * are the warm-up, and a time slice of several samples refills the caches.
 */
export async function runInterleaved<Name extends string>(
  benchmarkGroups: Record<Name, BenchmarkCase>[],
  seconds: number,
  minimumRounds = 3,
): Promise<Record<Name, number>[]> {
  const best = benchmarkGroups.map(() => ({}) as Record<Name, number>);
  const deadline = performance.now() + seconds * (IS_QUICK_RUN ? 200 : 1000);
  const roundCount = IS_QUICK_RUN ? Math.max(1, minimumRounds - 1) : minimumRounds;
  for (let round = 0; round < roundCount || performance.now() < deadline; round++) {
    for (const [index, cases] of benchmarkGroups.entries()) {
      for (const name in cases) {
        const sliceEnd = performance.now() + TIME_SLICE_MS;
        do best[index][name] = Math.min(best[index][name] ?? Infinity, await cases[name]());
        while (performance.now() < sliceEnd);
      }
    }
  }
  return best;
}

export function sumBy<Item>(items: readonly Item[], getAmount: (item: Item) => number): number {
  let total = 0;
  for (let index = 0; index < items.length; index++) total += getAmount(items[index]);
  return total;
}

export function mapValues<Name extends string, From, To>(
  record: Record<Name, From>,
  convert: (value: From, name: Name) => To,
): Record<Name, To> {
  const entries = Object.entries(record) as [Name, From][];
  const converted = entries.map(([name, value]) => [name, convert(value, name)]);
  return Object.fromEntries(converted);
}
