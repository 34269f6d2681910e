import asc from "assemblyscript/asc";
import { vi } from "vitest";

/**
 * Compiles assembly/exports.ts with or without assertions, and instantiates it through the real
 * bindings, so that memory grows and runs out as it does for the kernels.
 */
export async function loadTestModule(build: "release" | "debug") {
  let binary;
  const { error } = await asc.main(
    [
      "test/kernels/assembly/exports.ts",
      ...["--runtime", "stub", "--enable", "simd", "--initialMemory", "1"],
      ...["--outFile", "exports.wasm", ...(build === "release" ? ["--noAssert"] : [])],
      // Without asconfig.json, which would add the kernels' own entry file.
      ...["--config", "test/kernels/assembly/asconfig.json"],
    ],
    { stderr: process.stderr, writeFile: (_, contents) => void (binary = contents) },
  );
  if (error) throw error;

  vi.resetModules();
  vi.doMock("#binary", () => ({ compile: () => new WebAssembly.Module(binary) }));
  const { initializeHeap } = await import("../../bindings/runtime/heap");
  const { IntBuffer, moveToScratch } = await import("../../bindings/runtime/int-buffer");
  const { readArray } = await import("../../bindings/runtime/results");
  const wasm = initializeHeap(() => {}) as unknown as Record<string, (...args: number[]) => never>;
  wasm.release(wasm.getHeapBase());
  const writeArray = (items: number[]) => {
    const buffer = IntBuffer.acquire();
    for (const item of items) buffer.push(item);
    return moveToScratch(buffer);
  };
  return { wasm, readArray, writeArray };
}
