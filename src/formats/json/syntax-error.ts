import { printParseErrorCode, visit } from "jsonc-parser";
import { catchFormatError, formatExcerpt, FormatError, getLineNumber } from "../format-error.js";
import type { SourceFragment } from "../stream/source-fragment.js";

/** `visit` is recursive. */
const MAX_NESTING_DEPTH = 500;

/** `JSON.parse` does not always report an offset, so a slower parser reads the text again. */
export function locateSyntaxError(fragment: SourceFragment): FormatError | undefined {
  const throwError = (offset: number, reason: string): never => {
    throw new FormatError(getLineNumber(fragment, offset), reason);
  };
  let depth = 0;
  const onBegin = (offset: number): void => {
    if (++depth > MAX_NESTING_DEPTH) throwError(offset, "JSON is nested too deeply.");
  };
  const onEnd = (): void => void depth--;
  const visitor = {
    onArrayBegin: onBegin,
    onObjectBegin: onBegin,
    onArrayEnd: onEnd,
    onObjectEnd: onEnd,
    onError: (code: number, offset: number) =>
      throwError(offset, formatReason(fragment, code, offset)),
  };
  return catchFormatError(() => visit(fragment.text, visitor, { disallowComments: true }));
}

function formatReason({ text, format }: SourceFragment, code: number, offset: number): string {
  if (offset < text.length) {
    const cause = printParseErrorCode(code)
      .replace(/\B[A-Z]/g, " $&")
      .toLowerCase();
    return `Invalid JSON at ${formatExcerpt(text, offset)}: ${cause}.`;
  }
  return format === "ndjson"
    ? "The line ends in the middle of a graph. NDJSON has one whole graph on each line."
    : "The JSON ends in the middle of a graph.";
}
