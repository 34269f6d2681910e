import { type FunctionGraph, getTargets } from "../function-graph.js";
import { computeEdgeLabels } from "./edge-labels.js";
import type { Lexer } from "./lexer.js";
import { END, LABEL } from "./tokens.js";

/** `, !dbg !12` and the like refer to definitions that a picture does not show. */
const METADATA_ATTACHMENT = /, ![-\w.]+ !\d+(?=$|, !)/g;

/**
 * Adds `blockTexts` and `edgeLabels` to `graph`. `blockOffsets` has the offset of each block's text,
 * after its label, and then that of the function's closing brace.
 */
export function addBlockTexts(graph: FunctionGraph, lexer: Lexer, blockOffsets: number[]): void {
  graph.blockTexts = graph.successors.map((_, block) =>
    formatInstructions(readLines(lexer.fork(blockOffsets[block]), blockOffsets[block + 1])),
  );
  graph.edgeLabels = graph.blockTexts.map((text, block) =>
    computeEdgeLabels(text, getTargets(graph, block).length),
  );
}

/**
 * Joins lines of IR without debug records and metadata attachments. A line that is indented more
 * than the first, as LLVM indents the continuation of an instruction, keeps two spaces.
 */
export function formatInstructions(lines: string[]): string {
  const getIndent = (line: string): number => line.length - line.trimStart().length;
  const baseIndent = Math.max(2, getIndent(lines[0] ?? ""));
  return lines
    .filter((line) => !line.trimStart().startsWith("#dbg_"))
    .map((line) => (getIndent(line) > baseIndent ? "  " : "") + line.trim())
    .map((line) => line.replace(METADATA_ATTACHMENT, ""))
    .join("\n");
}

/** The lines up to the offset `end`, without comments and without the label of the next block. */
function readLines(lexer: Lexer, end: number): string[] {
  const { text } = lexer;
  const lines: string[] = [];
  let previousEnd = lexer.position;
  while (lexer.next() !== END && lexer.getTokenOffset() < end) {
    if (lexer.token === LABEL && lexer.lookAhead(() => (lexer.next(), lexer.start >= end))) break;
    const gap = text.slice(previousEnd, lexer.getTokenOffset());
    const lineStart = gap.lastIndexOf("\n") + 1;
    if (lineStart > 0 || lines.length === 0) lines.push(" ".repeat(gap.length - lineStart));
    else if (gap !== "") lines[lines.length - 1] += " ";
    lines[lines.length - 1] += text.slice(lexer.getTokenOffset(), lexer.position);
    previousEnd = lexer.position;
  }
  return lines;
}
