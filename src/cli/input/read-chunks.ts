import { createSplitterSelector } from "../../formats/registry.js";
import { FileSplitter } from "../../formats/stream/file-splitter.js";
import type { SourceFragment } from "../../formats/stream/source-fragment.js";
import { exceedsHeapLimit, OUT_OF_MEMORY_REASON } from "../heap-limit.js";
import { createDiagnostic, type Diagnostic } from "../output/diagnostics.js";
import { findFiles, findFormatByFileName } from "./find-files.js";
import { readFileBuffers } from "./read-buffers.js";
import { Utf8Decoder } from "./utf8-decoder.js";

/** Consecutive fragments of one file, and the error that ended reading after them, if any. */
export interface InputChunk {
  file: string;
  fragments: SourceFragment[];
  diagnostic?: Diagnostic;
}

/** A splitter's buffer has up to two bytes for each character, and is copied when it is flattened. */
const BUFFER_BYTES_PER_CHARACTER = 5;

/** Returns the default path, `-`. Throws if standard input is a terminal. */
export function requireStdinPath(): string {
  if (process.stdin.isTTY) throw new Error("Expected a file or directory path, or piped input.");
  return "-";
}

/** Reads files, directories and standard input (`-`) in order. */
export async function* readChunks(paths: string[]): AsyncGenerator<InputChunk> {
  for (const path of paths) {
    for await (const { file, diagnostic } of findFiles(path)) {
      if (diagnostic) yield { file, fragments: [], diagnostic };
      else yield* readFileChunks(file);
    }
  }
}

async function* readFileChunks(file: string): AsyncGenerator<InputChunk> {
  const fragments: SourceFragment[] = [];
  const selectSplitter = createSplitterSelector(findFormatByFileName(file));
  const decoder = new Utf8Decoder();
  const splitter = new FileSplitter(selectSplitter, (fragment) =>
    fragments.push({ ...fragment, hasInvalidUtf8: decoder.hasInvalidBytes }),
  );
  let diagnostic: Diagnostic | undefined;
  let bufferedLength = 0;
  try {
    for await (const buffer of readFileBuffers(file)) {
      splitter.push(decoder.write(buffer));
      bufferedLength = fragments.length > 0 ? 0 : bufferedLength + buffer.length;
      if (fragments.length > 0) yield { file, fragments: fragments.splice(0) };
      else if (await exceedsHeapLimit(bufferedLength, BUFFER_BYTES_PER_CHARACTER)) {
        return yield { file, fragments, diagnostic: { reason: OUT_OF_MEMORY_REASON } };
      }
    }
    splitter.push(decoder.end());
    splitter.end();
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    diagnostic = code?.startsWith("Z_")
      ? { line: splitter.lastLine, reason: `The gzip data is corrupt: ${message}.` }
      : createDiagnostic(error);
  }
  yield { file, fragments, diagnostic };
}
