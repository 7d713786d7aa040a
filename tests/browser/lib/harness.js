// The `test` that browser tests use: Playwright's, with the installed Chromium and a server for the built site.

import { test as base } from "@playwright/test";
import assert from "node:assert/strict";
import { launchChromium } from "./browsers.js";
import { serveSite } from "./site.js";

const PATIENCE_MS = 30_000;

export const site = await serveSite();
/** The paths that this test's profiles asked the site for. The server's own list also gets late ones from the test before. */
export const requests = [];

let chromium;
const cleanUps = [];
const uncaught = [];

export const test = base.extend({
  browser: [
    async ({ browserName }, use) => {
      assert.equal(browserName, "chromium");
      chromium = await launchChromium();
      await use(chromium);
      await chromium.close();
    },
    { scope: "worker" },
  ],
  tidy: [
    async ({ browser }, use) => {
      requests.length = 0;
      await use();
      await Promise.all(browser.contexts().map((profile) => profile.close()));
      for (const cleanUp of cleanUps.splice(0)) await cleanUp();
      assert.deepEqual(uncaught.splice(0), [], "the page threw");
    },
    { auto: true },
  ],
});

/** Runs `cleanUp` when the current test ends. */
export function afterTest(cleanUp) {
  cleanUps.push(cleanUp);
}

/** An empty profile, closed after the test. Takes Playwright's context options. */
export async function newProfile(options = {}) {
  const defaults = { viewport: { width: 1280, height: 800 }, locale: "en-US", serviceWorkers: "block" };
  const profile = await chromium.newContext({ ...defaults, ...options });
  profile.setDefaultTimeout(PATIENCE_MS);
  profile.on("weberror", (event) => uncaught.push(event.error().stack || event.error().message));
  profile.on("request", (request) => {
    if (request.url().startsWith(site.origin + "/")) requests.push(request.url().slice(site.origin.length));
  });
  return profile;
}

/** Opens an address, relative to the site, in an empty profile. */
export async function open(address = "", options = {}) {
  const page = await (await newProfile(options)).newPage();
  await page.goto(new URL(address, site.url).href);
  return page;
}

/** Repeats `check` until it stops throwing. */
export async function eventually(check) {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await new Promise((resume) => setTimeout(resume, 50));
    }
  }
}

export async function assertAccessible(page) {
  const { AxeBuilder } = await import("@axe-core/playwright");
  const tags = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];
  const { violations } = await new AxeBuilder({ page }).withTags(tags).analyze();
  const found = violations.flatMap(({ id, nodes }) =>
    nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`),
  );
  assert.deepEqual(found, []);
}
