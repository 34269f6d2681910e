import { closeSync, openSync, readSync } from "node:fs";
import { pipeline } from "node:stream";

/** V8 maps new memory for each string of 128 KiB or more, so reads stay below that size. */
export const READ_BYTES = 96 * 1024;
const GZIP_FIRST_BYTE = 0x1f;

/** Yields the decompressed bytes of `file`, or of `-`. Each buffer is overwritten by the next. */
export function readFileBuffers(file: string, readByteCount = READ_BYTES): AsyncGenerator<Buffer> {
  return decompressIfGzipped(readRawBuffers(file, readByteCount));
}

/** Synchronous reads are much faster than a stream. */
async function* readRawBuffers(file: string, readByteCount: number): AsyncGenerator<Buffer> {
  if (file === "-") return yield* process.stdin;
  const descriptor = openSync(file, "r");
  try {
    const buffer = Buffer.allocUnsafe(readByteCount);
    for (let length; (length = readSync(descriptor, buffer)) > 0;) yield buffer.subarray(0, length);
  } finally {
    closeSync(descriptor);
  }
}

/** Detects gzip by its first byte, since standard input has no file name. */
async function* decompressIfGzipped(buffers: AsyncGenerator<Buffer>): AsyncGenerator<Buffer> {
  const first = await buffers.next();
  if (first.done) return;
  const copyBuffers = async function* (): AsyncGenerator<Buffer> {
    yield Buffer.from(first.value);
    for await (const buffer of buffers) yield Buffer.from(buffer);
  };
  try {
    if (first.value[0] !== GZIP_FIRST_BYTE) {
      yield first.value;
      return yield* buffers;
    }
    const { createGunzip } = await import("node:zlib");
    // Errors propagate to the loop that reads the stream, so the callback is empty.
    yield* pipeline(copyBuffers, createGunzip({ chunkSize: READ_BYTES }), () => {});
  } finally {
    await buffers.return(undefined);
  }
}
