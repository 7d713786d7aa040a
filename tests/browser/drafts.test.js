import assert from "node:assert/strict";
import { encodeFragment } from "../../www/src/share/index.ts";
import { countTrap } from "../unit/lib/scenarios.js";
import { eventually, newProfile, open, site, test } from "./lib/harness.js";
import { button, expectPlan, expectText, paste } from "./lib/playground.js";
import { allowRunaways, dialog, notice, RUNAWAY, VALUES } from "./lib/sharing.js";

const list = (name) => `nodes = ["${name}"]`;
const savedCount = (page, text) =>
  page.evaluate((text) => Object.values(localStorage).filter((value) => value.includes(text)).length, text);

async function anotherTab(profile, fragment = "") {
  const page = await profile.newPage();
  await page.goto(site.url + fragment);
  return page;
}

test("an edit survives a reload that comes at once, and Reset still goes back", async () => {
  const page = await open();
  await paste(page, VALUES, list("first"));
  await paste(page, VALUES, list("oak"));
  await page.reload();
  await expectText(page, VALUES, list("oak"));
  await expectPlan(page, 1, 0, 3);
  await button(page, "Reset").click();
  await expectPlan(page);
});

test("a second tab opens the draft, and from then on each keeps its own", async () => {
  const first = await open();
  await paste(first, VALUES, list("oak"));
  const second = await anotherTab(first.context());
  await expectText(second, VALUES, list("oak"));
  await paste(second, VALUES, list("elm"));
  await eventually(async () =>
    assert.deepEqual([await savedCount(first, "oak"), await savedCount(first, "elm")], [1, 1]),
  );
  for (const [page, name] of [
    [first, "oak"],
    [second, "elm"],
  ]) {
    await page.reload();
    await expectText(page, VALUES, list(name));
  }
});

test("opening a link, and editing it, leaves the draft alone; both can be opened and deleted", async () => {
  const first = await open();
  await paste(first, VALUES, list("mine"));
  await first.goto(site.url + (await encodeFragment(countTrap)));
  await expectPlan(first, 2, 0, 3);
  await paste(first, VALUES, list("theirs"));

  const page = await anotherTab(first.context());
  await first.close();
  await expectText(page, VALUES, list("mine"));
  await button(page, "Open").click();
  await dialog(page)
    .getByText(/theirs/)
    .click();
  await expectText(page, VALUES, list("theirs"));
  await button(page, "Open").click();
  await page.getByRole("button", { name: /^Delete the draft .*mine/ }).click();
  assert.equal(await savedCount(page, "mine"), 1);
  await button(page, "Delete for good").click();
  assert.deepEqual([await savedCount(page, "mine"), await savedCount(page, "theirs")], [0, 1]);
});

test("a draft that stopped the engine opens paused, and runs again once mended", async () => {
  const profile = await newProfile();
  await allowRunaways(profile);
  const page = await anotherTab(profile);
  await paste(page, VALUES, RUNAWAY);
  await notice(page, "took too long");
  await page.reload();
  await notice(page, "paused");
  await expectText(page, VALUES, RUNAWAY);
  await paste(page, VALUES, list("oak"));
  await button(page, "Resume planning").click();
  await expectPlan(page, 1, 0, 3);
  await page.reload();
  await expectPlan(page, 1, 0, 3);
});

test("full storage gets a notice, which goes when there is room again", async () => {
  const page = await open();
  await expectPlan(page);
  await page.evaluate(() => {
    for (let size = 1 << 22; size > 0; size >>= 1) {
      try {
        localStorage.filler = (localStorage.filler ?? "") + "x".repeat(size);
      } catch {
        continue;
      }
    }
  });
  await paste(page, VALUES, list("oak"));
  await notice(page, "storage is full");
  await page.evaluate(() => localStorage.removeItem("filler"));
  await paste(page, VALUES, list("elm"));
  await page.locator(".toasts .notice").waitFor({ state: "detached" });
  assert.equal(await savedCount(page, "elm"), 1);
});

test("blocked storage gets a notice, and Back still finds the edit", async () => {
  const profile = await newProfile();
  await profile.addInitScript(() => {
    const get = () => {
      throw new DOMException("", "SecurityError");
    };
    Object.defineProperty(window, "localStorage", { get });
  });
  const page = await anotherTab(profile);
  await paste(page, VALUES, list("oak"));
  await notice(page, "blocks storage");
  await page.goto(site.url + (await encodeFragment(countTrap)));
  await expectPlan(page, 2, 0, 3);
  await page.goBack();
  await expectText(page, VALUES, list("oak"));
});
