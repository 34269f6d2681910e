/** Lines of source text. A nested list is indented. */
export type Lines = (string | Lines)[];

/** Deeper lines are indented no further, which keeps the text's size linear. */
const MAX_INDENT_LEVEL = 32;
const INDENTS = Array.from({ length: MAX_INDENT_LEVEL + 1 }, (_, level) => "  ".repeat(level));

export function formatLines(lines: Lines): string {
  const output: string[] = [];
  const appendLines = (items: Lines, level: number): void => {
    const indent = INDENTS[Math.min(level, MAX_INDENT_LEVEL)];
    for (const item of items) {
      if (typeof item === "string") output.push(indent + item);
      else appendLines(item, level + 1);
    }
  };
  appendLines(lines, 0);
  return output.join("\n");
}
