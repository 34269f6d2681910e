import { type JSONPath, visit } from "jsonc-parser";
import { getLineNumber } from "../format-error.js";
import type { SourceFragment } from "../stream/source-fragment.js";

/** A validation message starts with the path of its value, as in `successors[3][0] must be`. */
const VALUE_PATH = /^\w+(?:\[\d+\])*(?= must )/;

/** The line of the value that `message` is about, or else the first line of the graph. */
export function findInvalidValueLine(fragment: SourceFragment, message: string): number {
  const { text, line } = fragment;
  const path = VALUE_PATH.exec(message)?.[0].match(/\w+/g);
  if (!path || !text.includes("\n")) return line;
  // A bare successor list has no `successors` key.
  if (text.startsWith("[")) path.shift();

  let valueOffset = 0;
  const visitValue = (offset: number, getPath: () => JSONPath): void => {
    if (getPath().join() === path.join()) valueOffset = offset;
  };
  try {
    visit(text, {
      onObjectBegin: (offset, _length, _line, _column, getPath) => visitValue(offset, getPath),
      onArrayBegin: (offset, _length, _line, _column, getPath) => visitValue(offset, getPath),
      onLiteralValue: (_value, offset, _length, _line, _column, getPath) =>
        visitValue(offset, getPath),
    });
  } catch {
    // `visit` recurses, and overflows the stack on deeply nested JSON.
  }
  return getLineNumber(fragment, valueOffset);
}
