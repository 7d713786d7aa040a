import { expect } from "@playwright/test";
import assert from "node:assert/strict";
import { assertAccessible, eventually, open, test } from "./lib/harness.js";
import { button, editor, expectPlan, expectText, paste, tab } from "./lib/playground.js";
import { assertReachable } from "./lib/reach.js";

const VALUES = "terraform.tfvars";
const PHONE = { hasTouch: true, viewport: { width: 390, height: 800 } };
const counted = (list) =>
  `variable "${list}" {}\nresource "terraform_data" "${list}" {\n  count = length(var.${list})\n  triggers_replace = var.${list}[count.index]\n}\n`;

test("the page says what it is for and what to try, and then shows the edit both ways", async () => {
  for (const options of [{}, { viewport: { width: 900, height: 800 } }, PHONE]) {
    const page = await open("", options);
    await expect(page.getByText("See what Terraform would do").locator("visible=true")).toBeInViewport();
    await expect(page.getByText("Remove the first item")).toBeInViewport();
    await button(page, "Remove alder").click();
    await expect(page.locator(".both-ways > p")).toHaveText([
      /^count.*alder.*birch, cedar/,
      /^for_each.*birch, cedar.*alder/,
    ]);
    await page.close();
  }
});

test("code pasted over the example starts from an empty state, and Undo brings the example back", async () => {
  const page = await open();
  await expectPlan(page);
  await paste(page, "main.tf", 'resource "terraform_data" "mine" {}');
  await expectPlan(page, 1, 0, 0);
  assert.equal(await page.locator(".status .badge.warning").count(), 0);
  await button(page, "Undo").click();
  await expectPlan(page);
  await expectText(page, VALUES, 'nodes = ["alder", "birch", "cedar"]\n');
});

test("each starter is applied, and has the trap", async () => {
  const page = await open();
  for (const [name, item] of [
    ["AWS", "10.0.1.0/24"],
    ["Azure", "web"],
    ["Google", "uploads"],
    ["No cloud", "alder"],
  ]) {
    await button(page, "Open").click();
    await button(page, name).click();
    await button(page, `Remove ${item}`).waitFor();
    await expectPlan(page);
    await button(page, `Remove ${item}`).click();
    await expectPlan(page, 2, 0, 3);
    assert.equal(await page.locator(".status .badge.warning").count(), 0);
  }
});

test("a notice covers nothing, and goes with the next edit", async () => {
  const page = await open();
  await button(page, "Remove alder").click();
  await expectPlan(page, 2, 0, 3);
  await button(page, "Apply").click();
  const notice = page.locator(".toasts .notice");
  await eventually(async () => {
    const [toast, plan] = [await notice.boundingBox(), await page.locator(".output").boundingBox()];
    assert.ok(toast.y >= plan.y + plan.height);
  });
  await notice.hover();
  await page.keyboard.press("ControlOrMeta+Z");
  await notice.waitFor({ state: "detached" });
});

test("the completion list closes at a whole name, and at a press elsewhere", async () => {
  const page = await open("", PHONE);
  const list = page.locator(".cm-tooltip-autocomplete");
  await expectPlan(page);
  await editor(page, "main.tf").focus();
  await page.keyboard.press("ControlOrMeta+End");
  await page.keyboard.type("locals { a = var.no", { delay: 60 });
  await list.waitFor();
  await page.keyboard.type("des");
  await list.waitFor({ state: "detached" });
  await page.keyboard.press("Control+Space");
  await list.waitFor();
  await page.locator(".brand").tap();
  await list.waitFor({ state: "detached" });
});

test("with three lists, the editor still shows what a chip changes", async () => {
  const page = await open();
  const lists = ["users", "zones", "ports"];
  await paste(page, "main.tf", lists.map(counted).join(""));
  await paste(
    page,
    VALUES,
    lists.map((name) => `${name} = [\n  "${name}1",\n  "${name}2",\n  "${name}3",\n]\n`).join(""),
  );
  await button(page, "Remove ports1").click();
  await expectPlan(page, 2, 0, 3);
  await expect(editor(page, VALUES).getByText('"ports2"')).toBeInViewport();
  assert.ok((await page.locator(".values .cm-scroller").boundingBox()).height > 5 * 20);
  await assertReachable(page);
});

test("long names are shown by the part in which they differ", async () => {
  const page = await open();
  const users = Array.from({ length: 30 }, (_, at) => `firstname.lastname${at + 1}@engineering.example.com`);
  await paste(page, "main.tf", counted("users"));
  await paste(page, VALUES, `users = ${JSON.stringify(users)}`);
  await button(page, `Remove ${users[0]}`).click();
  await expectPlan(page, 29, 0, 30);
  await expect(page.locator(".address-item code").first()).toHaveText("…ame1@en…");
  await expect(page.locator(".address").nth(4)).toBeInViewport();
  await assertAccessible(page);
});

test("there is one history, for chips, editors and the example's switch", async () => {
  const page = await open();
  await button(page, "Remove alder").click();
  await expectPlan(page, 2, 0, 3);
  await button(page, "for_each").click();
  await expectPlan(page, 0, 0, 1);
  await editor(page, "main.tf").press("ControlOrMeta+Z");
  await expectPlan(page, 2, 0, 3);
  await button(page, "Remove birch").press("ControlOrMeta+Z");
  await expectPlan(page);
  await editor(page, VALUES).press("ControlOrMeta+Z");
  await expectText(page, VALUES, 'nodes = ["alder", "birch", "cedar"]\n');
});

test("a tapped value's card goes with its plan, and the editor opens at its left edge", async () => {
  const page = await open("", PHONE);
  await button(page, "Remove alder").tap();
  await expectPlan(page, 2, 0, 3);
  assert.deepEqual(await page.locator(".cm-scroller").evaluateAll((all) => all.map((one) => one.scrollLeft)), [0, 0]);
  await page.locator(".cm-line", { hasText: "count = length" }).getByText("length").tap();
  await page.locator(".hover-card").waitFor();
  await button(page, "Apply").tap();
  await page.locator(".hover-card").waitFor({ state: "detached" });
});

test("a cycle is drawn whole, in red and in view, also among resources only", async () => {
  const page = await open();
  const chain = Array.from({ length: 12 }, (_, at) => `  v${at + 1} = local.v${at}\n`).join("");
  const waiting = (name, other) =>
    `resource "terraform_data" "${name}" {\n  input = local.v12\n  depends_on = [terraform_data.${other}]\n}\n`;
  await paste(page, "main.tf", `locals {\n  v0 = 0\n${chain}}\n${waiting("a", "b")}${waiting("b", "a")}`);
  await tab(page, "Graph").click();
  const [red, arrows] = [page.locator(".graph-node.cyclic"), page.locator(".graph svg > path.cyclic")];
  for (const isResourcesOnly of [false, true]) {
    await page.getByLabel("Resources only").setChecked(isResourcesOnly);
    await expect(arrows).toHaveCount(2);
    for (const part of [...(await red.all()), ...(await arrows.all())])
      await expect(part).toBeInViewport({ ratio: 0.99 });
  }
  await page.getByLabel("Resources only").uncheck();
  await paste(page, "main.tf", "locals {\n  me = local.me\n}");
  await expect(arrows).toHaveCount(1);
  await expect(arrows).toBeInViewport({ ratio: 0.99 });
});
