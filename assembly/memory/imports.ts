// The module's imports, which the bindings supply. Prettier and ESLint skip this file, because they
// cannot parse a decorator on a function.

/** Grows memory to at least `wordCount` words, or throws a `RangeError`. */
// @ts-expect-error: AssemblyScript allows a decorator here.
@external("scratch", "grow")
export declare function grow(wordCount: f64): void;
