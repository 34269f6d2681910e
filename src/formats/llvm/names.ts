import { createEncodingError } from "../format-error.js";
import type { Lexer } from "./lexer.js";

const ESCAPE_OR_NON_ASCII = /\\\\|\\([\da-fA-F]{2})|\P{ASCII}/gu;
const REQUIRES_ESCAPE = /["\\]|[^ -~]/g;

/** Whether `name` is the number of an unnamed value or block. */
export function isSlotNumber(name: string): boolean {
  return name.charCodeAt(0) <= 0x39 && /^\d+$/.test(name);
}

/**
 * Returns the decoded name in the current token.
 *
 * @throws FormatError if the name's bytes in the file were not UTF-8, and so were lost in decoding.
 */
export function parseName(lexer: Lexer): string {
  const source = lexer.getText();
  if (!source.includes("\uFFFD")) return decodeName(source);
  throw createEncodingError(lexer.getLine(lexer.start), source.slice(1, -1));
}

/**
 * Removes a name's quotes and escapes. Distinct names stay distinct: one that is a number, starts
 * with a quote or is not UTF-8 is returned as LLVM prints it.
 */
export function decodeName(source: string): string {
  if (source[0] !== '"') return source[0] === "0" ? source.replace(/^0+(?=\d+$)/, "") : source;
  const content = source.slice(1, -1);
  if (!content.includes("\\")) return isSlotNumber(content) ? source : content;

  // One character for each byte.
  const bytes = content.replace(ESCAPE_OR_NON_ASCII, (match, hex?: string) => {
    if (hex) return String.fromCharCode(parseInt(hex, 16));
    return match === "\\\\" ? "\\" : String.fromCharCode(...new TextEncoder().encode(match));
  });
  const name = decodeUtf8(bytes);
  if (name !== undefined && !isSlotNumber(name) && name[0] !== '"') return name;
  return `"${bytes.replace(REQUIRES_ESCAPE, (byte) => `\\${formatHex(byte)}`)}"`;
}

function formatHex(byte: string): string {
  return byte.charCodeAt(0).toString(16).toUpperCase().padStart(2, "0");
}

function decodeUtf8(bytes: string): string | undefined {
  try {
    return decodeURIComponent(bytes.replace(/[%\x80-\xff]/g, (byte) => `%${formatHex(byte)}`));
  } catch {
    return undefined;
  }
}
