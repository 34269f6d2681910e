import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { Argument, InvalidArgumentError, Option, program } from "commander";
import { build } from "rolldown";
import { runInFreshProcess } from "./harness/processes";
import { publishReports } from "./report/publish";
import { formatDuration, renderMarkdown, type Options, type Report } from "./report/markdown";

const SECTIONS = [
  "objects",
  "julia",
  "llvm",
  "dataflow",
  "structure",
  "packages",
  "deletion",
  "editable",
  "growth",
  "memory",
  "passes",
  "paths",
  "api",
  "chromium",
  "formats",
  "command",
  "drawing",
  "drop-ins",
  "startup",
];

/**
 * Runs a section as plain JavaScript, since tsx's transform would put getters and wrappers into
 * timed code. Packages, blockflow among them, are still imported as users import them.
 */
async function runSection(name: string, options: Options): Promise<Report> {
  // Two directories deep, like test/support/, whose paths relative to `import.meta.url` must hold.
  const file = `build/bench/${name}.mjs`;
  const input = `./bench/sections/${name}.ts`;
  await build({ input, platform: "node", external: /^[@\w][\w@/:.-]+$/, output: { file } });
  return runInFreshProcess(file, "default", options);
}

// npm runs scripts in the package's directory, and passes the user's directory as INIT_CWD.
function resolveUserPath(argument: string): string {
  const path = resolve(process.env.INIT_CWD ?? ".", argument);
  if (!existsSync(path)) throw new InvalidArgumentError(`${path} does not exist.`);
  return path;
}

program
  .name("npm run bench --")
  .addArgument(new Argument("[sections...]", "all of them if none is named").choices(SECTIONS))
  .option(
    "--corpus <directory>",
    "the whole corpus, instead of the shipped sample",
    resolveUserPath,
    process.env.BLOCKFLOW_CORPUS,
  )
  .option(
    "--ll <file>",
    "a large file of LLVM IR, for the formats and command sections",
    resolveUserPath,
  )
  .option("--tuning", "exclude the held-out graphs", false)
  .addOption(
    new Option("--quick", "shorten the time budgets, for development")
      .env("BLOCKFLOW_QUICK")
      .conflicts("write"),
  )
  .option("--write", "update docs/benchmark-results.md and the README's chart", false)
  .parse();

const options = program.opts<Options & { quick?: boolean; write: boolean }>();
if (options.quick) process.env.BLOCKFLOW_QUICK = "1";
process.chdir(fileURLToPath(new URL("..", import.meta.url)));

const reports = new Map<string, Report>();
for (const name of program.args.length ? program.args : SECTIONS) {
  console.log(`## ${name}\n`);
  try {
    const start = performance.now();
    const report = await runSection(name, options);
    reports.set(name, report);
    const elapsed = formatDuration((performance.now() - start) * 1e6);
    console.log(`${renderMarkdown(report)}\n\nThe section took ${elapsed}.\n`);
  } catch (error) {
    console.error(`${(error as Error).message}\n`);
    process.exitCode = 1;
  }
}
if (options.write) await publishReports(SECTIONS, reports, options);
