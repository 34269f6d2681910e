import { afterEach, expect, test, vi } from "vitest";
import { heap } from "../../bindings/runtime/heap";
import { Cfg, preorder } from "../../src/index";
import { createPathCfg } from "../support/eviction";

const WASM_PAGE_WORDS = 1 << 14;
const { grow } = WebAssembly.Memory.prototype;

/** Makes the engine refuse to grow memory past `maxWordCount`. */
function limitMemory(maxWordCount) {
  vi.spyOn(WebAssembly.Memory.prototype, "grow").mockImplementation(function (pageCount) {
    const wordCount = this.buffer.byteLength / 4 + pageCount * WASM_PAGE_WORDS;
    if (wordCount > maxWordCount) throw new RangeError("Unable to grow instance memory");
    return grow.call(this, pageCount);
  });
}

afterEach(() => vi.restoreAllMocks());

test("memory grows by the exact size when doubling fails", () => {
  createPathCfg(2, 1_000_000);
  const wordCount = heap.length;
  limitMemory(1.95 * wordCount);
  const edgeCount = wordCount >> 1;
  expect(createPathCfg(2, edgeCount).edgeCount).toBe(edgeCount);
  expect(heap.length).toBeGreaterThan(wordCount);
});

test("running out of memory throws RangeError, and leaves existing objects intact", () => {
  const cfg = Cfg.fromSuccessors([[1, 2], [2], []]);
  limitMemory(heap.length);
  expect(() => createPathCfg(2, heap.length)).toThrow(
    /^Out of memory: WebAssembly memory could not grow to \d+ MiB\.$/,
  );
  expect(preorder(cfg)).toEqual([0, 1, 2]);
});
