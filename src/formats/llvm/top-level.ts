import { formatExcerpt } from "../format-error.js";
import { findDefineOffset, skipCanonicalEntities } from "./fast-path.js";
import type { Lexer } from "./lexer.js";
import { isFieldName, MIN_LABEL_COUNT_BY_TERMINATOR } from "./opcodes.js";
import { isAssignment } from "./slot-numbers.js";
import { END, EQUALS, getDepthChange, GLOBAL, LABEL, LOCAL, STRING, WORD } from "./tokens.js";

/** The first token of any top-level entity but a type. */
const FIRST_TOKEN =
  /[@$!^]|(?:declare|attributes|target|source_filename|module|deplibs|uselistorder(?:_bb)?)\b/y;

/** A line that a pass manager prints. LLVM comments out only some of its banners. */
const LOG_LINE = /(?:# )?\*\*\* IR |Running (?:pass|analysis)\b/y;
const BANNER_COMMENT = "; *** IR ";
/** A definition, or else an instruction that `-print-changed=diff` or `=cdiff` added or removed. */
const DEFINITION_OR_DIFF = /\n(?:(define )|[-+] {2})/g;

/**
 * Skips top-level entities through the next `define`, and returns whether there is one. Checks
 * only enough to detect text that is not IR, a truncated file and a misspelled definition.
 */
export function skipToDefinition(lexer: Lexer): boolean {
  const { text } = lexer;
  let depth = 0;
  let groupStart = 0;
  let defineOffset = -1;
  /** Whether the last entity is complete, and whether its next closing bracket completes it. */
  let expectsEntity = true;
  let endsAtBracket = false;
  for (;;) {
    const previousEnd = lexer.position;
    const token = lexer.next();
    if (token === END || lexer.isKeyword("define")) {
      if (depth === 0) return token !== END;
      throw lexer.createError("This bracket is not balanced.", groupStart);
    }
    const offset = lexer.getTokenOffset();
    if (depth === 0) {
      if (isEntityStart(lexer)) {
        expectsEntity = endsAtBracket = false;
        if (defineOffset < offset) defineOffset = findDefineOffset(text, offset);
        if (text[offset - 1] === "\n" && skipCanonicalEntities(lexer, offset, defineOffset))
          continue;
      } else if (
        matchesAt(LOG_LINE, text, offset) ||
        text.slice(previousEnd, offset).includes(BANNER_COMMENT)
      ) {
        skipLogSection(lexer, previousEnd);
        continue;
      }
    }
    if (expectsEntity || isMisplaced(lexer, depth)) {
      if (!lexer.fragment.isPassLog) {
        throw lexer.createError(`Expected LLVM IR, but found ${formatExcerpt(text, offset)}.`);
      }
      // A log shares standard error with warnings, remarks and statistics.
      skipLogSection(lexer, previousEnd);
      depth = 0;
      continue;
    }

    if (depth === 0) groupStart = offset;
    // Metadata, attribute groups and summary entries end with their brackets. Globals may not.
    if (depth === 0 && token === EQUALS) {
      endsAtBracket = ![GLOBAL, LOCAL, STRING].includes(lexer.previousToken);
    }
    const depthChange = getDepthChange(token);
    depth += depthChange;
    expectsEntity = endsAtBracket && depth === 0 && depthChange < 0;
  }
}

function matchesAt(pattern: RegExp, text: string, offset: number): boolean {
  pattern.lastIndex = offset;
  return pattern.test(text);
}

/** May also be true for an operand of an entity, such as `@g`. */
function isEntityStart(lexer: Lexer): boolean {
  if (lexer.token === LABEL || lexer.previousToken === EQUALS) return false;
  if (!isAssignment(lexer)) return matchesAt(FIRST_TOKEN, lexer.text, lexer.getTokenOffset());
  return lexer.lookAhead(
    () => lexer.next() === EQUALS && lexer.next() === WORD && lexer.isKeyword("type"),
  );
}

/** Whether the current token is invalid everywhere outside a function. */
function isMisplaced(lexer: Lexer, depth: number): boolean {
  if (lexer.token === LABEL) return depth === 0 && lexer.previousToken !== EQUALS;
  if (lexer.token !== WORD || isFieldName(lexer)) return false;
  const word = lexer.getText();
  if (MIN_LABEL_COUNT_BY_TERMINATOR.has(word)) return true;
  // Keywords outside brackets are lowercase. `defi` is a truncated `define`.
  return depth === 0 && /^(?:[A-Z]|d$|de$|def$|defin?$)/.test(word);
}

/** Skips the banners, loop fragments and machine code of a pass log, up to its next function. */
function skipLogSection(lexer: Lexer, start: number): void {
  DEFINITION_OR_DIFF.lastIndex = start;
  const match = DEFINITION_OR_DIFF.exec(lexer.text);
  if (match && match[1] === undefined) {
    const reason = "Expected whole functions, but found a diff. Use -print-changed without =diff.";
    throw lexer.createError(reason, match.index + 1);
  }
  lexer.position = match ? match.index : lexer.text.length;
}
