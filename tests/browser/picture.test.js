import assert from "node:assert/strict";
import { createScenario } from "../../www/src/model/scenario.ts";
import { encodeFragment } from "../../www/src/share/link.ts";
import { counted, data, DEPENDENTS, ITEM, NODE, project, RULES, TREES } from "../unit/lib/list-edits.js";
import { assertAccessible, eventually, open, test } from "./lib/harness.js";
import { button, expectPlan } from "./lib/playground.js";

async function openEdit(blocks, before, after, options) {
  const scenario = createScenario({ ...project(blocks, after), applied: project(blocks, before) });
  return open(`#${(await encodeFragment(scenario)).replace(/^#/, "")}`, options);
}

const expectStory = (page, text) =>
  eventually(async () => assert.equal((await page.locator(".story p").textContent()).trim(), text));
const expectCosts = (page, costs) =>
  eventually(async () => assert.deepEqual(await page.locator(".cost:visible").allTextContents(), costs));

test("a line joins each item's old row to its new one, and a sentence says why", async () => {
  const page = await open();
  await button(page, "Remove alder").click();
  await expectStory(page, "You removed alder. birch and cedar are rebuilt only because they moved up.");
  const rows = page.locator(".address");
  assert.match(await rows.first().textContent(), /forced by triggers_replace/);
  assert.equal(await page.locator(".address-shift").count(), 2);
  await eventually(async () => {
    const line = await rows.nth(1).locator(".address-shift").boundingBox();
    const was = await rows.nth(1).getByTitle("birch", { exact: true }).boundingBox();
    const is = await rows.nth(0).getByTitle("birch", { exact: true }).boundingBox();
    assert.ok(Math.abs(line.x - (was.x + was.width)) < 8 && Math.abs(line.x + line.width - is.x) < 8);
    assert.ok(line.y > is.y - 8 && line.y < is.y + is.height && line.y + line.height > was.y);
  });
  await assertAccessible(page);
});

test("each item shows what removing it would cost, before any click", async () => {
  const page = await open();
  await expectCosts(page, ["+2 −3", "+1 −2", "−1"]);
  await page.getByRole("img", { name: "Removing birch would give: 1 to add, 0 to change, 2 to destroy." }).waitFor();
  await button(page, "for_each").click();
  await expectCosts(page, ["−1", "−1", "−1"]);
});

test("one control shows the edit both ways, whichever is written", async () => {
  const keyed = data("node", "for_each = toset(var.nodes)", "triggers_replace = each.key");
  for (const blocks of [NODE, keyed]) {
    const page = await openEdit(blocks, TREES, TREES.slice(1));
    await button(page, "Compare count and for_each").click();
    const [count, forEach] = ["count", "for_each"].map((name) => page.getByRole("region", { name, exact: true }));
    await count.getByText("Plan: 2 to add, 0 to change, 3 to destroy.").waitFor();
    await forEach.getByText("Plan: 0 to add, 0 to change, 1 to destroy.").waitFor();
    await eventually(async () => {
      assert.equal((await count.boundingBox()).y, (await forEach.boundingBox()).y);
    });
    await assertAccessible(page);
  }
});

test("the damage is followed into what depends on the shifted block", async () => {
  const page = await openEdit(DEPENDENTS, TREES, TREES.slice(1));
  await page.getByText(/It spreads to terraform_data.* and terraform_data/).click();
  assert.match(await page.locator(".address").first().textContent(), /^terraform_data.node\[0\]/);
  const entry = (block) => page.locator(".story li", { has: page.locator(".story-block", { hasText: block }) });
  assert.match(
    await entry("disk").textContent(),
    /reads terraform_data.node\. 2 objects are replaced, forced by triggers_replace/,
  );
  assert.match(await entry("balancer").textContent(), /reads terraform_data.node\. 1 object gets a new input/);
});

for (const [name, blocks, after, pattern] of [
  ["an update in place", counted("node", `input = ${ITEM}`), TREES.slice(1), /the object made for alder becomes birch/],
  [
    "ignore_changes",
    counted("node", `input = ${ITEM}`, "lifecycle { ignore_changes = all }"),
    TREES.slice(1),
    /The wrong object is destroyed: the one made for cedar/,
  ],
  [
    "keys made from positions",
    data("node", "for_each = { for at, name in var.nodes : at => name }", "triggers_replace = each.value"),
    TREES.slice(1),
    /keys are made from positions/,
  ],
  [
    "a renamed key",
    data("node", "for_each = toset(var.nodes)"),
    ["ash", "birch", "cedar"],
    /renamed alder to ash\. A new key/,
  ],
]) {
  test(`the story catches ${name}`, async () => {
    const page = await openEdit(blocks, TREES, after);
    assert.match(await page.locator(".story p").textContent(), pattern);
  });
}

test("a list that feeds a dynamic block shifts the blocks while the resource stays", async () => {
  const page = await openEdit(RULES, ["80", "443"], ["22", "80", "443"]);
  const story = await page.locator(".story p").textContent();
  assert.match(story, /^You added 22\. \S+\.web stays, but its inbound_rule blocks shift.* 80 and 443/);
});

test("200 shifted instances fit in a few rows, and unfold", async () => {
  const nodes = Array.from({ length: 200 }, (_, at) => `n${at}`);
  const page = await openEdit(NODE, nodes, nodes.slice(1));
  await expectStory(page, "You removed n0. n1, n2, n3 and 196 others are rebuilt only because they moved up.");
  assert.equal(await page.locator(".address").count(), 7);
  await page.locator(".address", { hasText: "194 more like these" }).click();
  await page.locator(".address", { hasText: "node[3]" }).waitFor();
  await button(page, "Fold").click();
  await page.locator(".address", { hasText: "node[199]" }).waitFor();
});

test("names stay text, whatever they hold", async () => {
  const page = await openEdit(NODE, ["`a` {because}", "<b>b</b>"], ["<b>b</b>"]);
  await expectStory(page, "You removed `a` {because}. <b>b</b> is rebuilt only because it moved up.");
});

test("the story is told in French and Japanese, and the picture fits a phone", async () => {
  const stories = {
    fr: "Vous avez retiré alder. birch et cedar sont recréés uniquement parce qu’ils sont remontés dans la liste.",
    ja: "alder を削除しました。birch、cedar は、位置が前にずれただけで作り直されます。",
  };
  for (const [locale, story] of Object.entries(stories)) {
    const page = await openEdit(NODE, TREES, TREES.slice(1), { locale, viewport: { width: 360, height: 740 } });
    await expectStory(page, story);
    await eventually(async () => {
      const badge = await page.locator(".address .badge").first().boundingBox();
      assert.ok(badge.x + badge.width <= 360);
      assert.ok(await page.locator(".picture .virtual").evaluate((list) => list.scrollHeight <= list.clientHeight));
    });
  }
});

test("with thousands of instances, a cost is worked out only when asked for", async () => {
  const blocks = data("node", "count = 700 * length(var.nodes)");
  const page = await openEdit(blocks, TREES, TREES);
  await expectPlan(page);
  await button(page, "Work out the cost of removing birch").click();
  await expectCosts(page, ["?", "−700", "?"]);
});
