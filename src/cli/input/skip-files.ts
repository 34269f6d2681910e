import { detectNonCfgFile } from "../../formats/dot/non-cfg.js";
import { isAdjacencyObject, isClosed, isNodeLinkData } from "../../formats/json/shapes.js";
import type { Format } from "../../formats/registry.js";
import { READ_BYTES, readFileBuffers } from "./read-buffers.js";

const MAX_PROBED_JSON_BYTES = 1 << 24;
const PROBED_DOT_BYTES = 256;

/** Returns why a file that was found in a directory contains no function, if it is such a file. */
export async function findSkipReason(file: string, format: Format): Promise<string | undefined> {
  try {
    if (format === "json" && isUnrelatedJson(await readPrefix(file, MAX_PROBED_JSON_BYTES))) {
      return "this JSON contains no graphs";
    }
    const kind = format === "dot" && detectNonCfgFile(await readPrefix(file, PROBED_DOT_BYTES));
    return kind ? `it is a ${kind}` : undefined;
  } catch {
    // The reader reports the error.
    return undefined;
  }
}

/** Build directories contain valid JSON such as `compile_commands.json` and `tsconfig.json`. */
function isUnrelatedJson(prefix: string): boolean {
  if (prefix.length >= MAX_PROBED_JSON_BYTES) return false;
  const text = prefix.trim();
  if (text.includes('"successors"') || /^\[\s*\[/.test(text)) return false;
  // `{ "include": ["src"] }` is an adjacency object too, but not a closed one.
  return ![JSON.parse(text)]
    .flat()
    .some((value) => isNodeLinkData(value) || (isAdjacencyObject(value) && isClosed(value)));
}

/** Returns at least the first `minByteCount` bytes of `file`, or all of a shorter one, as text. */
async function readPrefix(file: string, minByteCount: number): Promise<string> {
  const buffers: Buffer[] = [];
  let byteCount = 0;
  for await (const buffer of readFileBuffers(file, Math.min(minByteCount, READ_BYTES))) {
    buffers.push(Buffer.from(buffer));
    byteCount += buffer.length;
    if (byteCount >= minByteCount) break;
  }
  return Buffer.concat(buffers).toString();
}
