import { dirname } from "node:path";
import { chromium } from "playwright-core";
import { preview } from "vite";
import { onTestFinished } from "vitest";
import { runProgram } from "./run.js";

/** Starts the Chromium named by the CHROMIUM variable, or else the one on the PATH. */
export function launchChromium() {
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? runProgram(".", "which", "chromium").trim(),
    args: ["--disable-gpu", "--disable-quic"],
  });
}

/** Serves `directory` until the test ends, and returns its URL. */
export async function serveDirectory(
  directory: string,
  headers: Record<string, string> = {},
  base = "/",
) {
  const server = await preview({
    configFile: false,
    root: dirname(directory),
    base,
    build: { outDir: directory },
    preview: { host: "127.0.0.1", port: 0, headers },
  });
  onTestFinished(() => server.close());
  return server.resolvedUrls!.local[0];
}
