import assert from "node:assert/strict";
import { eventually, newProfile, open, site, test } from "./lib/harness.js";
import { button, editor, expectPlan, expectText, paste, textOf } from "./lib/playground.js";

const VALUES = "terraform.tfvars";
const row = (page, address) => page.locator(".address", { hasText: address });

async function openExample() {
  const page = await open();
  await expectPlan(page);
  return page;
}

test("removing the first name rebuilds the others under count, and not under for_each", async () => {
  const page = await openExample();
  await button(page, "Remove alder").click();
  await expectPlan(page, 2, 0, 3);
  await expectText(page, VALUES, 'nodes = ["birch", "cedar"]\n');
  assert.match(await row(page, "node[0]").textContent(), /alder.*birch.*replace/);
  assert.match(await row(page, "node[2]").textContent(), /cedar.*destroy/);
  await page.getByText("# terraform_data.node[0] must be replaced").waitFor();

  await button(page, "for_each").click();
  await expectPlan(page, 0, 0, 1);
  assert.match(await row(page, 'node["alder"]').textContent(), /destroy/);
});

test("the editors stand side by side, in colour, and so is the plan", async () => {
  const page = await openExample();
  await eventually(async () => {
    const [left, right] = await Promise.all(["main.tf", VALUES].map((path) => editor(page, path).boundingBox()));
    assert.ok(left.x + left.width <= right.x && left.y === right.y);
  });
  const colour = (locator) => locator.first().evaluate((element) => getComputedStyle(element).color);
  const plain = await colour(editor(page, "main.tf"));
  assert.notEqual(await colour(editor(page, "main.tf").getByText("resource", { exact: true })), plain);
  await button(page, "Remove alder").click();
  assert.notEqual(
    await colour(page.locator(".plan [data-accent=delete]")),
    await colour(page.locator(".plan [data-accent=create]")),
  );
});

test("each keystroke replans; broken text is underlined and keeps the last plan, marked stale", async () => {
  const page = await openExample();
  await paste(page, VALUES, '# 🌲 森\nnodes = ["alder", "birch"]');
  await expectPlan(page, 0, 0, 1);
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.type(", oak");
  await page.getByText("Error: Variables not allowed").waitFor();
  await eventually(async () =>
    assert.equal(await editor(page, VALUES).locator(".cm-lintRange-error").textContent(), "oak"),
  );
  await page.getByRole("status").getByText("Stale").waitFor();
  await page.locator(".plan.stale").getByText("# terraform_data.node[2] will be destroyed").waitFor();
  assert.equal(await button(page, "Apply").getAttribute("aria-disabled"), "true");

  for (let left = 3; left > 0; left--) await page.keyboard.press("Backspace");
  await page.keyboard.type('"oak"');
  await expectPlan(page, 1, 0, 1);
  assert.equal(await page.locator(".cm-lintRange-error, .stale").count(), 0);
});

test("an error links to its line", async () => {
  const page = await openExample();
  await paste(page, "main.tf", 'variable "nodes" {}\n\noutput "first" {\n  value = var.node\n}\n');
  await button(page, "main.tf:4").click();
  await eventually(async () =>
    assert.equal(await page.locator(".cm-focused .cm-revealed").textContent(), "  value = var.node"),
  );
});

test("clicking an address shows its diff and its source", async () => {
  const page = await openExample();
  await row(page, "node[1]").click();
  await page.getByText("does not change").waitFor();
  await button(page, "Remove alder").click();
  await expectPlan(page, 2, 0, 3);
  await row(page, "node[2]").click();
  await eventually(async () => {
    const header = page.locator(".plan .selected").first();
    assert.match(await header.textContent(), /node\[2\] will be destroyed/);
    const [line, pane] = await Promise.all([header.boundingBox(), page.locator(".plan").boundingBox()]);
    assert.ok(line.y >= pane.y && line.y + line.height <= pane.y + pane.height);
    const source = await page.locator(".cm-revealed").allTextContents();
    assert.deepEqual([source[0], source.at(-1)], ['resource "terraform_data" "node" {', "}"]);
  });
});

test("Apply makes a new baseline; Undo, Redo and Reset go back and forth", async () => {
  const page = await openExample();
  await button(page, "Remove alder").click();
  await button(page, "Apply").click();
  await page.getByText("Apply complete! Resources: 2 added, 0 changed, 3 destroyed.").waitFor();
  await expectPlan(page);
  await button(page, "Remove birch").click();
  await expectPlan(page, 1, 0, 2);
  await button(page, "Undo").click();
  await expectPlan(page);
  await button(page, "Undo").click();
  await expectPlan(page, 2, 0, 3);
  await button(page, "Redo").click();
  await expectPlan(page);
  await button(page, "Reset").click();
  await expectText(page, VALUES, 'nodes = ["alder", "birch", "cedar"]\n');
  await page.keyboard.press("ControlOrMeta+Z");
  await expectText(page, VALUES, 'nodes = ["birch", "cedar"]\n');
});

test("a plan of 3,000 instances draws only what is in view, and scrolls to its end", async () => {
  const page = await openExample();
  await paste(page, "main.tf", 'variable "nodes" {}\nresource "terraform_data" "many" {\n  count = 3000\n}\n');
  await expectPlan(page, 3000, 0, 3);
  assert.ok((await page.locator(".plan-line, .address").count()) < 200);
  for (const list of await page.locator(".virtual").all()) await list.evaluate((element) => (element.scrollTop = 1e7));
  await page.locator(".plan").getByText("Plan: 3000 to add").waitFor();
  await row(page, "many[2999]").waitFor();

  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await button(page, "Copy the plan").click();
  await page.getByText("The plan is copied.").waitFor();
  const copied = await page.evaluate(() => navigator.clipboard.readText());
  assert.equal(copied.match(/will be created/g).length, 3000);
});

// No input is known to crash or hang the engine, so the worker is served with a fault that a comment sets off.
const FAULT = `addEventListener("message", ({ data }) => {
  const text = data.project?.files.get("main.tf") ?? "";
  while (text.includes("# hang"));
  if (text.includes("# crash")) data.project = "not a project";
});`;

for (const [comment, words] of [
  ["# crash", "The engine crashed"],
  ["# hang", "This took too long"],
]) {
  test(`after "${words}", the text is kept and the next edit is planned`, async () => {
    const profile = await newProfile();
    await profile.route(/worker-[^/]*\.js$/, async (route) => {
      const response = await route.fetch();
      await route.fulfill({ response, body: FAULT + (await response.text()) });
    });
    const page = await profile.newPage();
    await page.goto(site.url);
    await expectPlan(page);
    const config = await textOf(page, "main.tf");
    await paste(page, "main.tf", config + comment);
    await page.getByRole("alert").getByText(words).waitFor();
    await page.getByRole("status").getByText("Stale").waitFor();
    await expectText(page, "main.tf", config + comment);

    await paste(page, "main.tf", config);
    await button(page, "Remove alder").click();
    await expectPlan(page, 2, 0, 3);
    assert.equal(await page.getByRole("alert").count(), 0);
  });
}
