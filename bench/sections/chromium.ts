import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { bundleForBrowser } from "../harness/browser";
import { groupBySize } from "../workloads/size-groups";
import { assertSameResult, loadBenchmarkCorpus, createTempDirectory } from "../workloads/corpus";
import { findProgram } from "../harness/native";
import { type CoreInput, type CoreResult, runCoreWorkloads } from "../harness/page";
import { type Options, type Report, formatComparison } from "../report/markdown";
import { toDeletionGraph } from "../workloads/analyses";

const TIMEOUT_MS = 180_000;

const PAGE = `<!doctype html><script type="module">
  const input = await (await fetch("/input")).json();
  const run = async () => (await import("/page.js")).runCoreWorkloads(input);
  const result = await run().catch((error) => ({ error: String(error.stack) }));
  await fetch("/result", { method: "POST", body: JSON.stringify(result) });
</script>`;

/** Serves the workloads on the loopback interface, and waits for the page to post its result. */
async function runInChromium(program: string, input: CoreInput): Promise<CoreResult> {
  const files: Record<string, [type: string, body: string]> = {
    "/": ["text/html", PAGE],
    "/page.js": ["text/javascript", await bundleForBrowser("./bench/harness/page.ts")],
    "/input": ["application/json", JSON.stringify(input)],
  };
  let result: CoreResult | { error: string } = { error: "The page posted no result." };
  const server = createServer(async (request, response) => {
    if (request.method === "POST") {
      result = (await json(request)) as typeof result;
      browser.kill();
    }
    const [type, body] = files[request.url!] ?? ["text/plain", ""];
    // Only an isolated page gets a clock that is fine enough.
    response.setHeader("Cross-Origin-Opener-Policy", "same-origin");
    response.setHeader("Cross-Origin-Embedder-Policy", "require-corp");
    response.setHeader("Content-Type", type).end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");

  const flags = [
    "--headless",
    `--user-data-dir=${createTempDirectory()}`,
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    // Chromium does not start as root with its sandbox.
    ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
    `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
  ];
  const browser = spawn(program, flags, { timeout: TIMEOUT_MS });
  let log = "";
  browser.stderr.on("data", (chunk) => (log += chunk));
  await once(browser, "close");
  server.close();
  if ("error" in result) throw new Error(`Chromium failed. ${result.error}\n${log}`);
  return result;
}

export default async function measureChromium(options: Options): Promise<Report> {
  const program = findProgram("CHROMIUM", "chromium", "chromium-browser", "google-chrome");
  if (!program) return { tables: [], skipped: "no Chromium on the PATH, and CHROMIUM is not set" };

  const input = {
    llvm: loadBenchmarkCorpus("llvm", options).map(({ name, successors }) => ({
      name,
      successors,
    })),
    julia: loadBenchmarkCorpus("julia", options).map(toDeletionGraph),
  };
  const chromium = await runInChromium(program, input);
  const node = await runCoreWorkloads(input);
  assertSameResult(chromium.results, node.results, "Chromium and Node");

  const rows = Object.entries(chromium.times).map(([workload, cells]) => [
    workload,
    ...cells.map((time, group) => formatComparison(time, node.times[workload][group], 1)),
  ]);
  const heading = ["Workload", ...groupBySize(input.llvm).map(({ label }) => label)];
  const caption = "Time per block in Chromium. In brackets: how many times as fast as in Node.";
  const version = execFileSync(program, ["--version"], { encoding: "utf8", stdio: "pipe" });
  return {
    baselines: [version.match(/^\D*[\d.]+/)![0]],
    tables: [{ caption, rows: [heading, ...rows] }],
  };
}
