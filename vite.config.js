import { defineConfig } from "vite";
import { engineWatcher } from "./scripts/lib/engine-watcher.js";
import { lessonImports } from "./scripts/lib/lesson-imports.js";

export default defineConfig({
  root: "www",
  base: "./",
  plugins: [lessonImports, engineWatcher],
  worker: { format: "es" },
  build: {
    outDir: "../dist",
    // dist/engine is built first, and is an input here.
    emptyOutDir: false,
    target: "es2023",
    // A strict Content-Security-Policy refuses data: URLs.
    assetsInlineLimit: 0,
    chunkSizeWarningLimit: 1000,
    reportCompressedSize: false,
    rolldownOptions: {
      input: { index: "www/index.html", frame: "www/frame.html" },
    },
    // Preloading from a script would add links to the head of a page that embeds us.
    modulePreload: {
      polyfill: false,
      resolveDependencies: (_file, dependencies, { hostType }) => (hostType === "html" ? dependencies : []),
    },
  },
});
