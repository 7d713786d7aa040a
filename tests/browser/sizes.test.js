import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { open, site } from "./lib/harness.js";
import { expectPlan } from "./lib/playground.js";
import { serveCourse } from "./lib/sharing.js";
import { DIST } from "./lib/site.js";

const WASM = "engine/planground_bg.wasm";

function assertWithin(t, kilobytes, files) {
  const size = files.reduce((sum, file) => sum + gzipSync(readFileSync(join(DIST, file)), { level: 9 }).length, 0);
  t.diagnostic(`${(size / 1000).toFixed(1)} kB gzipped`);
  assert.ok(size > 0 && size <= kilobytes * 1000, `${size} bytes in ${files.join(", ")}`);
}

/** The site's files that were asked for since the last call. */
function takeRequests() {
  const paths = site.requests.splice(0).map((path) => path.slice(new URL(site.url).pathname.length) || "index.html");
  return [...new Set(paths)];
}

// These two budgets only stop growth. The goals, which are not met, are 550 and 800 kB: see docs/performance.md.
test("the wasm is at most 880 kB gzipped", (t) => assertWithin(t, 880, [WASM]));

test("the wasm names no folder of the machine that built it", () => {
  const wasm = readFileSync(join(DIST, WASM));
  for (const folder of [join(homedir(), "/"), join(dirname(DIST), "/")]) assert.ok(!wasm.includes(folder), folder);
});

test("everything up to the first plan is at most 1,080 kB gzipped", async (t) => {
  takeRequests();
  await expectPlan(await open());
  const files = takeRequests();
  assert.ok(files.some((file) => file.endsWith(".wasm")));
  assertWithin(t, 1080, files);
});

test("embed.js, with all that it loads at once, is under 5 kB gzipped", async (t) => {
  takeRequests();
  const page = await open(await serveCourse(t, `<script type="module" src="${site.url}embed.js"></script>`));
  await page.evaluate(() => customElements.whenDefined("planground-example").then(() => {}));
  assertWithin(t, 5, takeRequests());
});
