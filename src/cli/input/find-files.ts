import { type Dirent, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { findFormatByExtension, type Format, FORMATS } from "../../formats/registry.js";
import { createDiagnostic, type Diagnostic } from "../output/diagnostics.js";
import { printWarning } from "../output/terminal.js";
import { findSkipReason } from "./skip-files.js";

/** A file to read, or a path with the error that prevents reading it. */
interface DiscoveredFile {
  file: string;
  diagnostic?: Diagnostic;
}

const EXCLUDED_DIRECTORIES = [".git", "node_modules"];

/** Returns the format that the extension of `file` implies, ignoring `.gz`. */
export function findFormatByFileName(file: string): Format | undefined {
  return findFormatByExtension(/\.(\w+)$/.exec(file.toLowerCase().replace(/\.gz$/, ""))?.[1] ?? "");
}

/** Yields `path` if it is a file, or else the graph files under it, sorted by name. */
export async function* findFiles(path: string): AsyncGenerator<DiscoveredFile> {
  let isEmpty = true;
  for await (const discoveredFile of walkPath(path)) {
    isEmpty = false;
    yield discoveredFile;
  }
  if (!isEmpty) return;
  const extensionList = Object.values(FORMATS)
    .flatMap(({ extensions }) => extensions)
    .map((extension) => `.${extension}`)
    .join(", ");
  const reason = `This directory contains no graphs in files that end in ${extensionList}.`;
  yield { file: path, diagnostic: { reason } };
}

async function* walkPath(path: string): AsyncGenerator<DiscoveredFile> {
  let entries: Dirent[];
  try {
    if (path === "-" || !statSync(path).isDirectory()) return yield { file: path };
    entries = readdirSync(path, { withFileTypes: true });
  } catch (error) {
    return yield { file: path, diagnostic: createDiagnostic(error) };
  }
  // Hidden files are included, since `opt` names its graphs `.main.dot`.
  for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
    const child = join(path, entry.name);
    if (entry.isDirectory()) {
      if (!EXCLUDED_DIRECTORIES.includes(entry.name)) yield* walkPath(child);
    } else if (findFormatByFileName(child)) {
      const skipReason = await findSkipReason(child, findFormatByFileName(child)!);
      if (skipReason) printWarning(`${child}: skipped, since ${skipReason}.`);
      else yield { file: child };
    }
  }
}
