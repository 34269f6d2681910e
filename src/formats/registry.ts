import { DotSplitter } from "./dot/splitter.js";
import { JsonSplitter, NdjsonSplitter } from "./json/splitter.js";
import { LlvmSplitter } from "./llvm/splitter.js";
import type { SplitterSelector } from "./stream/file-splitter.js";
import type { SplitterClass } from "./stream/splitter.js";

/** `"json"` accepts any layout; `"ndjson"` requires one graph on each line. */
export type Format = "json" | "ndjson" | "dot" | "llvm";

interface FormatDescriptor {
  /** File name extensions, without the dot. */
  extensions: string[];
  /** Matches a file's start, after blanks and C comments. The first format that matches is used. */
  signature?: RegExp;
  Splitter: SplitterClass;
}

const LLVM_IR_START = /[;@%$!^]|(?:source_filename|target|define|declare|module|attributes)\b/;
/** A pass log may start with the compiler's diagnostics. */
const LLVM_LOG_START =
  /(?:# )?\*\*\* IR |Running pass|In file included from |(?:[^\s"{[]+: )?(?:warning|remark): /;

/** Parsers are not listed, so that the command can load each one on demand. */
export const FORMATS: Record<Format, FormatDescriptor> = {
  llvm: {
    extensions: ["ll"],
    signature: new RegExp(
      `^(?:\\x1b\\[[\\d;]*m)*(?:${LLVM_IR_START.source}|${LLVM_LOG_START.source})`,
    ),
    Splitter: LlvmSplitter,
  },
  // A comment is invalid before JSON, but the error should not call the file DOT.
  json: { extensions: ["json"], signature: /^(?:\/\/.*\n\s*)*[[{]/, Splitter: JsonSplitter },
  dot: {
    extensions: ["dot", "gv"],
    signature: /^(?:(?:strict|digraph|graph)\b|\/[/*]|#)/i,
    Splitter: DotSplitter,
  },
  ndjson: { extensions: ["ndjson", "jsonl"], Splitter: NdjsonSplitter },
};

/** Returns the format of files whose name ends in `.extension`. */
export function findFormatByExtension(extension: string): Format | undefined {
  const formats = Object.keys(FORMATS) as Format[];
  return formats.find((format) => FORMATS[format].extensions.includes(extension));
}

/** Selects the splitter of `format`, or without `format` the one whose signature matches. */
export function createSplitterSelector(format: Format | undefined): SplitterSelector {
  if (format === undefined) {
    return (prefix) =>
      Object.values(FORMATS).find(({ signature }) => signature?.test(prefix))?.Splitter;
  }
  if (!Object.hasOwn(FORMATS, format)) {
    throw new TypeError(`format must be "json", "ndjson", "dot" or "llvm", got ${String(format)}.`);
  }
  return () => FORMATS[format].Splitter;
}
