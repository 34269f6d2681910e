const BACKSLASH = 0x5c;

/** Whether an odd number of backslashes, from `start` on, directly precedes `offset`. */
export function isEscaped(text: string, start: number, offset: number): boolean {
  let runStart = offset;
  while (runStart > start && text.charCodeAt(runStart - 1) === BACKSLASH) runStart--;
  return (offset - runStart) % 2 === 1;
}

/** Returns the offset of the first unescaped `"` from `start` on, or -1. */
export function findClosingQuote(text: string, start: number): number {
  let offset = text.indexOf('"', start);
  while (offset >= 0 && isEscaped(text, start, offset)) offset = text.indexOf('"', offset + 1);
  return offset;
}
