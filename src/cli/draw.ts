import { type DotOptions, writeDot } from "../formats/dot/writer.js";
import { type EditOptions, collectEdits, resolveEdits } from "./edits.js";
import type { NamedGraph } from "./input/parse-functions.js";
import { requireStdinPath } from "./input/read-chunks.js";
import { selectFunction, type SelectionOptions } from "./input/select-function.js";
import { createDiagnostic, formatDiagnostic } from "./output/diagnostics.js";
import { reportError, writeOutput } from "./output/terminal.js";
import { writeFileAtomically } from "./output/write-file.js";

interface DrawOptions extends EditOptions, SelectionOptions {
  view: DotOptions["view"];
  format?: "dot" | "svg";
}

/** Graphviz's layout takes far more than linear time. This counts blocks and edges together. */
const MAX_SVG_ELEMENT_COUNT = 2000;

/** `blockflow draw` */
export async function draw(path: string | undefined, options: DrawOptions): Promise<void> {
  const { output, view, instructions } = options;
  const format = options.format ?? inferOutputFormat(output);
  const graph = await selectFunction(path ?? requireStdinPath(), options);
  if (!graph) return;
  if (format === "svg") validateSvgSize(graph, view);
  const { kills: kill, statuses, conflict } = resolveEdits(graph, collectEdits(options));
  const editError = statuses.find((status) => status !== true) ?? conflict;
  if (editError !== undefined) throw new Error(editError);
  const dot = writeDot(graph, { view, kill, instructions });
  const text = format === "svg" ? await renderSvg(dot) : dot;
  if (output === undefined) return writeOutput(text);
  try {
    writeFileAtomically(output, text);
  } catch (error) {
    reportError(formatDiagnostic(output, createDiagnostic(error, "written")));
  }
}

function inferOutputFormat(output = "out.dot"): "dot" | "svg" {
  if (/\.svg$/i.test(output)) return "svg";
  if (/\.(dot|gv)$/i.test(output)) return "dot";
  throw new Error(
    `--output must end in .svg or .dot unless --format is specified, got ${output}. ` +
      "For another image format, pipe the DOT to Graphviz: | dot -Tpng",
  );
}

function validateSvgSize(
  { name, successors, handlers = [] }: NamedGraph,
  view: DrawOptions["view"],
): void {
  const edgeCount = view === "cfg" ? [...successors, ...handlers].flat().length : 0;
  const elementCount = successors.length + edgeCount;
  if (elementCount <= MAX_SVG_ELEMENT_COUNT) return;
  throw new Error(
    `${name} is too large to lay out as SVG: it has ${elementCount} blocks and edges, and the limit is ${MAX_SVG_ELEMENT_COUNT}. ` +
      "Write DOT instead, and give that to Graphviz.",
  );
}

async function renderSvg(dot: string): Promise<string> {
  const { instance } = await import("@viz-js/viz");
  return (await instance()).renderString(dot, { format: "svg" });
}
