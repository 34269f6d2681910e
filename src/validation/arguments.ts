import { isIndex, isList } from "../../bindings";
import { createIndexError, createTypeError } from "./errors";

export { isIndex, isList };

/** Returns `value`, which must be an integer from 0 to `count - 1`. */
export function validateIndex(name: string, value: unknown, count: number): number {
  if (!isIndex(value, count)) throw createIndexError(name, value, count);
  return value | 0;
}

/** Returns the entry of a graph whose blocks are numbers. It defaults to 0. */
export function validateEntry(entry: unknown, blockCount: number): number {
  return entry === undefined ? 0 : validateIndex("entry", entry, blockCount);
}

export function validateFunction(name: string, value: unknown): void {
  if (typeof value !== "function") throw createTypeError(name, "a function", value);
}

export function validateBoolean(name: string, value: unknown): void {
  if (typeof value !== "boolean") throw createTypeError(name, "true or false", value);
}

/** An object of named values. An iterable is refused, since it would silently lack them all. */
export function validateOptions(name: string, value: unknown): void {
  if (typeof value !== "object" || value === null || Symbol.iterator in value) {
    throw createTypeError(name, "an object", value);
  }
}

/** False for a string: one block's name instead of a list would be read character by character. */
export function isIterable(value: unknown): value is Iterable<unknown> {
  return typeof value === "object" && value !== null && Symbol.iterator in value;
}

export function validateIterable(name: string, value: unknown): void {
  if (!isIterable(value)) throw createTypeError(name, "an array or another iterable", value);
}
