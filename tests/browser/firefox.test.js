import assert from "node:assert/strict";
import { afterTest, site, test } from "./lib/harness.js";
import { launchFirefox } from "./lib/browsers.js";

test("the main job works in Firefox", async () => {
  const browser = await launchFirefox();
  afterTest(() => browser.close());
  const page = await browser.newPage();
  const uncaught = [];
  page.on("pageerror", (error) => uncaught.push(error.message));
  page.setDefaultTimeout(60_000);
  await page.setViewport({ width: 1280, height: 800 });
  await page.goto(site.url);

  const find = (selector, text = "") =>
    page.waitForFunction(
      (selector, text) => {
        const all = document.querySelector("planground-example")?.shadowRoot.querySelectorAll(selector) ?? [];
        return [...all].find((element) => element.textContent.includes(text));
      },
      {},
      selector,
      text,
    );
  const click = async (selector, text) => (await find(selector, text)).click();

  await click('[aria-label="Remove alder"]');
  await find(".status", "Plan: 2 to add, 0 to change, 3 to destroy.");
  await find(".plan-line", "# terraform_data.node[0] must be replaced");
  await click("button", "for_each");
  await find(".status", "Plan: 0 to add, 0 to change, 1 to destroy.");
  await click("button", "Apply");
  await find(".status", "No changes.");

  await click(".values .cm-line", "nodes");
  await page.keyboard.press("End");
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.type(', "elm"');
  await find(".status", "Plan: 1 to add, 0 to change, 0 to destroy.");
  await page.keyboard.type(" oak");
  await find(".cm-lintRange-error");
  await find(".status", "Stale");
  assert.deepEqual(uncaught, []);
});
