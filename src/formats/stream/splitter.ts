import { countLines, FormatError } from "../format-error.js";
import type { Format } from "../registry.js";
import type { SourceFragment } from "./source-fragment.js";

export type FragmentListener = (fragment: SourceFragment) => void;
export type SplitterClass = new (onFragment: FragmentListener) => Splitter;

/** In characters. The graph of a longer fragment might not fit in the default heap. */
export const MAX_FRAGMENT_LENGTH = 200e6;

/** Splits a stream of text into fragments. It buffers at most one incomplete function. */
export abstract class Splitter {
  protected readonly maxFragmentLength: number = MAX_FRAGMENT_LENGTH;
  /** The text since the last fragment. */
  protected buffer = "";
  /** The line on which `buffer` starts. */
  protected line = 1;
  private emittedGraphCount = 0;
  private readonly onFragment: FragmentListener;

  constructor(onFragment: FragmentListener) {
    this.onFragment = onFragment;
  }

  /** Consumes the next chunk, which may end at any character. */
  abstract push(chunk: string): void;

  /** Emits the remaining text, complete or not. */
  abstract end(): void;

  /** The line that the input has reached. */
  get lastLine(): number {
    return this.line + countLines(this.buffer);
  }

  protected appendToBuffer(text: string): void {
    if (this.buffer.length + text.length > this.maxFragmentLength) {
      const limit = `${this.maxFragmentLength / 1e6} MB`;
      throw new FormatError(this.line, `The function that starts here has over ${limit} of text.`);
    }
    this.buffer += text;
  }

  /** Emits the buffer as a fragment that contains `graphCount` graphs. */
  protected emitFragment(format: Format, graphCount: number, isPassLog = false): void {
    const { buffer: text, line, emittedGraphCount: index } = this;
    this.onFragment({ format, text, line, index, isPassLog });
    this.emittedGraphCount += graphCount;
    this.clearBuffer();
  }

  protected clearBuffer(): void {
    this.line = this.lastLine;
    this.buffer = "";
  }
}
