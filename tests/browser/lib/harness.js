// Importing this gives a test file one Chromium and one server for the built site.

import assert from "node:assert/strict";
import { after, afterEach } from "node:test";
import { launchChromium } from "./browsers.js";
import { serveSite } from "./site.js";

const PATIENCE_MS = 30_000;

export const site = await serveSite();
export const browser = await launchChromium();

const profiles = [];
const uncaught = [];

afterEach(async () => {
  await Promise.all(profiles.splice(0).map((profile) => profile.close()));
  assert.deepEqual(uncaught.splice(0), [], "the page threw");
});

after(() => Promise.all([browser.close(), site.close()]));

/** An empty profile, closed after the test. Takes Playwright's context options. */
export async function newProfile(options = {}) {
  const defaults = { viewport: { width: 1280, height: 800 }, locale: "en-US", serviceWorkers: "block" };
  const profile = await browser.newContext({ ...defaults, ...options });
  profile.setDefaultTimeout(PATIENCE_MS);
  profile.on("weberror", (event) => uncaught.push(event.error().stack || event.error().message));
  profiles.push(profile);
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
