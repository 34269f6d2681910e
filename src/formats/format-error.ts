import { MAX_BLOCK_COUNT } from "../validation/limits.js";
import type { FunctionGraph } from "./function-graph.js";
import type { SourceFragment } from "./stream/source-fragment.js";

const MAX_EXCERPT_LENGTH = 24;

/** Text that is not a valid file of its format. */
export class FormatError extends SyntaxError {
  /** Counted from 1. */
  readonly line: number;
  /** The message without the line. */
  readonly reason: string;

  constructor(line: number, reason: string) {
    super(`Line ${line}: ${reason}`);
    this.name = "FormatError";
    this.line = line;
    this.reason = reason;
  }
}

/** Returns the number of line feeds in `text` before the offset `end`. */
export function countLines(text: string, end = text.length): number {
  let lineCount = 0;
  let offset = text.indexOf("\n");
  for (; offset >= 0 && offset < end; offset = text.indexOf("\n", offset + 1)) lineCount++;
  return lineCount;
}

/** Returns the file's line number at `offset`. A fragment's end is on its last non-blank line. */
export function getLineNumber(fragment: SourceFragment, offset: number): number {
  const end = offset < fragment.text.length ? offset : fragment.text.trimEnd().length;
  return fragment.line + countLines(fragment.text, end);
}

/** Quotes the text that starts at `offset`, for an error message. */
export function formatExcerpt(text: string, offset: number): string {
  return JSON.stringify(text.slice(offset, offset + MAX_EXCERPT_LENGTH).split("\n")[0]);
}

/** Calls `parse`, and returns its `FormatError` instead of throwing it. */
export function catchFormatError<Result>(parse: () => Result): Result | FormatError {
  try {
    return parse();
  } catch (error) {
    if (error instanceof FormatError) return error;
    throw error;
  }
}

export function createBlockLimitError(line: number): FormatError {
  const limit = MAX_BLOCK_COUNT.toLocaleString("en-US");
  return new FormatError(line, `The graph has more than ${limit} blocks, which is the limit.`);
}

/** Decoding replaces every invalid byte by U+FFFD, so distinct names could become equal. */
export function createEncodingError(line: number, name: string): FormatError {
  const reason = `The name ${formatExcerpt(name, 0)} is not UTF-8. Save the file as UTF-8.`;
  return new FormatError(line, reason);
}

/** Throws at `line` if the name of `graph` or of one of its blocks has U+FFFD. */
export function validateNameEncoding({ name, blockNames }: FunctionGraph, line: number): void {
  const isInvalid = (text: string): boolean => text.includes("\uFFFD");
  const invalidName = name !== undefined && isInvalid(name) ? name : blockNames?.find(isInvalid);
  if (invalidName !== undefined) throw createEncodingError(line, invalidName);
}
