// The main states at three widths. After a wanted change of looks, run `npx playwright test layout --update-snapshots`,
// and look at the pictures that changed.

import { expect } from "@playwright/test";
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { eventually, open, test } from "./lib/harness.js";
import { button, expectPlan, paste } from "./lib/playground.js";
import { assertReachable, unreachable } from "./lib/reach.js";

const WIDTHS = [1280, 900, 390];
/** A machine's own fonts would make the pictures its own too. */
const FONTS = [
  ["inter", 400],
  ["inter", 600],
  ["jetbrains-mono", 400],
  ["jetbrains-mono", 600],
].map(([family, weight]) => {
  const url = import.meta.resolve(`@fontsource/${family}/files/${family}-latin-${weight}-normal.woff2`);
  return { family, weight, base64: readFileSync(fileURLToPath(url), "base64") };
});

function openAt(width, address = "", options = {}) {
  return open(address, { viewport: { width, height: 800 }, reducedMotion: "reduce", ...options });
}

function useTestFonts(page) {
  return page.locator(".playground").evaluate(async (playground, fonts) => {
    for (const { family, weight, base64 } of fonts) {
      const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
      document.fonts.add(await new FontFace(`test-${family}`, bytes, { weight: String(weight) }).load());
    }
    playground.style.setProperty("--sans", "test-inter");
    playground.style.setProperty("--mono", "test-jetbrains-mono");
  }, FONTS);
}

async function check(page, state) {
  await eventually(() => assertReachable(page, state));
  await page.mouse.move(0, 0);
  for (const colorScheme of ["dark", "light"]) {
    await page.emulateMedia({ colorScheme });
    await expect(page).toHaveScreenshot(`${state}-${page.viewportSize().width}-${colorScheme}.png`);
  }
}

const costsShown = (page) => page.locator(".chip").last().locator(".cost[role=img]").waitFor();

for (const width of WIDTHS) {
  test(`the main job at ${width} px`, async () => {
    const page = await openAt(width);
    await useTestFonts(page);
    await costsShown(page);
    await check(page, "start");

    await button(page, "Remove alder").click();
    await page.locator(".both-ways").scrollIntoViewIfNeeded();
    await costsShown(page);
    await check(page, "shift");

    await button(page, "Convert to for_each").click();
    await button(page, "Accept").waitFor();
    await check(page, "conversion");

    await button(page, "Accept").click();
    await expectPlan(page, 0, 0, 1);
    await assertReachable(page, "with a notice");
    await paste(page, "terraform.tfvars", "nodes = 3");
    await page.locator(".problem.error").scrollIntoViewIfNeeded();
    await check(page, "error");
  });

  test(`a lesson at ${width} px`, async () => {
    const page = await openAt(width, "#lesson=list-refused");
    await useTestFonts(page);
    await button(page, "Skip").click();
    await page.locator(".lesson-finding").waitFor();
    await page.locator(".problem.error").waitFor();
    await check(page, "lesson");
    if (width < 720) return;
    for (const part of [".lesson-finding", ".problem.error"]) {
      await expect(page.locator(part)).toBeInViewport({ ratio: 0.99 });
    }
  });

  for (const locale of ["en", "fr", "ja"]) {
    test(`every tab and dialog is within reach at ${width} px in ${locale}`, async () => {
      const page = await openAt(width, "", { locale });
      await page.locator(".chip-remove").first().click();
      await page.locator(".both-ways").waitFor();
      await page.locator(".chip-name").first().click();
      for (const tab of await page.locator(".output [role=tab]").all()) {
        await tab.click();
        await page.waitForLoadState("networkidle");
        await eventually(async () => assertReachable(page, await tab.textContent()));
      }
      for (const opener of await page.locator("[aria-haspopup=dialog]:visible").all()) {
        await opener.click();
        await page.locator("dialog[open]").waitFor();
        await eventually(async () => assertReachable(page, await opener.textContent()));
        await page.keyboard.press("Escape");
        await page.locator("dialog[open]").waitFor({ state: "detached" });
      }
    });
  }
}

test("the check notices a control that is covered, and one that is cut off", async () => {
  const page = await openAt(1280);
  await expectPlan(page);
  const restyle = (selector, style) =>
    page.locator(selector).evaluate((node, style) => Object.assign(node.style, style), style);
  await restyle(".about", { position: "fixed", inset: "0 0 auto", height: "60px", zIndex: "9" });
  await restyle(".list-rows", { overflow: "hidden", minHeight: "0", height: "20px" });
  const faults = (await unreachable(page)).join("\n");
  assert.match(faults, /"Apply" is covered by .about/);
  assert.match(faults, /"Remove alder" is out of reach/);
});
