// A punctuation token is its own character code. The other tokens are negative.
export const END = -1;
/** A keyword, type, number or `$comdat`. */
export const WORD = -2;
export const STRING = -3;
/** A name or string that a colon follows. The token's text excludes the colon. */
export const LABEL = -4;
/** `%name`. The token's text excludes the sigil, as for `GLOBAL` and `METADATA`. */
export const LOCAL = -5;
/** `@name` */
export const GLOBAL = -6;
/** `!name`. In `!0` and `!{`, the `!` is punctuation. */
export const METADATA = -7;

export const OPEN_PARENTHESIS = 0x28;
export const CLOSE_PARENTHESIS = 0x29;
export const OPEN_BRACKET = 0x5b;
export const OPEN_BRACE = 0x7b;
export const CLOSE_BRACE = 0x7d;
export const COMMA = 0x2c;
export const EQUALS = 0x3d;
export const EXCLAMATION_MARK = 0x21;
export const ASTERISK = 0x2a;
export const HASH = 0x23;
export const SPACE = 0x20;
export const QUOTE = 0x22;
export const PERCENT = 0x25;
export const SLASH = 0x2f;
export const COLON = 0x3a;
export const SEMICOLON = 0x3b;
export const AT_SIGN = 0x40;
export const LETTER_I = 0x69;
export const BYTE_ORDER_MARK = 0xfeff;

const createCharacterClass = (pattern: RegExp): Uint8Array =>
  Uint8Array.from({ length: 128 }, (_, code) => Number(pattern.test(String.fromCharCode(code))));
export const DIGITS = createCharacterClass(/\d/);
export const LETTERS = createCharacterClass(/[a-z]/i);
export const KEYWORD_CHARACTERS = createCharacterClass(/\w/);
export const NAME_CHARACTERS = createCharacterClass(/[-\w$.]/);
export const METADATA_CHARACTERS = createCharacterClass(/[-\w$.\\]/);
const OPENING_BRACKETS = createCharacterClass(/[([{<]/);
const CLOSING_BRACKETS = createCharacterClass(/[)\]}>]/);
export const NUMBER = /0x[HKLMR]?[\da-fA-F]*|-?\d+(?:\.\d*(?:[eE][-+]?\d+)?)?/y;

export function isInClass(characterClass: Uint8Array, code: number): boolean {
  return code >= 0 && code < 128 && characterClass[code] === 1;
}

/** Returns 1 for an opening bracket of any kind, -1 for a closing one, and otherwise 0. */
export function getDepthChange(token: number): number {
  return Number(isInClass(OPENING_BRACKETS, token)) - Number(isInClass(CLOSING_BRACKETS, token));
}

/**
 * Returns the offset after the end of the C comment whose content starts at `offset`, or -1.
 * Like LLVM, it consumes the character after each asterisk, so a pair of them ends no comment.
 */
export function findCommentEnd(text: string, offset: number): number {
  for (; (offset = text.indexOf("*", offset)) >= 0; offset += 2) {
    if (text.charCodeAt(offset + 1) === SLASH) return offset + 2;
  }
  return -1;
}

/** Like `indexOf`, but returns the length of `text` if `search` does not occur. */
export function findOffset(text: string, search: string, start: number): number {
  const offset = text.indexOf(search, start);
  return offset < 0 ? text.length : offset;
}
