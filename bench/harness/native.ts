import { execFileSync, spawn, spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { createInterface } from "node:readline";
import { createTempDirectory } from "../workloads/corpus";

/** The program that the environment variable names, or else the first of `names` on the PATH. */
export function findProgram(variable: string, ...names: string[]): string | undefined {
  const isRunnable = (name: string): boolean => spawnSync(name, ["--version"]).status === 0;
  const configured = process.env[variable];
  if (configured && !isRunnable(configured))
    throw new Error(`${variable} must name a runnable program, got ${configured}.`);
  return configured || names.find(isRunnable);
}

/** Compiles a harness, once for each source and LLVM. Returns undefined without LLVM's headers. */
export function compileLlvmHarness(source: string): string | undefined {
  const config = findProgram("LLVM_CONFIG", "llvm-config-22", "llvm-config");
  const compiler = findProgram("CXX", "clang++-22", "clang++", "c++");
  if (!config || !compiler) return undefined;
  const queryConfig = (...flags: string[]): string =>
    execFileSync(config, flags, { encoding: "utf8" }).trim();
  if (!existsSync(join(queryConfig("--includedir"), "llvm/IR/CycleInfo.h"))) return undefined;

  const flags = queryConfig("--cxxflags", "--ldflags", "--libs");
  const hash = createHash("sha256").update(readFileSync(source)).update(flags).digest("hex");
  const program = `build/bench/${basename(source, ".cpp")}-${hash.slice(0, 8)}`;
  if (!existsSync(program)) {
    execFileSync(compiler, ["-O2", "-DNDEBUG", source, ...flags.split(/\s+/), "-o", program]);
  }
  return program;
}

export interface NativeGraph {
  successors: number[][];
  /** Edges to delete: from, to, from, to and so on. */
  deletions?: number[];
}

/** Sends one request about one workload to a harness in bench/baselines/. */
export type HarnessClient = <Result = number>(
  workloadIndex: number,
  request: string,
) => Promise<Result>;

function formatWorkload(graphs: NativeGraph[]): string {
  const lines = graphs.map(({ successors, deletions = [] }) => {
    const edges = successors.flatMap((targets, from) => targets.map((to) => `${from} ${to}`));
    return [successors.length, edges.length, deletions.length / 2, ...edges, ...deletions].join(
      " ",
    );
  });
  return [graphs.length, ...lines].join("\n");
}

/** Starts a harness that reads graphs and their deletions. */
export function startHarness(command: string[], workloads: NativeGraph[][]): HarnessClient {
  return startHarnessOnText(command, workloads.map(formatWorkload));
}

/** Starts a harness, which is idle between requests and ends when this process does. */
export function startHarnessOnText(
  [program, ...flags]: string[],
  workloads: string[],
): HarnessClient {
  const directory = createTempDirectory();
  const files = workloads.map((_, index) => join(directory, `${index}.txt`));
  files.forEach((file, index) => writeFileSync(file, workloads[index]));

  const harness = spawn(program, [...flags, ...files], { stdio: ["pipe", "pipe", "inherit"] });
  const responses = createInterface(harness.stdout)[Symbol.asyncIterator]();
  return async (workloadIndex, request) => {
    harness.stdin.write(`${workloadIndex} ${request}\n`);
    const response = await responses.next();
    if (response.done) throw new Error(`${program} exited before it responded to "${request}".`);
    return JSON.parse(response.value);
  };
}
