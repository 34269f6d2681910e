import { once } from "node:events";
import { fileURLToPath } from "node:url";
import { OUT_OF_MEMORY_REASON } from "../heap-limit.js";
import type { InputChunk } from "../input/read-chunks.js";
import { type AnalysisRequest, type AnalysisResult, createFailedResult } from "./worker.js";

/**
 * Analyses `chunk` in its own process, and converts a crash to a diagnostic. A worker thread is
 * not sufficient isolation: running out of memory inside `JSON.parse` aborts the whole process.
 */
export async function runInSubprocess(
  chunk: InputChunk,
  request: AnalysisRequest,
): Promise<AnalysisResult> {
  const { fork } = await import("node:child_process");
  const output: Buffer[] = [];
  let result: AnalysisResult | undefined;
  let errorOutput = "";
  try {
    const child = fork(fileURLToPath(new URL("cli-subprocess.cjs", import.meta.url)), {
      serialization: "advanced",
      stdio: ["ignore", "pipe", "pipe", "ipc"],
    });
    child.stdout?.on("data", (buffer: Buffer) => output.push(buffer));
    child.stderr?.on("data", (buffer: Buffer) => (errorOutput += buffer));
    child.on("message", (message: AnalysisResult) => (result = message));
    // If the send fails, the exit status gives the cause.
    child.send({ chunks: [chunk], request }, () => {});
    const [status, signal] = await once(child, "close");
    if (result && status === 0) return { ...result, output };
    if (errorOutput.includes("out of memory"))
      return createFailedResult(chunk, OUT_OF_MEMORY_REASON);
    return createFailedResult(
      chunk,
      `The analysis process ended with ${signal ?? `exit status ${status}`}.`,
    );
  } catch (error) {
    return createFailedResult(
      chunk,
      `Cannot start an analysis process: ${(error as Error).message}.`,
    );
  }
}
