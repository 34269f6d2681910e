import { applyEntryOption } from "../entry.js";
import { catchFormatError, FormatError } from "../format-error.js";
import type { FunctionGraph } from "../function-graph.js";
import type { ReadOptions, SourceFragment } from "../stream/source-fragment.js";
import { FunctionBodyParser } from "./function-body.js";
import { parseFunctionHeader } from "./function-header.js";
import { Lexer } from "./lexer.js";
import { findOffset } from "./tokens.js";
import { skipToDefinition } from "./top-level.js";

/** The escape sequence that sets a terminal's text color, or erases the rest of its line. */
// eslint-disable-next-line no-control-regex
const ANSI_COLOR = /\x1b\[[\d;]*[mK]/g;

/**
 * Parses the functions that a fragment of LLVM IR or of a pass log defines. After a syntax error,
 * it resumes at the next line that starts with `define`.
 */
export function parseLlvmFragment(
  fragment: SourceFragment,
  options?: ReadOptions,
  useFastPath = true,
): (FunctionGraph | FormatError)[] {
  const lexer = new Lexer(removeColors(fragment), useFastPath);
  const results: (FunctionGraph | FormatError)[] = [];
  for (;;) {
    let start: number | undefined;
    const result = catchFormatError(() => {
      if (!skipToDefinition(lexer)) return undefined;
      start = lexer.start;
      const [name, firstSlotNumber] = parseFunctionHeader(lexer);
      return new FunctionBodyParser(lexer, name, firstSlotNumber).parse(options?.instructions);
    });
    if (result === undefined) return results;
    if (result instanceof FormatError) {
      results.push(result);
      // After an unbalanced bracket, the next definition has already been reached.
      const isAtDefinition = start === undefined && lexer.isKeyword("define");
      lexer.position = isAtDefinition
        ? lexer.start
        : findOffset(lexer.text, "\ndefine ", start ?? lexer.start);
    } else if (options?.entry === undefined) {
      results.push(result);
    } else {
      const line = lexer.getLine(start!);
      results.push(catchFormatError(() => applyEntryOption(result, options.entry, line)));
    }
  }
}

/** LLVM escapes the control characters that it prints, so these come from a syntax highlighter. */
function removeColors(fragment: SourceFragment): SourceFragment {
  const { text } = fragment;
  return text.includes("\x1b") ? { ...fragment, text: text.replace(ANSI_COLOR, "") } : fragment;
}
