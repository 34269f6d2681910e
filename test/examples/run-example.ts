import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";

/** Runs an example as its README says to, and returns what it printed. */
export function runExample(name: string, ...args: string[]): string {
  const cwd = fileURLToPath(new URL("../..", import.meta.url));
  const command = ["--import=tsx", `examples/${name}/main.ts`, ...args];
  return execFileSync(process.execPath, command, { cwd, encoding: "utf8" });
}
