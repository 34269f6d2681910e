import { getSystemErrorMap } from "node:util";
import { FormatError } from "../../formats/format-error.js";

/** An error in one file. It has no line if it concerns the whole file. */
export interface Diagnostic {
  line?: number;
  reason: string;
}

/** Converts any exception that occurs while a file is read, analysed or written. */
export function createDiagnostic(error: unknown, access: "read" | "written" = "read"): Diagnostic {
  if (error instanceof FormatError) return { line: error.line, reason: error.reason };
  const errno = (error as NodeJS.ErrnoException | undefined)?.errno;
  const cause = errno === undefined ? undefined : getSystemErrorMap().get(errno)?.[1];
  return {
    reason: cause ? `Cannot be ${access}: ${cause}.` : `Unexpected error: ${String(error)}`,
  };
}

/** Returns `file:line: reason`, the format that editors recognize. */
export function formatDiagnostic(file: string, { line, reason }: Diagnostic): string {
  return `${file === "-" ? "<stdin>" : file}${line === undefined ? "" : `:${line}`}: ${reason}`;
}
