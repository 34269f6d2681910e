import { FormatError } from "../format-error.js";
import { Splitter } from "../stream/splitter.js";
import { findClosingQuote, isEscaped } from "./quotes.js";

/** The node id of a function's entry in GCC's and rustc's files, where each function is a cluster. */
const COMPILER_ENTRY_ID = /\b(?:fn_\d+_basic_block_0|bb0__\d+_\d+)\b/;
/** Code that does not start a string or a comment, and has no brace. */
const ORDINARY_CODE = /[^{}"<#/]*/y;
/** Replaces the header of a graph in its second and later clusters. */
const SYNTHETIC_HEADER = "digraph{";

type LexerState = "code" | "string" | "html" | "line comment" | "block comment";

/** Splits DOT into fragments that are each a complete graph with at most one function. */
export class DotSplitter extends Splitter {
  protected override readonly maxFragmentLength = 40e6;
  private lexerState: LexerState = "code";
  /** The previous character, if it can start an escape or a comment delimiter. */
  private previous = "";
  private htmlDepth = 0;
  private braceDepth = 0;
  /** Whether the buffer has a statement, as opposed to comments or the end of a split graph. */
  private hasContent = false;
  /** Known once the graph's first cluster has closed. */
  private clustersAreFunctions: boolean | undefined;
  /** The text of the graph's first cluster, without strings and comments. */
  private firstClusterCode = "";
  private previousCluster = "";
  private hasClosedGraph = false;

  override push(chunk: string): void {
    let start = 0;
    for (let end; (end = this.findClosingBrace(chunk, start) + 1) > 0; start = end) {
      this.appendToBuffer(chunk.slice(start, end));
      if (this.braceDepth === 1) this.closeCluster();
      else this.closeGraph();
    }
    this.appendToBuffer(chunk.slice(start));
  }

  override end(): void {
    const isIncomplete = this.braceDepth > 0 || this.lexerState === "block comment";
    if (this.hasContent || isIncomplete || this.previous === "/") this.emitFragment("dot", 1);
    else if (!this.hasClosedGraph) throw new FormatError(1, "The file has comments, but no graph.");
  }

  private closeCluster(): void {
    this.clustersAreFunctions ??= COMPILER_ENTRY_ID.test(this.firstClusterCode);
    if (!this.clustersAreFunctions) return;
    // rustc prints constructors and `const fn`s twice in a row.
    const cluster = this.buffer.slice(this.buffer.search(/subgraph/i));
    this.appendToBuffer("}");
    if (cluster === this.previousCluster) this.clearBuffer();
    else this.emitFragment("dot", 1);
    this.previousCluster = cluster;
    this.appendToBuffer(SYNTHETIC_HEADER);
    this.hasContent = false;
  }

  private closeGraph(): void {
    if (this.hasContent || !this.clustersAreFunctions) this.emitFragment("dot", 1);
    else this.clearBuffer();
    this.hasClosedGraph = true;
    this.braceDepth = 0;
    this.hasContent = false;
    this.firstClusterCode = "";
    this.clustersAreFunctions = undefined;
    this.previousCluster = "";
  }

  /** Scans to the next brace that closes a graph or a top-level subgraph; -1 if there is none. */
  private findClosingBrace(chunk: string, start: number): number {
    for (let offset = start; offset < chunk.length; offset++) {
      if (this.previous === "") offset = this.skipOrdinaryText(chunk, offset);
      if (offset < chunk.length && this.scanCharacter(chunk[offset])) return offset;
    }
    return -1;
  }

  /** Returns the offset, from `start` on, of the next character that can change the state. */
  private skipOrdinaryText(chunk: string, start: number): number {
    if (this.lexerState === "string") {
      const quote = findClosingQuote(chunk, start);
      if (quote >= 0) return quote;
      return chunk.length - Number(isEscaped(chunk, start, chunk.length));
    }
    if (this.lexerState !== "code") return start;
    ORDINARY_CODE.lastIndex = start;
    ORDINARY_CODE.test(chunk);
    const end = ORDINARY_CODE.lastIndex;
    this.hasContent ||= /[^\s;]/.test(chunk.slice(start, end));
    if (this.braceDepth > 1 && this.clustersAreFunctions === undefined) {
      this.firstClusterCode += chunk.slice(start, end + 1);
    }
    return end;
  }

  /** Updates the state, and returns whether `character` closes a graph or a top-level subgraph. */
  private scanCharacter(character: string): boolean {
    const { lexerState, previous } = this;
    this.previous = "";
    if (lexerState === "string") {
      if (previous === "\\") return false;
      if (character === '"') this.lexerState = "code";
      else this.previous = character;
    } else if (lexerState === "html") {
      if (character === "<") this.htmlDepth++;
      else if (character === ">" && --this.htmlDepth === 0) this.lexerState = "code";
    } else if (lexerState === "line comment") {
      if (character === "\n") this.lexerState = "code";
    } else if (lexerState === "block comment") {
      if (previous === "*" && character === "/") this.lexerState = "code";
      else this.previous = character;
    } else if (character === "}") return --this.braceDepth <= 1;
    else this.scanCode(character, previous === "/");
    return false;
  }

  private scanCode(character: string, isAfterSlash: boolean): void {
    if (character === "#" || (isAfterSlash && character === "/")) this.lexerState = "line comment";
    else if (isAfterSlash && character === "*") this.lexerState = "block comment";
    else if (character === "/") this.previous = character;
    else this.hasContent = true;

    if (character === "{") this.braceDepth++;
    else if (character === '"') this.lexerState = "string";
    else if (character === "<") {
      this.lexerState = "html";
      this.htmlDepth = 1;
    }
  }
}
