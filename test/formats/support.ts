import { readFileSync } from "node:fs";

export const readFile = (path) => readFileSync(path, "utf8");

/** For each compiler file: its functions as `[name, blocks, edges, distinct edges]`. */
export const expectedByFile: Record<string, { functions: [string, number, number, number][] }> =
  JSON.parse(readFile("test/fixtures/expected.json"));

export const compilerFiles = Object.keys(expectedByFile);

/** Each block's name with the names of its successors, and after `!` those of its handlers. */
export function toNamedEdges({ successors, handlers, blockNames }) {
  return Object.fromEntries(
    successors.map((list, block) => [
      blockNames[block],
      [
        ...list.map((to) => blockNames[to]),
        ...(handlers?.[block] ?? []).map((to) => `!${blockNames[to]}`),
      ],
    ]),
  );
}

/** The line and reason of the error that `action` throws. */
export function captureFormatError(action) {
  try {
    action();
  } catch (error) {
    if (error.name !== "FormatError") throw error;
    return `${error.line}: ${error.reason}`;
  }
  return "no error";
}
