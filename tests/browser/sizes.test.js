import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { eventually, newProfile, open, site } from "./lib/harness.js";
import { serveCourse } from "./lib/sharing.js";
import { DIST } from "./lib/site.js";

const PARTS = ["bg", "tools"].map((part) => `engine/planground_${part}.wasm`);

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

test("the wasm up to the first plan is at most 550 kB gzipped", (t) => assertWithin(t, 550, PARTS.slice(0, 1)));

// This one only stops growth.
test("with the tools, it is at most 670 kB", (t) => assertWithin(t, 670, PARTS));

test("the wasm names no folder of the machine that built it", () => {
  const wasm = Buffer.concat(PARTS.map((part) => readFileSync(join(DIST, part))));
  for (const folder of [join(homedir(), "/"), join(dirname(DIST), "/")]) assert.ok(!wasm.includes(folder), folder);
});

/** Holds the wasm back until the page asks for nothing more, then lets nothing else through. */
async function filesUpToFirstPlan(address, options) {
  const profile = await newProfile(options);
  const held = [];
  let lastAsked = Date.now();
  let isClosed = false;
  await profile.route("**/*", (route) => {
    if (isClosed) return;
    lastAsked = Date.now();
    return route.request().url().endsWith(".wasm") ? held.push(route) : route.continue();
  });
  takeRequests();
  const page = await profile.newPage();
  await page.goto(site.url + address);
  await eventually(() => assert.ok(held.length > 0 && Date.now() - lastAsked > 1500));
  isClosed = true;
  await Promise.all(held.map((route) => route.continue()));
  await page.locator(".plan-line, .problem").first().waitFor();
  return takeRequests();
}

for (const [visit, address, options] of [
  ["the page", ""],
  ["the page in French", "", { locale: "fr-FR" }],
  ["the page in Japanese", "", { locale: "ja-JP" }],
  ["a lesson", "#lesson=for-each"],
]) {
  test(`everything up to the first plan of ${visit} is at most 800 kB gzipped`, async (t) => {
    assertWithin(t, 800, await filesUpToFirstPlan(address, options));
  });
}

test("embed.js, with all that it loads at once, is under 5 kB gzipped", async (t) => {
  takeRequests();
  const page = await open(await serveCourse(t, `<script type="module" src="${site.url}embed.js"></script>`));
  await page.evaluate(() => customElements.whenDefined("planground-example").then(() => {}));
  assertWithin(t, 5, takeRequests());
});
