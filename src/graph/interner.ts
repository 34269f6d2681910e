import { NONE } from "../../bindings";
import { validateBlockCount } from "../validation/limits";

/** Up to this many objects, comparing them all is faster than building and probing a `Map`. */
const MAX_LINEAR_SEARCH_LENGTH = 64;

/** A growable table from values to consecutive indices. It compares values as a `Map` does. */
export class Interner<Value> {
  /** By index. */
  readonly values: Value[];
  private indexByValue: Map<Value, number> | undefined = undefined;

  /** Takes ownership of `values`. */
  constructor(values: Value[] = []) {
    this.values = values;
  }

  /** The index of `value`, which is appended if it is new. */
  intern(value: Value): number {
    const index = this.findIndex(value);
    return index === NONE ? this.append(value) : index;
  }

  /** Gives `value` the next index, even if it has one already. */
  append(value: Value): number {
    const index = this.values.length;
    validateBlockCount(index + 1);
    this.values.push(value);
    this.indexByValue?.set(value, index);
    return index;
  }

  /** The latest index of `value`, or `NONE`. */
  findIndex(value: Value): number {
    const { values, indexByValue } = this;
    if (indexByValue !== undefined) return indexByValue.get(value) ?? NONE;
    if (!this.usesLinearSearch(value)) return this.buildMap().get(value) ?? NONE;
    return searchBackwards(values, value, values.length);
  }

  /** The index of a value that occurs more than once, or `NONE`. */
  findDuplicate(): number {
    const { values } = this;
    for (let index = 1; index < values.length; index++) {
      const value = values[index];
      if (!this.usesLinearSearch(value)) {
        if (this.buildMap().size === values.length) return NONE;
        return values.findIndex((other, otherIndex) => this.findIndex(other) !== otherIndex);
      }
      if (searchBackwards(values, value, index) !== NONE) return index;
    }
    return NONE;
  }

  private usesLinearSearch(value: Value): boolean {
    return typeof value === "object" && this.values.length <= MAX_LINEAR_SEARCH_LENGTH;
  }

  private buildMap(): Map<Value, number> {
    const { values } = this;
    const indexByValue = new Map<Value, number>();
    for (let index = 0; index < values.length; index++) indexByValue.set(values[index], index);
    return (this.indexByValue = indexByValue);
  }
}

/** The last index of `value` before `end`, or `NONE`. Engines inline this, unlike `lastIndexOf`. */
function searchBackwards<Value>(values: Value[], value: Value, end: number): number {
  let index = end - 1;
  while (index >= 0 && value !== values[index]) index--;
  return index;
}
