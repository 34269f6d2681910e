import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

/** Directories of test/ that run on the release build only: they are slow, or load no kernel. */
const RELEASE_ONLY_DIRECTORIES = ["cli", "examples", "formats", "kernels", "large"];

/** Runs the tests that match `include` on one build of the kernels. */
const createProject = (build: string, include: string, excludedDirectories: string[] = []) => ({
  resolve: { alias: { "#binary": fileURLToPath(new URL(`build/${build}.js`, import.meta.url)) } },
  test: {
    name: build,
    include: [include],
    exclude: [
      "**/node_modules/**",
      // test/platforms/ is a package with its own configuration.
      ...["platforms", ...excludedDirectories].map((directory) => `test/${directory}/**`),
    ],
    testTimeout: 120_000,
  },
});

export default defineConfig({
  test: {
    // The default leaves one core idle, which on two cores doubles the time.
    maxWorkers: "100%",
    projects: [
      createProject("release", "test/**/*.test.ts"),
      // The debug build checks every index. The files directly in test/ do not load it.
      createProject("debug", "test/*/**/*.test.ts", RELEASE_ONLY_DIRECTORIES),
    ],
  },
});
