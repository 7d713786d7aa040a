import { defineConfig } from "@playwright/test";

export default defineConfig({
  projects: [
    { name: "browser", testDir: "tests/browser" },
    { name: "package", testDir: "tests/package" },
  ],
  outputDir: "target/playwright",
  forbidOnly: true,
  timeout: 180_000,
  // Tests of the watchdog suffer on a crowded machine.
  workers: 1,
  reporter: "list",
});
