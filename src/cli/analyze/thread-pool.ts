import { fileURLToPath } from "node:url";
import type { AnalysisResult, AnalysisTask } from "./worker.js";

export interface ThreadPool {
  /** Resolves to `undefined` if the thread that runs `task` crashes. */
  run(task: AnalysisTask): Promise<AnalysisResult[] | undefined>;
  destroy(): Promise<void>;
}

export async function startThreadPool(threadCount: number): Promise<ThreadPool> {
  const { Tinypool } = await import("tinypool");
  const pool = new Tinypool({
    filename: fileURLToPath(new URL("cli-worker.cjs", import.meta.url)),
    name: "runAnalysisTask",
    // Only threads below the minimum are replaced after a crash.
    minThreads: threadCount,
    maxThreads: threadCount,
    // With its next task already queued, a thread does not wait for the main thread.
    concurrentTasksPerWorker: 2,
  });
  // An idle thread that crashes loses no task.
  pool.on("error", () => {});

  // Tinypool rejects a thread's tasks after an error, but would wait indefinitely after an exit.
  const watchedThreads = new WeakSet<object>();
  const watchThreads = (): undefined => {
    for (const thread of pool.threads.filter((thread) => !watchedThreads.has(thread))) {
      watchedThreads.add(thread);
      thread.once("exit", () => {
        if (pool.threads.includes(thread)) thread.emit("error", new Error("The thread exited."));
      });
    }
  };
  watchThreads();
  return { run: (task) => pool.run(task).catch(watchThreads), destroy: () => pool.destroy() };
}
