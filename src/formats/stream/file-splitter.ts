import { countLines, formatExcerpt, FormatError } from "../format-error.js";
import type { FragmentListener, Splitter, SplitterClass } from "./splitter.js";

/** Enough non-blank characters to match the signature of any format. */
const MIN_DETECTION_PREFIX = /^(?:\s*\S){16}/;
const MAX_DETECTION_PREFIX_LENGTH = 100;
/** Both DOT and LLVM IR may start with C comments, so detection skips them, up to this length. */
const MAX_LEADING_COMMENT_LENGTH = 1 << 20;
const LEADING_COMMENTS = /^\s*(?:\/\*[^]*?(?:\*\/\s*|$)){0,999}/;

/** Returns the splitter for a file that starts with `prefix`, or `undefined` if there is none. */
export type SplitterSelector = (prefix: string) => SplitterClass | undefined;

/** Normalizes the text of one file, and passes it to the splitter of its format. */
export class FileSplitter {
  private readonly selectSplitter: SplitterSelector;
  private readonly onFragment: FragmentListener;
  private splitter: Splitter | undefined;
  /** The text received before the splitter is selected. */
  private prefix = "";
  private trimmedPrefix = "";
  private endsWithCarriageReturn = false;

  constructor(selectSplitter: SplitterSelector, onFragment: FragmentListener) {
    this.selectSplitter = selectSplitter;
    this.onFragment = onFragment;
  }

  /** The line that the input has reached. */
  get lastLine(): number {
    return this.splitter?.lastLine ?? 1;
  }

  push(text: string): void {
    const chunk = this.normalizeLineEndings(text);
    if (this.splitter) return this.splitter.push(chunk);
    this.prefix += chunk;
    this.trimmedPrefix += chunk.trim();
    const content = this.trimmedPrefix.replace(LEADING_COMMENTS, "");
    const isTooLong = this.trimmedPrefix.length > MAX_LEADING_COMMENT_LENGTH;
    if (isTooLong || MIN_DETECTION_PREFIX.test(content)) this.startSplitter();
  }

  end(): void {
    if (this.trimmedPrefix === "") {
      // Input with no stated format may be empty, as from a filter that matched nothing.
      if (!this.selectSplitter("")) return;
      throw new FormatError(1, "The file is empty.");
    }
    (this.splitter ?? this.startSplitter()).end();
  }

  /** Converts CRLF and CR to LF, so that the parsers handle one line ending. */
  private normalizeLineEndings(text: string): string {
    const chunk = this.endsWithCarriageReturn && text.startsWith("\n") ? text.slice(1) : text;
    if (text !== "") this.endsWithCarriageReturn = text.endsWith("\r");
    return chunk.includes("\r") ? chunk.replace(/\r\n?/g, "\n") : chunk;
  }

  private startSplitter(): Splitter {
    const text = this.prefix.replace(/^\uFEFF/, "");
    const content = text.replace(LEADING_COMMENTS, "") || text.trimStart();
    const prefix = content.slice(0, MAX_DETECTION_PREFIX_LENGTH);
    if (prefix.startsWith("BC\uFFFD")) {
      throw new FormatError(1, "This is LLVM bitcode. Convert it to text with llvm-dis.");
    }
    if (prefix.includes("\0")) {
      throw new FormatError(
        1,
        "This is not UTF-8 text. If it is UTF-16, convert it with: iconv -f UTF-16 -t UTF-8",
      );
    }
    const SelectedSplitter = this.selectSplitter(prefix);
    if (!SelectedSplitter) {
      throw new FormatError(
        1 + countLines(text, text.search(/\S/)),
        `Expected JSON, DOT or LLVM IR, but found ${formatExcerpt(prefix, 0)}.`,
      );
    }
    this.splitter = new SelectedSplitter(this.onFragment);
    this.splitter.push(text);
    return this.splitter;
  }
}
