import { matchCanonicalHeader } from "./fast-path.js";
import type { Lexer } from "./lexer.js";
import { isSlotNumber, parseName } from "./names.js";
import { findOpcode } from "./opcodes.js";
import { isAssignment } from "./slot-numbers.js";
import {
  COMMA,
  END,
  EXCLAMATION_MARK,
  getDepthChange,
  GLOBAL,
  HASH,
  LABEL,
  LOCAL,
  OPEN_BRACE,
  OPEN_PARENTHESIS,
} from "./tokens.js";

/** The keywords of a header that a constant follows. */
const CONSTANT_KEYWORDS = ["prefix", "prologue", "personality"];

/** Parses the text after `define`, through the opening brace of the body. */
export function parseFunctionHeader(lexer: Lexer): [name: string, firstSlotNumber: number] {
  const canonicalHeader = matchCanonicalHeader(lexer);
  if (canonicalHeader) return canonicalHeader;

  const { start } = lexer;
  const nextToken = (): number => {
    if (lexer.next() !== END && !lexer.isKeyword("define")) return lexer.token;
    throw lexer.createError("This function definition has no body.", start);
  };

  while (nextToken() !== GLOBAL);
  const name = parseName(lexer);
  if (nextToken() !== OPEN_PARENTHESIS) {
    throw lexer.createError(`Expected the parameters of @${name}.`);
  }
  const firstSlotNumber = parseParameters(lexer, nextToken);

  // A metadata node or a struct constant may have braces too.
  let hasConstant = false;
  for (let depth = 0; ; depth += getDepthChange(lexer.token)) {
    if (nextToken() === OPEN_BRACE && depth === 0 && lexer.previousToken !== EXCLAMATION_MARK) {
      if (!hasConstant || isBeforeBlock(lexer)) return [name, firstSlotNumber];
    }
    hasConstant ||= CONSTANT_KEYWORDS.some((keyword) => lexer.isKeyword(keyword));
  }
}

/** Returns the first number after those of the unnamed parameters. */
function parseParameters(lexer: Lexer, nextToken: () => number): number {
  let nextSlotNumber = 0;
  let tokenCount = 0;
  let name: string | undefined;
  for (let depth = 1; depth > 0;) {
    const token = nextToken();
    depth += getDepthChange(token);
    if (depth === 0 || (depth === 1 && token === COMMA)) {
      if (name === undefined) nextSlotNumber += Math.sign(tokenCount);
      else if (isSlotNumber(name)) nextSlotNumber = Number(name) + 1;
      tokenCount = 0;
      name = undefined;
    } else if (!lexer.isKeyword("...")) {
      // A parameter's first token is its type, which may also start with %.
      name = token === LOCAL && tokenCount > 0 ? lexer.getText() : undefined;
      tokenCount++;
    }
  }
  return nextSlotNumber;
}

/** Whether the next token starts a label, a debug record or an instruction. */
function isBeforeBlock(lexer: Lexer): boolean {
  return lexer.lookAhead(() => {
    const token = lexer.next();
    return token === LABEL || token === HASH || isAssignment(lexer) || !!findOpcode(lexer);
  });
}
