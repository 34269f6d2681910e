import { NONE } from "../../bindings";
import { Interner } from "../graph/interner";
import { serializeBlocks, type BlockJson } from "../graph/inspection";
import { isIndex } from "../validation/arguments";
import { createIndexError, createNumberError } from "../validation/errors";
import { MAX_BLOCK_COUNT } from "../validation/limits";

/** The capacity of an `Interner`. */
const MAX_FACT_COUNT = MAX_BLOCK_COUNT;

/** What the public function calls the members of its sets. */
export type FactName = "variable" | "fact";

/** Translates between users' facts or variables and the indices that the kernels use. */
export class FactTable<Fact> {
  readonly factName: FactName;
  /** The user's `factCount` or `variableCount`. If it is given, each fact is its own index. */
  private readonly declaredCount: number | undefined;
  private readonly interner: Interner<Fact> | undefined;

  constructor(factName: FactName, declaredCount: number | undefined) {
    this.factName = factName;
    this.declaredCount =
      declaredCount === undefined ? undefined : validateFactCount(factName, declaredCount);
    this.interner = declaredCount === undefined ? new Interner() : undefined;
  }

  get count(): number {
    return this.declaredCount ?? this.interner!.values.length;
  }

  /** The index of `fact`, which is added if it is new, or `NONE` if it is outside `declaredCount`. */
  intern(fact: Fact): number {
    const { interner } = this;
    if (interner === undefined) return isIndex(fact, this.declaredCount!) ? fact : NONE;
    const index = interner.findIndex(fact);
    if (index !== NONE) return index;
    if (interner.values.length === MAX_FACT_COUNT) throw createLimitError(this.factName);
    return interner.append(fact);
  }

  /** The index of a query's argument, or `NONE` for a value that the problem never mentioned. */
  findIndex(fact: Fact): number {
    if (this.interner !== undefined) return this.interner.findIndex(fact);
    if (isIndex(fact, this.declaredCount!)) return fact | 0;
    throw this.createRangeError(this.factName, fact);
  }

  /** The facts with these indices. It takes ownership of `indices`, and may return that array. */
  toFacts(indices: number[]): Fact[] {
    if (this.interner === undefined) return indices as Fact[];
    const { values } = this.interner;
    const facts = new Array<Fact>(indices.length);
    for (let index = 0; index < indices.length; index++) facts[index] = values[indices[index]];
    return facts;
  }

  /** Facts in the result of a `toJSON()`, in the same notation as blocks. */
  serializeFacts(facts: readonly Fact[]): BlockJson[] {
    // Unlike a block, a fact may be `null` or `undefined`.
    const values = facts.map((fact) => fact ?? (String(fact) as Fact));
    return serializeBlocks(this, values);
  }

  /** The error for a value, described by `name`, that is not an index below `declaredCount`. */
  createRangeError(name: string, fact: unknown): Error {
    const expected = `a non-negative integer below ${this.factName}Count (${this.declaredCount})`;
    return createNumberError(name, expected, fact);
  }
}

function validateFactCount(factName: FactName, count: number): number {
  if (isIndex(count, MAX_FACT_COUNT + 1)) return count | 0;
  throw createIndexError(`${factName}Count`, count, MAX_FACT_COUNT + 1);
}

function createLimitError(factName: FactName): RangeError {
  return new RangeError(`The problem has more than the limit of ${MAX_FACT_COUNT} ${factName}s.`);
}
