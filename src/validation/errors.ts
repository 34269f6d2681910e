// Each error names the parameter, the expected value and the actual one.

const MAX_STRING_LENGTH = 200;

/** A value as an error message shows it. */
export function formatValue(value: unknown): string {
  if (typeof value === "string") {
    const isLong = value.length > MAX_STRING_LENGTH;
    return JSON.stringify(isLong ? `${value.slice(0, MAX_STRING_LENGTH)}…` : value);
  }
  if (typeof value === "bigint") return `${value}n`;
  if (typeof value === "function") return "a function";
  if (typeof value !== "object" || value === null) return String(value);
  if (Array.isArray(value)) return `an array of length ${value.length}`;

  const className = value.constructor?.name ?? "Object";
  const key = findLabelKey(value);
  if (key === undefined) return `[${className}]`;
  return `[${className} with ${key} ${formatValue(Reflect.get(value, key))}]`;
}

/** The property by which a person would recognise an object, if it has one. */
export function findLabelKey(value: object): string | undefined {
  return ["name", "label", "id"].find((key) => {
    const type = typeof Reflect.get(value, key);
    return type === "string" || type === "number";
  });
}

/** `expected` completes "`name` must be …". */
export function createTypeError(name: string, expected: string, value: unknown): TypeError {
  return new TypeError(formatMismatch(name, expected, value));
}

export function createRangeError(name: string, expected: string, value: unknown): RangeError {
  return new RangeError(formatMismatch(name, expected, value));
}

/** A `RangeError` for a wrong number, and a `TypeError` for any other value. */
export function createNumberError(name: string, expected: string, value: unknown): Error {
  return (typeof value === "number" ? createRangeError : createTypeError)(name, expected, value);
}

/** The error for a `value` that is not an integer from 0 to `count - 1`. */
export function createIndexError(name: string, value: unknown, count: number): Error {
  return createNumberError(name, `an integer from 0 to ${count - 1}`, value);
}

function formatMismatch(name: string, expected: string, value: unknown): string {
  return `${name} must be ${expected}, got ${formatValue(value)}.`;
}
