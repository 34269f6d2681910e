import { Splitter } from "../stream/splitter.js";
import { ENTITY_START } from "./fast-path.js";
import { findCommentEnd, findOffset } from "./tokens.js";

const ENTITY_PATTERN = new RegExp(ENTITY_START, "y");
const BANNER = /^(?:[;#] )?\*\*\* IR /m;

/** Splits LLVM IR before the last line of each chunk that starts a top-level entity. */
export class LlvmSplitter extends Splitter {
  /** The characters that reopen the string, comment or delimiter that the last chunk ended in. */
  private openDelimiter = "";
  private isPassLog = false;

  override push(chunk: string): void {
    const lineStart = findLastEntity(chunk);
    const isInLiteral = this.scanLiterals(
      this.openDelimiter + chunk,
      this.openDelimiter.length + lineStart,
    );
    if (lineStart === 0 || isInLiteral) return this.appendToBuffer(chunk);
    this.appendToBuffer(chunk.slice(0, lineStart));
    this.emitEntities();
    this.appendToBuffer(chunk.slice(lineStart));
  }

  override end(): void {
    this.emitEntities();
  }

  private emitEntities(): void {
    this.isPassLog ||= this.buffer.includes("*** IR ") && BANNER.test(this.buffer);
    this.emitFragment("llvm", 0, this.isPassLog);
  }

  /** Updates `openDelimiter`, and returns whether `splitOffset` is in a string or a C comment. */
  private scanLiterals(text: string, splitOffset: number): boolean {
    let isInLiteral = false;
    // The offset of the next occurrence of each delimiter.
    let [quote, comment, semicolon] = [-1, -1, -1];
    this.openDelimiter = "";
    for (let offset = 0; offset < text.length;) {
      if (quote < offset) quote = findOffset(text, '"', offset);
      if (comment < offset) comment = findOffset(text, "/*", offset);
      const start = Math.min(quote, comment);
      if (semicolon < start) {
        // Only a semicolon on the same line can comment out the delimiter.
        semicolon = findOffset(text, ";", Math.max(offset, text.lastIndexOf("\n", start) + 1));
      }

      if (semicolon < start) {
        offset = findOffset(text, "\n", start);
        if (offset === text.length) this.openDelimiter = ";";
      } else if (start === text.length) {
        if (text.endsWith("/")) this.openDelimiter = "/";
        break;
      } else {
        const isString = start === quote;
        offset = isString ? text.indexOf('"', start + 1) + 1 : findCommentEnd(text, start + 2);
        if (offset <= 0) {
          this.openDelimiter = isString ? '"' : getCommentDelimiter(text, start + 2);
          offset = text.length;
        }
        isInLiteral ||= start < splitOffset && splitOffset < offset;
      }
    }
    return isInLiteral;
  }
}

/** Emits the whole file as one fragment, which saves the search for a split and the line count. */
export class WholeFileLlvmSplitter extends LlvmSplitter {
  override push(chunk: string): void {
    this.appendToBuffer(chunk);
  }

  protected override clearBuffer(): void {
    this.buffer = "";
  }
}

/** An unpaired asterisk at the end of `text` may be the first half of the comment's end. */
function getCommentDelimiter(text: string, contentStart: number): string {
  let offset = text.length;
  while (offset > contentStart && text[offset - 1] === "*") offset--;
  return (text.length - offset) % 2 === 1 ? "/**" : "/*";
}

/** Returns the offset of the last line that matches `ENTITY_START`, or 0. */
function findLastEntity(text: string): number {
  for (let lineFeed = text.length; lineFeed > 0;) {
    lineFeed = text.lastIndexOf("\n", lineFeed - 1);
    ENTITY_PATTERN.lastIndex = lineFeed + 1;
    if (ENTITY_PATTERN.test(text)) return lineFeed + 1;
  }
  return 0;
}
