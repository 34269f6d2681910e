import { randomUUID } from "node:crypto";
import * as fs from "node:fs";
import { dirname, join, resolve } from "node:path";

/** Whether writing `outputPath` would overwrite `inputPath`, through any link. `-` is standard input. */
export function isSameFile(inputPath: string, outputPath: string): boolean {
  try {
    const options = { bigint: true } as const;
    const input = inputPath === "-" ? fs.fstatSync(0, options) : fs.statSync(inputPath, options);
    const output = fs.statSync(outputPath, options);
    return output.isFile() && input.dev === output.dev && input.ino === output.ino;
  } catch {
    // The read or the write reports a path that is inaccessible.
    return false;
  }
}

/**
 * Writes a temporary file and renames it to `path`, so a failed write leaves the old file intact.
 * Follows symbolic links and preserves permissions. A device or a pipe is written directly.
 */
export function writeFileAtomically(path: string, text: string): void {
  const stats = fs.statSync(path, { throwIfNoEntry: false });
  if (stats && !stats.isFile()) return fs.writeFileSync(path, text);
  // A rename alone would replace a read-only file.
  if (stats) fs.accessSync(path, fs.constants.W_OK);

  const targetPath = resolveSymbolicLinks(path);
  const temporaryPath = join(dirname(targetPath), `.blockflow-${randomUUID()}.tmp`);
  try {
    fs.writeFileSync(temporaryPath, text, { flag: "wx", mode: stats?.mode, flush: true });
    if (stats) fs.chmodSync(temporaryPath, stats.mode);
    fs.renameSync(temporaryPath, targetPath);
  } finally {
    fs.rmSync(temporaryPath, { force: true });
  }
}

/** Unlike `realpath`, also resolves a link whose target does not exist yet. */
function resolveSymbolicLinks(path: string): string {
  while (fs.lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()) {
    path = resolve(fs.realpathSync(dirname(path)), fs.readlinkSync(path));
  }
  return path;
}
