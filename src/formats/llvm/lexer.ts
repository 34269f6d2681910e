import { countLines, FormatError, getLineNumber } from "../format-error.js";
import type { SourceFragment } from "../stream/source-fragment.js";
import {
  ASTERISK,
  AT_SIGN,
  BYTE_ORDER_MARK,
  COLON,
  DIGITS,
  END,
  EXCLAMATION_MARK,
  findCommentEnd,
  GLOBAL,
  isInClass,
  KEYWORD_CHARACTERS,
  LABEL,
  LETTER_I,
  LETTERS,
  LOCAL,
  METADATA,
  METADATA_CHARACTERS,
  NAME_CHARACTERS,
  NUMBER,
  PERCENT,
  QUOTE,
  SEMICOLON,
  SLASH,
  SPACE,
  STRING,
  WORD,
} from "./tokens.js";

/** Splits LLVM IR at the same token boundaries as LLVM, without allocating. */
export class Lexer {
  readonly text: string;
  /** The current token and the one before it. */
  token = END;
  previousToken = END;
  /** The offsets of the current token's text. */
  start = 0;
  end = 0;
  /** The offset at which the search for the next token begins. */
  position = 0;
  /** The last run of name characters that was scanned. `1-1-1…` is one run of many tokens. */
  private runStart = 0;
  private runEnd = 0;
  /** The last offset whose line was computed, so that many errors cost one pass in total. */
  private countedOffset = 0;
  private countedLines = 0;
  readonly fragment: SourceFragment;
  /** False only in the tests that compare `fast-path.ts` with the lexer. */
  readonly useFastPath: boolean;

  constructor(fragment: SourceFragment, useFastPath: boolean) {
    this.fragment = fragment;
    this.text = fragment.text;
    this.useFastPath = useFastPath;
  }

  /** Advances to the next token and returns it. */
  next(): number {
    this.previousToken = this.token;
    return (this.token = this.scanToken());
  }

  /** Returns an independent lexer of the same text, positioned at `offset`. */
  fork(offset: number): Lexer {
    const lexer = new Lexer(this.fragment, this.useFastPath);
    lexer.position = offset;
    return lexer;
  }

  /** Returns the result of `predicate`, and undoes its calls of `next`. */
  lookAhead(predicate: () => boolean): boolean {
    const { token, previousToken, start, end, position } = this;
    const result = predicate();
    this.token = token;
    this.previousToken = previousToken;
    this.start = start;
    this.end = end;
    this.position = position;
    return result;
  }

  /**
   * Skips to a token boundary shortly before the token at `offset`, such that its `previousToken`
   * is preserved if that is `(` or `,`. The skipped text must contain no string or comment.
   */
  skipTo(offset: number): void {
    const { text, position } = this;
    while (offset > position && isInClass(METADATA_CHARACTERS, text.charCodeAt(offset - 1)))
      offset--;
    while (offset > position && text.charCodeAt(offset - 1) <= SPACE) offset--;
    if (offset === position) return;
    this.token = WORD;
    this.position = "%@!(,".includes(text[offset - 1]) ? offset - 1 : offset;
  }

  isKeyword(keyword: string): boolean {
    const { token, start, end } = this;
    return token === WORD && end - start === keyword.length && this.text.startsWith(keyword, start);
  }

  getText(): string {
    return this.text.slice(this.start, this.end);
  }

  /** Returns the offset of the current token, including its sigil. */
  getTokenOffset(): number {
    const { token, start } = this;
    return token === LOCAL || token === GLOBAL || token === METADATA ? start - 1 : start;
  }

  getLine(offset: number): number {
    if (offset >= this.text.length) return getLineNumber(this.fragment, offset);
    if (offset < this.countedOffset) this.countedOffset = this.countedLines = 0;
    this.countedLines += countLines(this.text.slice(this.countedOffset, offset));
    this.countedOffset = offset;
    return this.fragment.line + this.countedLines;
  }

  createError(reason: string, offset = this.start): FormatError {
    return new FormatError(this.getLine(offset), reason);
  }

  private scanToken(): number {
    const { text } = this;
    for (let offset = this.position; offset < text.length; offset++) {
      const code = text.charCodeAt(offset);
      if (code <= SPACE || code === BYTE_ORDER_MARK) continue;
      if (isInClass(NAME_CHARACTERS, code)) return this.scanWord(offset);
      if (code === PERCENT) return this.setToken(LOCAL, offset + 1, this.findNameEnd(offset + 1));
      if (code === AT_SIGN) return this.setToken(GLOBAL, offset + 1, this.findNameEnd(offset + 1));
      if (code === QUOTE) {
        const end = this.findNameEnd(offset);
        return this.setToken(this.isColon(end) ? LABEL : STRING, offset, end);
      }
      if (code === SEMICOLON) {
        offset = text.indexOf("\n", offset);
        if (offset < 0) break;
      } else if (code === SLASH && text.charCodeAt(offset + 1) === ASTERISK) {
        const end = findCommentEnd(text, offset + 2);
        if (end < 0) throw this.createError('Unterminated comment: expected " */".', offset);
        offset = end - 1;
      } else if (code === EXCLAMATION_MARK && !isInClass(DIGITS, text.charCodeAt(offset + 1))) {
        const end = this.findRunEnd(offset + 1, METADATA_CHARACTERS);
        if (end > offset + 1) return this.setToken(METADATA, offset + 1, end);
        return this.setToken(code, offset, end);
      } else {
        return this.setToken(code, offset, offset + 1);
      }
    }
    return this.setToken(END, text.length, text.length);
  }

  /** Scans a label or a word. Words need no space between them: `i32 1br` is three. */
  private scanWord(start: number): number {
    const end = this.findWordEnd(start);
    if (end < this.runStart || end > this.runEnd) {
      this.runStart = end;
      this.runEnd = this.findRunEnd(end, NAME_CHARACTERS);
    }
    if (this.isColon(this.runEnd)) return this.setToken(LABEL, start, this.runEnd);
    return this.setToken(WORD, start, end);
  }

  private setToken(token: number, start: number, end: number): number {
    this.start = start;
    this.end = end;
    this.position = token === LABEL ? end + 1 : end;
    return token;
  }

  private isColon(offset: number): boolean {
    return offset < this.text.length && this.text.charCodeAt(offset) === COLON;
  }

  private findWordEnd(start: number): number {
    const code = this.text.charCodeAt(start);
    if (code === LETTER_I && isInClass(DIGITS, this.text.charCodeAt(start + 1))) {
      return this.findRunEnd(start + 1, DIGITS);
    }
    if (isInClass(LETTERS, code)) return this.findRunEnd(start, KEYWORD_CHARACTERS);
    NUMBER.lastIndex = start;
    return NUMBER.test(this.text) ? NUMBER.lastIndex : this.findRunEnd(start, NAME_CHARACTERS);
  }

  private findNameEnd(start: number): number {
    const code = this.text.charCodeAt(start);
    if (code !== QUOTE) {
      return this.findRunEnd(start, isInClass(DIGITS, code) ? DIGITS : NAME_CHARACTERS);
    }
    // A quote inside a string is written \22, so the next quote ends the string.
    const end = this.text.indexOf('"', start + 1);
    if (end < 0) throw this.createError("Unterminated string.", start);
    return end + 1;
  }

  private findRunEnd(offset: number, characterClass: Uint8Array): number {
    const { text } = this;
    while (offset < text.length && isInClass(characterClass, text.charCodeAt(offset))) offset++;
    return offset;
  }
}
