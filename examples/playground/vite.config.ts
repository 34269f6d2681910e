import { defineConfig } from "vite";

export default defineConfig({
  // Relative URLs let the built page be served from any directory.
  base: "./",
  // Graphviz is one large file, and only the layout worker loads it.
  build: { chunkSizeWarningLimit: 2000 },
  // Vite prepares installed packages by itself, but here blockflow is the checkout's own build.
  optimizeDeps: { include: ["blockflow", "blockflow/formats", "@viz-js/viz"], force: true },
});
