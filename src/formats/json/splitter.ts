import { formatExcerpt, FormatError } from "../format-error.js";
import { Splitter } from "../stream/splitter.js";

/** Splits NDJSON at the last line feed of each chunk. */
export class NdjsonSplitter extends Splitter {
  override push(chunk: string): void {
    const end = chunk.lastIndexOf("\n") + 1;
    if (end > 0) {
      this.appendToBuffer(chunk.slice(0, end));
      this.emitLines();
    }
    this.appendToBuffer(chunk.slice(end));
  }

  override end(): void {
    this.emitLines();
  }

  private emitLines(): void {
    let graphCount = 0;
    for (const line of this.buffer.split("\n")) if (line.trim() !== "") graphCount++;
    this.emitFragment("ndjson", graphCount);
  }
}

/** `[{` and `[[[` open an array of graphs; any other `[` opens a successor list. */
const ARRAY_OF_GRAPHS = /^\s*\[(?=\s*(?:\{|\[\s*\[))/;

/**
 * Splits JSON into single graphs by counting brackets. A first graph that fits on its line makes the
 * input NDJSON. The first chunk must contain three non-blank characters.
 */
export class JsonSplitter extends NdjsonSplitter {
  private layout: "unknown" | "first graph" | "lines" | "graphs" | "array" | "closed" = "unknown";
  private depth = 0;
  private isInString = false;
  private isEscaped = false;
  private expectsComma = false;

  override push(chunk: string): void {
    if (this.layout === "lines") return super.push(chunk);
    let start = 0;
    let offset = 0;
    if (this.layout === "unknown") {
      offset = ARRAY_OF_GRAPHS.exec(chunk)?.[0].length ?? 0;
      this.layout = offset > 0 ? "array" : "first graph";
    }
    for (; offset < chunk.length; offset++) {
      if (this.depth === 0) {
        if (!/\S/.test(chunk[offset])) continue;
        this.appendToBuffer(chunk.slice(start, offset));
        this.clearBuffer();
        start = offset;
        this.scanBetweenGraphs(chunk, offset);
      } else if (this.scanGraphCharacter(chunk[offset])) {
        this.appendToBuffer(chunk.slice(start, (start = offset + 1)));
        if (this.layout === "first graph") {
          this.layout = this.lastLine === this.line ? "lines" : "graphs";
          if (this.layout === "lines") return super.push(chunk.slice(start));
        }
        this.emitFragment("json", 1);
        this.expectsComma = this.layout === "array";
      }
    }
    this.appendToBuffer(chunk.slice(start));
  }

  override end(): void {
    if (this.layout === "lines") super.end();
    else if (this.depth > 0) this.emitFragment("json", 1);
    else if (this.layout === "array") {
      throw new FormatError(this.line, "The file ends before the array of graphs is closed.");
    }
  }

  private scanBetweenGraphs(chunk: string, offset: number): void {
    const character = chunk[offset];
    const isOpeningBracket = character === "{" || character === "[";
    if (this.expectsComma && (character === "," || character === "]")) {
      this.expectsComma = false;
      if (character === "]") this.layout = "closed";
    } else if (isOpeningBracket && !this.expectsComma && this.layout !== "closed") {
      this.depth = 1;
    } else {
      const nextToken = this.expectsComma ? `"," or "]"` : "a graph";
      const expected = this.layout === "closed" ? "the end of the file" : nextToken;
      throw new FormatError(
        this.line,
        `Expected ${expected}, but found ${formatExcerpt(chunk, offset)}.`,
      );
    }
  }

  /** Updates the state, and returns whether `character` closes the graph. */
  private scanGraphCharacter(character: string): boolean {
    if (this.isEscaped) this.isEscaped = false;
    else if (character === '"') this.isInString = !this.isInString;
    else if (this.isInString) this.isEscaped = character === "\\";
    else if (character === "{" || character === "[") this.depth++;
    else if (character === "}" || character === "]") this.depth--;
    return this.depth === 0;
  }
}
