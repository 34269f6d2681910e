import { describe, expect, test } from "vitest";
import { range } from "../support/generators/random";
import { loadTestModule } from "./support";

const builds = { release: await loadTestModule("release"), debug: await loadTestModule("debug") };

describe.each(["release", "debug"] as const)("the %s build", (build) => {
  const { wasm, readArray, writeArray } = builds[build];

  test("fills and copies arrays of every length around the SIMD width, and changes no other", () => {
    for (const length of range(20)) {
      const source = writeArray(range(length));
      const filled = wasm.allocateFilled(length, 7);
      const copy = wasm.copyArray(source);
      expect([source, filled, copy].map(readArray)).toEqual([
        range(length),
        Array(length).fill(7),
        range(length),
      ]);
    }
  });

  test("trim and extend resize the topmost array and move the top with it", () => {
    const top = wasm.getTop();
    const array = writeArray([1, 2, 3, 4]);
    wasm.trim(array, 2);
    expect([readArray(array), wasm.getTop()]).toEqual([[1, 2], top + 3]);
    wasm.extend(array, 1);
    wasm.setElement(array, 2, 9);
    expect([readArray(array), wasm.getTop()]).toEqual([[1, 2, 9], top + 4]);
  });

  test("releaseAllExcept relocates a record over its own memory, with its fields", () => {
    const top = wasm.getTop();
    writeArray([0]);
    const record = wasm.allocateArray(2);
    wasm.attach(record, 1, writeArray(range(30)));
    wasm.attach(record, 0, writeArray([5, 6]));
    const relocated = wasm.releaseAllExcept(top, record);
    expect(relocated).toBe(4 * top);
    expect(readArray(wasm.getArray(relocated, 1))).toEqual(range(30));
    expect(readArray(wasm.getArray(relocated, 0))).toEqual([5, 6]);
    expect(wasm.getTop()).toBe(top + 3 + 31 + 3);
  });

  test("memory grows for a large array, and earlier arrays are intact", () => {
    const small = writeArray([1, 2, 3]);
    const large = wasm.allocateFilled(100_000, 4);
    expect([readArray(small), wasm.getElement(large, 99_999)]).toEqual([[1, 2, 3], 4]);
  });

  test("a product of sizes saturates, and allocating it runs out of memory", () => {
    expect(wasm.multiplySizes(300, 7)).toBe(2100);
    // 2 ** 16 * (2 ** 16 + 1) would wrap to 65,536.
    const length = wasm.multiplySizes(2 ** 16, 2 ** 16 + 1);
    expect(length).toBe(2 ** 31 - 1);
    expect(() => wasm.allocateArray(length)).toThrow(/^Out of memory/);
  });
});

describe("the release build", () => {
  const { wasm, readArray, writeArray } = builds.release;

  test.each([2 ** 30, 2 ** 31 - 1, 2 ** 31, 2 ** 32 - 10, 2 ** 32 - 1])(
    "a length of %i throws a RangeError and allocates nothing",
    (length) => {
      const array = writeArray([1, 2, 3]);
      const top = wasm.getTop();
      expect(() => wasm.allocateFilled(length, 0)).toThrow(RangeError);
      expect(() => wasm.extend(array, length)).toThrow(/^Out of memory/);
      expect([readArray(array), wasm.getTop()]).toEqual([[1, 2, 3], top]);
    },
  );
});

describe("the debug build asserts", () => {
  const { wasm, writeArray } = builds.debug;

  test("the bounds of an index and of a view", () => {
    const array = writeArray([1, 2, 3]);
    expect(() => wasm.getElement(array, 3)).toThrow("read index is out of bounds");
    expect(() => wasm.setElement(array, -1, 0)).toThrow("write index is out of bounds");
    expect(wasm.getViewElement(array, 1, 2, 1)).toBe(3);
    expect(() => wasm.getViewElement(array, 2, 2, 0)).toThrow("view is out of bounds");
  });

  test("that a record's arrays are attached in allocation order", () => {
    const beforeRecord = writeArray([1]);
    const record = wasm.allocateArray(2);
    const [first, second] = [writeArray([2]), writeArray([3])];
    expect(() => wasm.attach(record, 0, beforeRecord)).toThrow("not in allocation order");
    wasm.attach(record, 1, second);
    expect(() => wasm.attach(record, 0, first)).toThrow("not in allocation order");
  });

  test("that only the topmost array is resized", () => {
    const array = writeArray([1, 2, 3]);
    writeArray([]);
    expect(() => wasm.trim(array, 1)).toThrow("only the topmost array can be trimmed");
    expect(() => wasm.extend(array, 1)).toThrow("only the topmost array can be extended");
  });

  test("that a length has not overflowed", () => {
    expect(() => wasm.allocateArray(2 ** 31)).toThrow("length has overflowed");
  });
});
