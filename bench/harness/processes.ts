import { fork } from "node:child_process";

/** Calls an export of a JavaScript module in a new process, and returns its result. */
export function runInFreshProcess<Result>(
  file: string,
  exportName: string,
  argument: unknown = null,
): Promise<Result> {
  return new Promise((resolve, reject) => {
    const child = fork("bench/harness/child.js", [file, exportName, JSON.stringify(argument)], {
      execArgv: [],
      // Nothing here uses TLS, and extra certificates would slow down every start of Node.
      env: { ...process.env, NODE_EXTRA_CA_CERTS: undefined },
    });
    let result: Result;
    child.on("message", (message) => (result = message as Result));
    child.on("error", reject);
    child.on("close", (status, signal) => {
      if (status === 0) resolve(result);
      else reject(new Error(`${file} failed (${signal ?? `exit status ${status}`}).`));
    });
  });
}
