import { expect } from "vitest";

/** The expected result of `app/report.js`, derived from its small graphs. */
export const expectedReport = {
  idom: 2,
  isReducible: false,
  deadBlocks: [[], [1, 2, 3]],
  parsedIdom: "a",
  parsedJson: 1,
  order: ["a", "b", "c"],
};

/** The expected result where WebAssembly is forbidden: the cause, and then the remedy. */
export const createExpectedError = (remedy: string) => ({
  error: expect.stringMatching(new RegExp(`WebAssembly[^]*${remedy}`)),
});
