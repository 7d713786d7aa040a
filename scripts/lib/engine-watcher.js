import { spawnSync } from "node:child_process";
import { resolve } from "node:path";

const CRATE = resolve("crate/src");

/** A plugin for Vite's development server: a change to the Rust rebuilds the engine, then reloads the page. */
export const engineWatcher = {
  name: "engine-watcher",
  configureServer(server) {
    server.watcher.add(CRATE).on("change", (path) => {
      if (!path.startsWith(CRATE)) return;
      const { status } = spawnSync("scripts/build", ["--dev"], { stdio: "inherit" });
      if (status === 0) server.ws.send({ type: "full-reload" });
    });
  },
};
