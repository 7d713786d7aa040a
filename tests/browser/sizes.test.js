import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { eventually, newProfile, open, requests, site, test } from "./lib/harness.js";
import { expectPlan, paste } from "./lib/playground.js";
import { serveCourse } from "./lib/sharing.js";
import { DIST } from "./lib/site.js";

const WASM = "engine/planground_bg.wasm";

function assertWithin(kilobytes, files) {
  const size = files.reduce((sum, file) => sum + gzipSync(readFileSync(join(DIST, file)), { level: 9 }).length, 0);
  console.log(`${(size / 1000).toFixed(1)} kB gzipped`);
  assert.ok(size > 0 && size <= kilobytes * 1000, `${size} bytes in ${files.join(", ")}`);
}

test("the wasm is at most 3 MB gzipped", () => assertWithin(3000, [WASM]));

test("the wasm names no folder of the machine that built it", () => {
  const wasm = readFileSync(join(DIST, WASM));
  for (const folder of [join(homedir(), "/"), join(dirname(DIST), "/")]) assert.ok(!wasm.includes(folder), folder);
});

test("the editors appear before the engine has loaded, and what is typed meanwhile is kept", async () => {
  const profile = await newProfile();
  const held = [];
  await profile.route("**/*.wasm", (route) => held.push(route));
  const page = await profile.newPage();
  await page.goto(site.url);
  await paste(page, "terraform.tfvars", "nodes = []");
  await eventually(() => assert.equal(held.length, 1));
  await held[0].continue();
  await expectPlan(page, 0, 0, 3);
});

test("embed.js, with all that it loads at once, is under 5 kB gzipped", async () => {
  const page = await open(await serveCourse(`<script type="module" src="${site.url}embed.js"></script>`));
  await page.evaluate(() => customElements.whenDefined("planground-example").then(() => {}));
  assertWithin(
    5,
    requests.map((path) => path.slice(new URL(site.url).pathname.length)),
  );
});
