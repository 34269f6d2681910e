// The entry point of the process that `runInSubprocess` starts.
import { writeOutput } from "../output/terminal.js";
import { type AnalysisTask, runAnalysisTask } from "./worker.js";

process.once("message", async (task: AnalysisTask) => {
  const [result] = await runAnalysisTask(task);
  // The output may exceed the maximum size of a message.
  for (const buffer of result.output.splice(0)) await writeOutput(buffer);
  process.send!(result, () => process.disconnect());
});
