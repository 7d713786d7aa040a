// Keyboard, screen readers, phones, both themes and three languages.

import assert from "node:assert/strict";
import { assertAccessible, eventually, newProfile, open, site, test } from "./lib/harness.js";
import { button, editor, expectPlan, expectText, paste, textOf } from "./lib/playground.js";

const VALUES = "terraform.tfvars";
const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

/** Opens each tab of the results in turn. */
async function onEachTab(page, check) {
  const tabs = await page.locator(".output > .pane-head").getByRole("tab").all();
  assert.ok(tabs.length > 0);
  for (const tab of tabs) {
    await tab.click();
    await page.locator(".output > .pane-body > *").first().waitFor();
    await page.waitForLoadState("networkidle");
    await check(await tab.textContent());
  }
}

async function assertFits(page, where) {
  const widths = await page
    .locator(".frame")
    .evaluate((frame) => [frame.scrollWidth, document.documentElement.scrollWidth]);
  assert.deepEqual(widths, [360, 360], `the page is wider than the screen: ${where}`);
}

for (const colorScheme of ["light", "dark"]) {
  test(`axe finds nothing on any tab, nor with an error, in ${colorScheme}`, async () => {
    const page = await open("", { colorScheme });
    await button(page, "Remove alder").click();
    await expectPlan(page, 2, 0, 3);
    await button(page, "Rename or move birch").click();
    await onEachTab(page, () => assertAccessible(page));
    await paste(page, VALUES, "nodes = [");
    await page.getByRole("status").getByRole("button", { name: "1 error" }).click();
    await page.locator(".problem.error").waitFor();
    await assertAccessible(page);
  });
}

test("Tab goes through the whole page on every tab, and no editor keeps the focus", async () => {
  const page = await open();
  await button(page, "Remove alder").click();
  await expectPlan(page, 2, 0, 3);
  const before = await textOf(page, "main.tf");
  await onEachTab(page, async (name) => {
    await button(page, "Undo").focus();
    const editors = new Set();
    for (let presses = 0; ; presses++) {
      assert.ok(presses < 120, `the focus is trapped on ${name}`);
      await page.keyboard.press("Tab");
      const focused = await page.evaluate(() => {
        const element = document.activeElement.shadowRoot?.activeElement;
        return (
          element && { editor: element.matches(".cm-content") && element.ariaLabel, last: element.title === "Undo" }
        );
      });
      if (!focused || focused.last) break;
      if (focused.editor) editors.add(focused.editor);
    }
    assert.ok(editors.has("Editor for main.tf") && editors.has(`Editor for ${VALUES}`));
  });
  assert.equal(await textOf(page, "main.tf"), before);
});

test("the addresses are one stop for Tab, and arrows move among them", async () => {
  const page = await open();
  const focused = page.locator(".address:focus");
  await page.locator(".address").first().press("ArrowDown");
  assert.match(await focused.textContent(), /node\[1\]/);
  await page.keyboard.press("Tab");
  assert.equal(await focused.count(), 0);
});

test("the plan's summary is announced, and actions have symbols as well as colours", async () => {
  const page = await open();
  await button(page, "Remove alder").press("Enter");
  await page.getByRole("status").getByText("Plan: 2 to add, 0 to change, 3 to destroy.").waitFor();
  assert.deepEqual(await page.locator(".address .badge b").allTextContents(), ["-/+", "-/+", "-"]);
});

test("nothing moves for someone who asked for less motion", async () => {
  const page = await open("", { reducedMotion: "reduce" });
  await button(page, "Remove alder").click();
  await expectPlan(page, 2, 0, 3);
  const moving = await page.locator(".playground *").evaluateAll(
    (all) =>
      all.filter((element) => {
        const { animationName, transitionDuration } = getComputedStyle(element);
        return animationName !== "none" || transitionDuration !== "0s";
      }).length,
  );
  assert.equal(moving, 0);
});

test("at 360 px the main job works by touch, and no tab scrolls the page sideways", async () => {
  const page = await open("", PHONE);
  await button(page, "Remove alder").tap();
  await expectPlan(page, 2, 0, 3);
  await eventually(async () => {
    const summary = await page.locator(".status").boundingBox();
    assert.ok(summary.y + summary.height <= PHONE.viewport.height, "the summary stays in view");
  });
  await button(page, "Rename or move cedar").tap();
  await assertFits(page, "an item's form");
  await button(page, "Move earlier").tap();
  await expectText(page, VALUES, 'nodes = ["cedar", "birch"]\n');
  await assertAccessible(page);
  await onEachTab(page, (name) => assertFits(page, name));
  await button(page, "Apply").tap();
  await expectPlan(page);
});

for (const [locale, language, remove] of [
  ["fr-CA", "fr", "Retirer alder"],
  ["ja-JP", "ja", "alder を削除"],
  ["de-DE", "en", "Remove alder"],
]) {
  test(`a browser in ${locale} gets ${language}, with Terraform's own words in English`, async () => {
    const page = await open("", { ...PHONE, locale });
    await button(page, remove).tap();
    await expectPlan(page, 2, 0, 3);
    assert.equal(await page.locator(".playground").getAttribute("lang"), language);
    assert.equal(await page.locator("html").getAttribute("lang"), language);
    assert.equal(await page.locator(".status strong").getAttribute("lang"), "en");
    await onEachTab(page, (name) => assertFits(page, name));
  });
}

test("switching the language keeps the text, and lasts", async () => {
  const page = await open();
  await button(page, "Remove alder").click();
  await page.getByRole("combobox", { name: "Language" }).selectOption("fr");
  await button(page, "Appliquer").waitFor();
  await expectText(page, VALUES, 'nodes = ["birch", "cedar"]\n');
  await page.reload();
  await button(page, "Appliquer").waitFor();
});

test("Japanese input survives the plans and the errors that arrive in the middle of it", async () => {
  // The engine, and so the editor's extensions, arrive only once the composition has begun.
  const profile = await newProfile({ locale: "ja-JP" });
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await profile.route(/\.wasm$/, (route) => released.then(() => route.continue()));
  const page = await profile.newPage();
  await page.goto(site.url);
  const input = await page.context().newCDPSession(page);
  const compose = (text) =>
    input.send("Input.imeSetComposition", { text, selectionStart: text.length, selectionEnd: text.length });
  await paste(page, VALUES, 'nodes = ["alder", ""]');
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("ArrowLeft");
  for (const text of ["s", "す", "すg", "すぎ"]) {
    await compose(text);
    release();
    await button(page, `${text} を削除`).waitFor();
    await page.locator("[data-instances]").waitFor();
  }
  await input.send("Input.insertText", { text: "杉" });
  await expectText(page, VALUES, 'nodes = ["alder", "杉"]');

  await page.keyboard.press("ArrowRight");
  await page.keyboard.type(", ");
  for (const text of ["ま", "まつ"]) {
    await compose(text);
    await page.locator(".problem.error").first().waitFor();
  }
  await input.send("Input.insertText", { text: "松" });
  await expectText(page, VALUES, 'nodes = ["alder", "杉", 松]');
  await eventually(async () =>
    assert.equal(await editor(page, VALUES).locator(".cm-lintRange-error").textContent(), "松"),
  );
});
