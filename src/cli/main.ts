#!/usr/bin/env node
import { Command, InvalidArgumentError, Option } from "commander";
import manifest from "../../package.json" with { type: "json" };
import { analyze } from "./analyze/command.js";
import { BLOCK_COLUMNS, type BlockColumn } from "./analyze/function-report.js";
import { reportError } from "./output/terminal.js";

function parsePositiveInteger(text: string): number {
  if (!/^[1-9]\d{0,8}$/.test(text)) throw new InvalidArgumentError("Expected a positive integer.");
  return Number(text);
}

function collectEdge(text: string, previous: string[] = []): string[] {
  if (!text.includes(":")) throw new InvalidArgumentError("Expected two blocks as FROM:TO.");
  return [...previous, text];
}

function collectBlockColumns(text: string, previous: BlockColumn[] = []): BlockColumn[] {
  const names = text === "all" ? BLOCK_COLUMNS : (text.split(",") as BlockColumn[]);
  if (!names.every((name) => BLOCK_COLUMNS.includes(name))) {
    throw new InvalidArgumentError(`Expected "all" or a subset of ${BLOCK_COLUMNS.join(",")}.`);
  }
  return [...new Set([...previous, ...names])];
}

function collectName(name: string, previous: string[] = []): string[] {
  return [...new Set([...previous, name])];
}

const program = new Command("blockflow")
  .description("Analyse and draw the control flow in LLVM IR, Graphviz DOT and JSON files.")
  .version(manifest.version);

/** Adds a subcommand with the options that select functions, their entry and edges to delete. */
function addCommand(name: string, description: string): Command {
  return program
    .command(name)
    .description(description)
    .option("-f, --function <name>", "only the functions with this name", collectName)
    .option("--entry <name>", "the entry block, instead of the one that the file implies")
    .option("--kill <from:to>", "delete the edges between two blocks (repeatable)", collectEdge)
    .option(
      "--fold <from:to>",
      "make a block always branch to one successor (repeatable)",
      collectEdge,
    );
}

addCommand("analyze", "count the blocks, edges, dead code and loops of every function")
  .alias("analyse")
  .argument("[paths...]", "files or directories; standard input if there are none, or for -")
  .option("--json", "write one line of JSON for each function")
  .option(
    "--per-block <columns>",
    `add "all" or some of ${BLOCK_COLUMNS.join(", ")}`,
    collectBlockColumns,
  )
  .addOption(new Option("--summary", "write only the totals").conflicts(["json", "perBlock"]))
  .option("--time", "write the time taken to standard error")
  .option(
    "-j, --jobs <count>",
    "threads for large input (default: all cores)",
    parsePositiveInteger,
  )
  .action(analyze);

addCommand("draw", "draw one function as DOT or SVG")
  .argument("[path]", "a file or directory; standard input if there is none, or for -")
  .option(
    "--nth <number>",
    "which one, where several functions have the name",
    parsePositiveInteger,
  )
  .addOption(
    new Option("--view <view>", "the graph or one of its trees")
      .choices(["cfg", "dominators", "post-dominators"])
      .default("cfg"),
  )
  .addOption(
    new Option("--format <format>", "default: svg if --output ends in .svg, else dot").choices([
      "dot",
      "svg",
    ]),
  )
  .option("--no-instructions", "draw the shape alone, without instructions and edge labels")
  .option("-o, --output <file>", "write here instead of to standard output")
  .action(async (path, options) => (await import("./draw.js")).draw(path, options));

process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  // A reader such as `head` has closed the pipe.
  if (error.code !== "EPIPE") reportError(`blockflow: ${error.message}`);
  process.exit();
});

// A failure to write to standard error cannot be reported.
process.stderr.on("error", () => {});

program.parseAsync().catch((error: Error) => {
  reportError(`blockflow: ${error.message}`);
});
