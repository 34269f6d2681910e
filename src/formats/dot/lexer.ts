import { formatExcerpt, FormatError, getLineNumber } from "../format-error.js";
import type { SourceFragment } from "../stream/source-fragment.js";
import { findClosingQuote } from "./quotes.js";

type Keyword = "strict" | "digraph" | "graph" | "subgraph" | "node" | "edge";
type Punctuation = "{" | "}" | "[" | "]" | "=" | ";" | "," | ":" | "+" | "->" | "--";
/** A `"name"` is an unquoted identifier or numeral. */
export type TokenType = Keyword | Punctuation | "name" | "string" | "html" | "invalid" | "end";

const KEYWORDS: Keyword[] = ["strict", "digraph", "graph", "subgraph", "node", "edge"];
const KEYWORDS_BY_LENGTH = Array.from({ length: "subgraph".length + 1 }, (_, length) =>
  KEYWORDS.filter((keyword) => keyword.length === length),
);
const NUMERAL = /-?(?:\d+(?:\.\d*)?|\.\d+)/y;
const COMMENT = /(?:\/\/|#)[^\n]*|\/\*[^]*?\*\//y;
/** DOT has two escapes, the quote and the line feed. The other escapes belong to labels. */
const STRING_ESCAPE = /(\\\\)|\\(")|\\\n/g;
const BYTE_ORDER_MARK = 0xfeff;
/** Converts an ASCII letter to lower case, with `|`. */
const LOWER_CASE_BIT = 0x20;

const PUNCTUATION_BY_CODE = Array.from({ length: 128 }, (_, code) =>
  (["{", "}", "[", "]", "=", ";", ",", ":", "+"] as const).find(
    (text) => text.charCodeAt(0) === code,
  ),
);
const IS_WORD_BY_CODE = Uint8Array.from({ length: 128 }, (_, code) =>
  Number(/\w/.test(String.fromCharCode(code))),
);

/** Every character outside ASCII is a letter to Graphviz. */
const isWordCharacter = (code: number): boolean => code >= 128 || IS_WORD_BY_CODE[code] === 1;
const isDigit = (code: number): boolean => code >= 0x30 && code <= 0x39;
/** Concatenated files have a byte-order mark before each graph. */
const isWhitespace = (code: number): boolean =>
  code === 0x20 || (code >= 0x09 && code <= 0x0d) || code === BYTE_ORDER_MARK;

/**
 * The tokens of one fragment, each a type and a range. It is not built on a lexer library such as
 * moo, whose object for each token makes the reader half as fast as Graphviz's own parser.
 */
export class DotLexer {
  /** The type of the current token. */
  type: TokenType = "end";
  /** The offset of the current token in the fragment. */
  offset = 0;
  private endOffset = 0;
  private readonly text: string;
  private readonly fragment: SourceFragment;

  constructor(fragment: SourceFragment) {
    this.fragment = fragment;
    this.text = fragment.text;
    this.advance();
  }

  /** Moves to the next token. */
  advance(): void {
    const { text } = this;
    let type: TokenType | "comment";
    do {
      let offset = this.endOffset;
      while (offset < text.length && isWhitespace(text.charCodeAt(offset))) offset++;
      this.offset = offset;
      this.endOffset = offset + 1;
      type = offset < text.length ? this.scanToken(text.charCodeAt(offset)) : "end";
    } while (type === "comment");
    this.type = type;
  }

  /** Consumes the current token if it has the given type. */
  accept(type: TokenType): boolean {
    if (this.type !== type) return false;
    this.advance();
    return true;
  }

  expect(type: TokenType): void {
    if (!this.accept(type)) throw this.createSyntaxError();
  }

  isAtId(): boolean {
    return this.type === "name" || this.type === "string" || this.type === "html";
  }

  /** Consumes an ID and returns its value. */
  parseId(): string {
    if (this.type === "name") {
      const name = this.text.slice(this.offset, this.endOffset);
      this.advance();
      return name;
    }
    let value = "";
    do {
      const content = this.text.slice(this.offset + 1, this.endOffset - 1);
      const hasEscapes = this.type === "string" && /\\["\n]/.test(content);
      value += hasEscapes ? content.replace(STRING_ESCAPE, "$1$2") : content;
      this.expectString();
    } while (this.accept("+"));
    return value;
  }

  /** Consumes an ID. */
  skipId(): void {
    if (this.accept("name")) return;
    do this.expectString();
    while (this.accept("+"));
  }

  createError(reason: string, offset = this.offset): FormatError {
    return new FormatError(getLineNumber(this.fragment, offset), reason);
  }

  /** Returns the error for an unexpected current token. */
  createSyntaxError(): FormatError {
    const { text } = this.fragment;
    const excerpt = formatExcerpt(text, this.offset);
    if (this.type === "end") {
      return this.createError(`The graph has no ${text.includes("{") ? "closing brace" : "body"}.`);
    }
    const isTruncated = text.includes("{") && !text.trimEnd().endsWith("}");
    return this.createError(
      isTruncated
        ? `The file ends in the middle of a graph; parsing stopped at ${excerpt}.`
        : `Invalid DOT at ${excerpt}.`,
    );
  }

  private expectString(): void {
    if (!this.accept("html")) this.expect("string");
  }

  /** Sets `endOffset` for the token whose first character has the code `code`. */
  private scanToken(code: number): TokenType | "comment" {
    if (isWordCharacter(code) && !isDigit(code)) return this.scanName();
    const punctuation = PUNCTUATION_BY_CODE[code];
    if (punctuation !== undefined) return punctuation;

    const { text, offset } = this;
    if (text[offset] === '"') {
      this.endOffset = findClosingQuote(text, offset + 1) + 1;
      return this.endOffset > 0 ? "string" : "invalid";
    }
    if (text[offset] === "<") return this.scanHtmlString();
    if (text[offset] === "-" && (text[offset + 1] === ">" || text[offset + 1] === "-")) {
      this.endOffset++;
      return text[offset + 1] === ">" ? "->" : "--";
    }
    if (this.scanPattern(NUMERAL)) return "name";
    return this.scanPattern(COMMENT) ? "comment" : "invalid";
  }

  private scanName(): TokenType {
    const { text, offset } = this;
    let end = offset + 1;
    while (end < text.length && isWordCharacter(text.charCodeAt(end))) end++;
    this.endOffset = end;
    if (end - offset >= KEYWORDS_BY_LENGTH.length) return "name";
    for (const keyword of KEYWORDS_BY_LENGTH[end - offset]) {
      if (this.matchesKeyword(keyword)) return keyword;
    }
    return "name";
  }

  /** Keywords are case-insensitive. */
  private matchesKeyword(keyword: string): boolean {
    for (let index = 0; index < keyword.length; index++) {
      const code = this.text.charCodeAt(this.offset + index) | LOWER_CASE_BIT;
      if (code !== keyword.charCodeAt(index)) return false;
    }
    return true;
  }

  private scanHtmlString(): TokenType {
    const { text } = this;
    for (let depth = 1; this.endOffset < text.length;) {
      const character = text[this.endOffset++];
      if (character === "<") depth++;
      else if (character === ">" && --depth === 0) return "html";
    }
    return "invalid";
  }

  private scanPattern(pattern: RegExp): boolean {
    pattern.lastIndex = this.offset;
    if (!pattern.test(this.text)) return false;
    this.endOffset = pattern.lastIndex;
    return true;
  }
}
