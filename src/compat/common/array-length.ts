import { createTypeError } from "../../validation/errors";

/** The originals read anything that has a length. They treat a `Set` as empty; this throws for one. */
export function getArrayLength(name: string, list: ArrayLike<unknown>): number {
  const length: unknown = list.length;
  if (typeof length !== "number") throw createTypeError(name, "an array", list);
  return length;
}
