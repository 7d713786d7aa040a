// The last part of the wasm is downloaded after the first plan.

import { test } from "node:test";
import { newProfile, site } from "./lib/harness.js";
import { button, expectPlan, paste } from "./lib/playground.js";

const TOOLS = /planground_tools.*\.wasm$/;
const VALUES = "terraform.tfvars";

async function openRouted(handle) {
  const profile = await newProfile();
  await profile.route(TOOLS, handle);
  const page = await profile.newPage();
  await page.goto(site.url);
  await expectPlan(page);
  return page;
}

test("typing replans while it is on its way, and a click waits for it", async () => {
  let asked;
  const request = new Promise((resolve) => (asked = resolve));
  const page = await openRouted(asked);
  const route = await request;
  await paste(page, VALUES, 'nodes = ["alder", "birch"]');
  await expectPlan(page, 0, 0, 1);
  await button(page, "Remove alder").click();
  await route.continue();
  await expectPlan(page, 1, 0, 3);
  await page.locator(".story").waitFor();
});

test("if it fails the page says so and still plans, and the next edit tries again", async () => {
  let isOnline = false;
  const page = await openRouted((route) => (isOnline ? route.continue() : route.abort()));
  await page.getByText("This part of the page could not be loaded.").waitFor();
  await paste(page, VALUES, 'nodes = ["alder", "birch"]');
  await expectPlan(page, 0, 0, 1);
  isOnline = true;
  await paste(page, VALUES, 'nodes = ["birch", "cedar"]');
  await expectPlan(page, 2, 0, 3);
  await page.locator(".story").waitFor();
});
