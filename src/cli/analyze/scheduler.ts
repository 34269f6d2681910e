import type { Format } from "../../formats/registry.js";
import { exceedsHeapLimit } from "../heap-limit.js";
import type { InputChunk } from "../input/read-chunks.js";
import { runInSubprocess } from "./subprocess.js";
import { startThreadPool, type ThreadPool } from "./thread-pool.js";
import { type AnalysisRequest, type AnalysisResult, runAnalysisTask } from "./worker.js";

/** The processing time for one character of each format, relative to LLVM IR. */
const COST_PER_CHARACTER: Record<Format, number> = { llvm: 1, ndjson: 3, json: 3, dot: 6 };
/** Below this total cost, starting threads takes longer than it saves. */
const MIN_POOL_COST = 64e6;
/** Large enough to amortize a task's messages, and small enough to keep memory use low. */
const MIN_TASK_COST = 2e6;
const MAX_CHUNKS_PER_TASK = 256;
const MAX_PENDING_TASKS_PER_THREAD = 3;
/** An upper bound on the heap that parsing and analysing one character requires. */
const MAX_HEAP_BYTES_PER_CHARACTER = 200;

/** Analyses every chunk on up to `threadCount` threads, and calls `onResult` in input order. */
export async function scheduleAnalysis(
  chunks: AsyncIterable<InputChunk>,
  request: AnalysisRequest,
  threadCount: number,
  onResult: (result: AnalysisResult) => Promise<void>,
): Promise<void> {
  let pool: ThreadPool | undefined;
  let accumulatedCost = 0;
  let pendingChunks: InputChunk[] = [];
  /** Each resolves once the results of its task and of all earlier ones have been reported. */
  const pendingTasks: Promise<void>[] = [];

  const submitTask = async (): Promise<void> => {
    if (pendingChunks.length === 0) return;
    const task = { chunks: pendingChunks, request };
    pendingChunks = [];
    const execution = pool ? pool.run(task) : runAnalysisTask(task);
    const completion = Promise.all([execution, pendingTasks.at(-1)]).then(async ([results]) => {
      // A thread that crashes fails all of its tasks. Retrying each chunk identifies the cause.
      for (const [index, chunk] of task.chunks.entries()) {
        await onResult(results?.[index] ?? (await runInSubprocess(chunk, request)));
      }
    });
    // A rejection propagates when this promise or a later one is awaited.
    completion.catch(() => {});
    pendingTasks.push(completion);
    const maxPendingTaskCount = pool ? threadCount * MAX_PENDING_TASKS_PER_THREAD : 0;
    if (pendingTasks.length > maxPendingTaskCount) await pendingTasks.shift();
  };
  const flushTasks = async (): Promise<void> => {
    await submitTask();
    await pendingTasks.at(-1);
  };

  try {
    for await (const chunk of chunks) {
      const length = chunk.fragments.reduce((sum, { text }) => sum + text.length, 0);
      if (await exceedsHeapLimit(length, MAX_HEAP_BYTES_PER_CHARACTER)) {
        await flushTasks();
        await onResult(await runInSubprocess(chunk, request));
        continue;
      }
      pendingChunks.push(chunk);
      if (length > 0) accumulatedCost += length * COST_PER_CHARACTER[chunk.fragments[0].format];
      if (threadCount > 1 && accumulatedCost > MIN_POOL_COST)
        pool ??= await startThreadPool(threadCount);
      if (pool) {
        if (accumulatedCost < MIN_TASK_COST && pendingChunks.length < MAX_CHUNKS_PER_TASK) continue;
        accumulatedCost = 0;
      }
      await submitTask();
    }
    await flushTasks();
  } finally {
    await pool?.destroy();
  }
}
