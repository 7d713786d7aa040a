import { defineConfig } from "@playwright/test";

export default defineConfig({
  projects: [
    { name: "browser", testDir: "tests/browser" },
    { name: "package", testDir: "tests/package" },
  ],
  outputDir: "target/playwright",
  snapshotPathTemplate: "{testDir}/screenshots/{arg}{ext}",
  // Browsers smooth letters a little differently from one version to the next.
  expect: { timeout: 30_000, toHaveScreenshot: { maxDiffPixelRatio: 0.01 } },
  forbidOnly: true,
  timeout: 180_000,
  // Tests of the watchdog suffer on a crowded machine.
  workers: 1,
  reporter: "list",
});
