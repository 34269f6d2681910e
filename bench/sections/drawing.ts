import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { readJson } from "blockflow/formats";
import {
  addBlockTexts,
  createLayoutGraphs,
  type LayoutGraph,
} from "../../test/support/generators/layout-graphs";
import { IS_QUICK_RUN } from "../harness/timing";
import { formatDuration, formatTargetStatus, type Report } from "../report/markdown";
import { assertSameResult } from "../workloads/corpus";

const SAMPLE_NAMES = ["guard-chain", "random-jumps", "re2c-scanner", "oniguruma-parser"];
const TARGET_NS = 5e9;
const BASELINE_TIMEOUT_MS = IS_QUICK_RUN ? 2000 : 10_000;

/** Runs a program that writes the SVG of `graph`, and returns its time, or `Infinity` on a timeout. */
function timeDrawing(
  command: string[],
  input: string,
  graph: LayoutGraph,
  timeout?: number,
): number {
  const start = performance.now();
  const options = { input, timeout, encoding: "utf8", maxBuffer: Infinity } as const;
  const { stdout, signal } = spawnSync(command[0], command.slice(1), options);
  const elapsed = (performance.now() - start) * 1e6;
  if (timeout !== undefined && signal === "SIGTERM") return Infinity;
  const edgeCount = stdout.split('class="edge').length - 1;
  assertSameResult(edgeCount, graph.successors.flat().length, `the edges of ${graph.name}`);
  return elapsed;
}

function timeBlockflow(graph: LayoutGraph): number {
  const command = [process.execPath, "dist/cli.cjs", "draw", "--format", "svg"];
  return timeDrawing(command, JSON.stringify(graph), graph);
}

function measureGraphviz(graph: LayoutGraph): string {
  const edges = graph.successors.flatMap((targets, from) =>
    targets.map((to) => `${from} -> ${to};`),
  );
  const input = `digraph { node [shape=box]; ${edges.join(" ")} }`;
  const time = timeDrawing(["dot", "-Tsvg"], input, graph, BASELINE_TIMEOUT_MS);
  return time === Infinity ? `over ${BASELINE_TIMEOUT_MS / 1000} s` : formatDuration(time);
}

export default function measureDrawing(): Report {
  const version = /version ([\d.]+)/.exec(`${spawnSync("dot", ["-V"]).stderr}`)?.[1];
  const rows = [["Graph", "`dot`", "blockflow", "With instructions", "Target"]];
  const addRow = (label: string, graphs: LayoutGraph[], baseline: string): void => {
    const times = [graphs, graphs.map(addBlockTexts)].map((inputs) =>
      Math.max(...inputs.map(timeBlockflow)),
    );
    const status = formatTargetStatus("5 s", Math.max(...times) <= TARGET_NS);
    rows.push([label, baseline, ...times.map(formatDuration), status]);
  };

  for (const name of SAMPLE_NAMES) {
    const [{ successors }] = readJson(readFileSync(`samples/pictures/${name}.json`, "utf8"));
    addRow(name, [{ name, successors }], version ? measureGraphviz({ name, successors }) : "");
  }
  const shapes = createLayoutGraphs().slice(0, IS_QUICK_RUN ? 2 : undefined);
  addRow(`The slowest of ${shapes.length} shapes of 500 blocks and up to 1,500 edges`, shapes, "");

  const caption =
    "`blockflow draw` to SVG, end to end, in one run each. Native `dot` draws the bare graph, with every " +
    "edge in full. The instructions are generated: up to 20 in a block, and a label on every edge.";
  return {
    tables: [{ caption, rows }],
    ...(version ? { baselines: [`Graphviz ${version}`] } : { skipped: "dot is not on the PATH" }),
  };
}
