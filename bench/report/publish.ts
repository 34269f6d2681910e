import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { availableParallelism, cpus, type } from "node:os";
import { basename, dirname } from "node:path";
import { format } from "prettier";
import { renderChart } from "./chart";
import { renderMarkdown, type Options, type Report } from "./markdown";
import { updateResultsPage } from "./results-page";

const PAGE = "docs/benchmark-results.md";
const CHART = "docs/images/speed.svg";
const CHART_SECTIONS = ["julia", "llvm", "packages"];

function formatProvenance(name: string, { baselines = [] }: Report, options: Options): string {
  const flags = [
    options.corpus && `--corpus ${basename(options.corpus)}`,
    options.ll && ["formats", "command"].includes(name) && `--ll ${basename(options.ll)}`,
    options.tuning && "--tuning",
  ];
  const command = ["npm run bench --", name, ...flags.filter(Boolean)].join(" ");
  const machine = `${cpus()[0].model.trim()}, ${availableParallelism()} cores, ${type()}`;
  const versions = [`Node ${process.versions.node}`, ...baselines].join(", ");
  return `\`${command}\` on ${machine}; ${versions}.`;
}

/** A section's heading and method notes are in `bench/sections/NAME.md`, if it has any. */
function renderSection(name: string, report: Report, options: Options): string {
  const notesPath = `bench/sections/${name}.md`;
  const notes = existsSync(notesPath) ? readFileSync(notesPath, "utf8") : `## ${name}`;
  return [notes, renderMarkdown(report), formatProvenance(name, report, options)].join("\n\n");
}

/** Rewrites the results page with each report that has a table, and redraws the chart. */
export async function publishReports(
  sectionNames: string[],
  reports: Map<string, Report>,
  options: Options,
): Promise<void> {
  const sections = new Map<string, string>();
  for (const [name, report] of reports) {
    if (report.tables.length > 0) sections.set(name, renderSection(name, report, options));
  }
  const previousPage = existsSync(PAGE) ? readFileSync(PAGE, "utf8") : "";
  const page = updateResultsPage(previousPage, sectionNames, sections);
  writeFileSync(PAGE, await format(page, { filepath: PAGE }));
  console.log(`Wrote ${PAGE}.`);

  const bars = CHART_SECTIONS.map((name) => reports.get(name)?.bars ?? []);
  if (bars.some((section) => section.length === 0)) {
    console.log(`Did not update ${CHART}: it needs ${CHART_SECTIONS.join(", ")} in one run.`);
    return;
  }
  mkdirSync(dirname(CHART), { recursive: true });
  writeFileSync(CHART, renderChart(bars));
  console.log(`Wrote ${CHART}.`);
}
