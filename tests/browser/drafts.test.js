import assert from "node:assert/strict";
import { encodeFragment } from "../../www/src/share/index.ts";
import { countTrap } from "../unit/lib/scenarios.js";
import { eventually, newProfile, open, site, test } from "./lib/harness.js";
import { button, expectPlan, expectText, paste } from "./lib/playground.js";
import { allowRunaways, dialog, notice, RUNAWAY, VALUES } from "./lib/sharing.js";

const list = (name) => `nodes = ["${name}"]`;
/** How many drafts hold the text. */
const savedCount = (page, text) =>
  page.evaluate(async (text) => {
    const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await done(indexedDB.open("planground"));
    const store = database.transaction("drafts").objectStore("drafts");
    const works = await done(store.getAll(IDBKeyRange.bound("work:", "work;")));
    database.close();
    return works.filter((work) => JSON.stringify(work).includes(text)).length;
  }, text);
const expectSaved = (page, text, count) => eventually(async () => assert.equal(await savedCount(page, text), count));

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
  await expectSaved(first, "oak", 1);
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
  await page.getByRole("button", { name: /^Delete the draft .*mine/ }).dblclick();
  await expectSaved(page, "mine", 0);
  await button(dialog(page), "Undo").click();
  await expectSaved(page, "mine", 1);
});

test("a draft that is deleted in one tab survives a reload of another that has it open", async () => {
  const first = await open();
  await paste(first, VALUES, list("kept"));
  await expectSaved(first, "kept", 1);
  const second = await anotherTab(first.context(), await encodeFragment(countTrap));
  await button(second, "Open").click();
  await second.getByRole("button", { name: /^Delete the draft .*kept/ }).click();
  await dialog(second).getByText("Deleted").waitFor();
  await first.reload();
  await expectText(first, VALUES, list("kept"));
});

test("what was typed before Reset stays in a draft, which can be named", async () => {
  const page = await open();
  await paste(page, VALUES, list("typed"));
  await button(page, "Reset").click();
  await page.reload();
  await expectPlan(page);
  await button(page, "Open").click();
  await page.getByRole("button", { name: /^Rename the draft .*typed/ }).click();
  await page.keyboard.press("Escape");
  await page.getByRole("button", { name: /^Rename the draft .*typed/ }).click();
  await page.getByRole("textbox", { name: "Name of the draft" }).fill("My list");
  await page.keyboard.press("Enter");
  await dialog(page).getByText("My list").click();
  await expectText(page, VALUES, list("typed"));
});

test("the rename field has the focus before the next frame, and gives it back", async () => {
  const page = await open();
  await paste(page, VALUES, list("typed"));
  await button(page, "Open").click();
  const focused = await page.getByRole("button", { name: /^Rename the draft .*typed/ }).evaluate(async (button) => {
    const root = button.getRootNode();
    button.click();
    await new Promise(requestAnimationFrame);
    return root.activeElement?.ariaLabel;
  });
  assert.equal(focused, "Name of the draft");
  await page.keyboard.press("Escape");
  assert.match(await dialog(page).locator(":focus").innerText(), /typed/);
});

test("a project too large for local storage is saved", async () => {
  const filler = (name) => [`${name}.txt`, name.repeat(2_000_000)];
  const files = new Map([...countTrap.files, ...["a", "b", "c"].map(filler)]);
  const page = await open(await encodeFragment({ ...countTrap, files }));
  await paste(page, VALUES, list("large"));
  await expectSaved(page, "large", 1);
  await page.reload();
  await expectText(page, VALUES, list("large"));
});

test("a link that was edited before offers those edits", async () => {
  const fragment = await encodeFragment(countTrap);
  const first = await open(fragment);
  await paste(first, VALUES, list("later"));
  await expectSaved(first, "later", 1);
  const page = await anotherTab(first.context(), fragment);
  await button(page, "Open my edits").click();
  await expectText(page, VALUES, list("later"));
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
    window.put = IDBObjectStore.prototype.put;
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("", "QuotaExceededError");
    };
  });
  await paste(page, VALUES, list("oak"));
  await notice(page, "storage is full");
  await page.evaluate(() => void (IDBObjectStore.prototype.put = window.put));
  await paste(page, VALUES, list("elm"));
  await page.locator(".toasts .notice").waitFor({ state: "detached" });
  await expectSaved(page, "elm", 1);
});

test("blocked storage gets a notice, and Back still finds the edit", async () => {
  const profile = await newProfile();
  await profile.addInitScript(() => {
    const get = () => {
      throw new DOMException("", "SecurityError");
    };
    for (const name of ["localStorage", "indexedDB"]) Object.defineProperty(window, name, { get });
  });
  const page = await anotherTab(profile);
  await paste(page, VALUES, list("oak"));
  await notice(page, "blocks storage");
  await page.goto(site.url + (await encodeFragment(countTrap)));
  await expectPlan(page, 2, 0, 3);
  await page.goBack();
  await expectText(page, VALUES, list("oak"));
});
