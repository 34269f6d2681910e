import { deduplicateNames } from "../function-graph.js";

const MAX_NAME_LENGTH = 40;
const MAX_LINE_LENGTH = 80;
const MAX_EDGE_LABEL_LENGTH = 24;
const MAX_BLOCK_LINES = 14;
const MAX_EDGE_LABEL_LINES = 3;

/** Shortens long names. The results are distinct, like `names`. */
export function abbreviateNames(names: string[]): string[] {
  return deduplicateNames(names.map(createAbbreviator(names, MAX_NAME_LENGTH)));
}

/** The lines to draw for each block's text. */
export function abbreviateBlockTexts(texts: string[]): string[][] {
  return abbreviateTexts(texts, MAX_BLOCK_LINES, MAX_LINE_LENGTH);
}

/** The lines to draw for each edge label. */
export function abbreviateEdgeLabels(labels: string[]): string[][] {
  return abbreviateTexts(labels, MAX_EDGE_LABEL_LINES, MAX_EDGE_LABEL_LENGTH);
}

/** The lines of `text`, with tabs as spaces. A final line break starts no line. */
export function splitLines(text: string): string[] {
  const trimmed = text.trimEnd();
  return trimmed === "" ? [] : trimmed.replaceAll("\t", "  ").split(/\r\n?|\n/);
}

/** Replaces the middle of a `text` longer than `maxLength` with an ellipsis. */
export function elideMiddle(text: string, maxLength: number): string {
  if (text.length <= maxLength) return text;
  const suffixLength = Math.floor(maxLength / 3);
  return joinSlices(text.slice(0, maxLength - suffixLength - 1), text.slice(-suffixLength));
}

function abbreviateTexts(texts: string[], maxLineCount: number, maxLength: number): string[][] {
  const linesByText = texts.map((text) => elideMiddleLines(splitLines(text), maxLineCount));
  const abbreviate = createAbbreviator(linesByText.flat(), maxLength);
  return linesByText.map((lines) => lines.map(abbreviate));
}

/** Keeps the last lines as well as the first, since a block ends with its branch. */
function elideMiddleLines(lines: string[], maxLineCount: number): string[] {
  if (lines.length <= maxLineCount) return lines;
  const suffixCount = Math.ceil(maxLineCount / 3);
  const prefixCount = maxLineCount - suffixCount - 1;
  const marker = `… ${lines.length - prefixCount - suffixCount} more lines`;
  return [...lines.slice(0, prefixCount), marker, ...lines.slice(-suffixCount)];
}

/**
 * Returns a function that shortens any of `texts` to `maxLength`. Texts that differ only in the part
 * that `elideMiddle` removes keep a slice of it, around their first difference.
 */
function createAbbreviator(texts: string[], maxLength: number): (text: string) => string {
  const elidedTexts = [...new Set(texts.filter((text) => text.length > maxLength))].sort();
  const sliceLength = Math.floor((maxLength - 2) / 3);
  const textsByAbbreviation = new Map<string, string[]>();
  for (const text of elidedTexts) {
    const key = elideMiddle(text, maxLength);
    if (textsByAbbreviation.has(key)) textsByAbbreviation.get(key)!.push(text);
    else textsByAbbreviation.set(key, [text]);
  }

  const abbreviationByText = new Map<string, string>();
  for (const [key, group] of textsByAbbreviation) {
    group.forEach((text, index) => {
      // In sorted order, a text shares its longest prefix with a neighbour.
      const neighbors = [group[index - 1] ?? "", group[index + 1] ?? ""];
      const difference = Math.max(...neighbors.map((other) => findFirstDifference(text, other)));
      const start = difference - Math.floor(sliceLength / 2);
      const slices = [
        text.slice(0, sliceLength),
        text.slice(start, start + sliceLength),
        text.slice(-sliceLength),
      ];
      abbreviationByText.set(text, group.length === 1 ? key : joinSlices(...slices));
    });
  }
  return (text) => abbreviationByText.get(text) ?? text;
}

function findFirstDifference(text: string, other: string): number {
  let index = 0;
  while (index < text.length && text[index] === other[index]) index++;
  return index;
}

/** Joins with ellipses, without the halves of surrogate pairs that slicing has split. */
function joinSlices(...slices: string[]): string {
  return slices.join("…").replace(/\p{Cs}/gu, "");
}
