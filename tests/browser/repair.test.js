import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { example } from "../../www/src/model/index.ts";
import { afterTest, assertAccessible, eventually, open, test } from "./lib/harness.js";
import { button, expectPlan, paste, textOf } from "./lib/playground.js";

const CONVERT = "Convert to for_each";
const config = (name, ...lines) =>
  `variable "nodes" {}\n\nresource "terraform_data" "${name}" {\n${lines.map((line) => `  ${line}\n`).join("")}}\n`;

async function applied(main, values) {
  const page = await open("");
  await paste(page, "main.tf", main);
  if (values) await paste(page, "terraform.tfvars", values);
  await eventually(async () => {
    await button(page, "Apply").click();
    assert.equal(await page.locator(".status strong").textContent(), "No changes.");
  });
  return page;
}

test("the shift is repaired in one step, which can be undone", async () => {
  const page = await open("");
  await button(page, "Remove alder").click();
  await expectPlan(page, 2, 0, 3);
  const before = await textOf(page, "main.tf");
  await button(page, CONVERT).click();
  const dialog = page.getByRole("dialog", { name: CONVERT });
  await dialog.getByText("Plan: 0 to add, 0 to change, 1 to destroy.").waitFor();
  assert.match(await dialog.locator("del").first().textContent(), /^- +count = length\(var.nodes\)/);
  assert.match(await dialog.locator("ins").first().textContent(), /^\+ +for_each = toset\(var.nodes\)/);
  assert.equal(await textOf(page, "main.tf"), before);
  await assertAccessible(page);

  await button(dialog, "Accept").click();
  await expectPlan(page, 0, 0, 1);
  assert.match(await textOf(page, "main.tf"), /# A new name means a new object.*\n {2}triggers_replace = each.value/);
  await button(page, CONVERT).waitFor({ state: "detached" });
  assert.equal(await page.locator(".repairs:focus").count(), 1);
  await button(page, "Undo").click();
  await expectPlan(page, 2, 0, 3);
  assert.equal(await textOf(page, "main.tf"), before);
});

test("a list of objects offers its unique attributes as keys, by keyboard too", async () => {
  const page = await applied(
    config("node", "count = length(var.nodes)", "input = var.nodes[count.index]"),
    'nodes = [{ name = "<b>a", port = 1, on = "y" }, { name = "b", port = 2, on = "y" }]\n',
  );
  await button(page, CONVERT).press("Enter");
  const key = page.getByRole("combobox", { name: "Key" });
  await page.locator("ins", { hasText: 'terraform_data.node["<b>a"]' }).waitFor();
  assert.deepEqual(await key.locator("option").allTextContents(), ["name", "port"]);
  await key.press("ArrowDown");
  await page.locator("ins", { hasText: "item.port => item" }).waitFor();
  await button(page, "Accept").press("Enter");
  await expectPlan(page, 0, 0, 0);
  assert.match(await textOf(page, "main.tf"), /item\.port => item/);
});

test("what stands in the way is said, and nothing is offered", async () => {
  const page = await applied(
    config("node", "count = length(var.nodes)", "input = var.nodes[count.index]"),
    'nodes = ["a", "a"]\n',
  );
  await button(page, CONVERT).click();
  await page.getByRole("dialog").getByText("holds a twice").waitFor();
  assert.equal(await button(page, "Accept").count(), 0);
  await page.keyboard.press("Escape");
  await page.getByRole("dialog").waitFor({ state: "detached" });
  assert.equal(await button(page, CONVERT).evaluate((element) => element.matches(":focus")), true);
});

test("a renamed block is offered a moved block, and a mistyped one is warned of", async () => {
  const page = await applied(config("node", 'input = "a"'));
  const renamed = config("host", 'input = "a"');
  await paste(page, "main.tf", `${renamed}moved {\n  from = terraform_data.nod\n  to = terraform_data.host\n}\n`);
  await page.getByText("Moved block matches nothing").first().waitFor();
  await paste(page, "main.tf", renamed);
  await expectPlan(page, 1, 0, 1);
  await button(page, "Add a moved block").click();
  await page.getByRole("dialog").getByText("1 object moves to its new address and is kept.").waitFor();
  await button(page, "Accept").click();
  await expectPlan(page, 0, 0, 0);
  assert.match(await textOf(page, "main.tf"), /from = terraform_data.node\n {2}to {3}= terraform_data.host/);
});

test("a project that was never applied is converted without a word of moved blocks", async () => {
  const page = await open("");
  await paste(
    page,
    "main.tf",
    'locals { all = ["a", "b"] }\nresource "terraform_data" "x" {\ncount = length(local.all)\ninput = local.all[count.index]\n}',
  );
  await expectPlan(page, 2, 0, 0);
  await button(page, CONVERT).click();
  await button(page, "Accept").waitFor();
  assert.doesNotMatch(await page.getByRole("dialog").textContent(), /\bmoved/);
  await button(page, "Accept").click();
  assert.doesNotMatch(await page.locator(".toasts .notice").textContent(), /\bmoved/);
});

test("the traps are listed with their cost, and converted together", async () => {
  const block = (name, list, argument) =>
    `resource "terraform_data" "${name}" {\n  count = length(var.${list})\n  ${argument} = var.${list}[count.index]\n}\n`;
  const page = await applied(
    `variable "nodes" {}\nvariable "tags" {}\n${block("tag", "tags", "input")}${block("node", "nodes", "triggers_replace")}`,
    'nodes = ["a", "b", "c"]\ntags = ["x", "y"]\n',
  );
  await button(page, "Where are my traps?").click();
  await page.locator(".traps").waitFor();
  const [worst, next] = await page.locator(".traps li").allTextContents();
  assert.match(worst, /^terraform_data.node.*main.tf:7.*2 replaced/);
  assert.match(next, /^terraform_data.tag.*1 changed/);
  await assertAccessible(page);
  await button(page, "Convert them all").click();
  await button(page, "Accept").click();
  await expectPlan(page, 0, 0, 0);
  await button(page, "Remove a").click();
  await button(page, "Remove x").click();
  await expectPlan(page, 0, 0, 2);
});

test("the changes are taken home as a patch that git applies, or as commands", async () => {
  const page = await open("");
  await button(page, "Remove alder").click();
  await button(page, CONVERT).click();
  await button(page, "Accept").click();
  await expectPlan(page, 0, 0, 1);
  await button(page, "Take it home").click();
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Download the patch").click()]);
  const folder = mkdtempSync(join(tmpdir(), "planground-"));
  afterTest(() => rmSync(folder, { recursive: true }));
  for (const [path, text] of example("count").files) writeFileSync(join(folder, path), text);
  execFileSync("git", ["apply", await download.path()], { cwd: folder });
  assert.equal(readFileSync(join(folder, "terraform.tfvars"), "utf8"), 'nodes = ["birch", "cedar"]\n');
  assert.match(readFileSync(join(folder, "main.tf"), "utf8"), /for_each = toset[^]*moved \{/);
  await page.getByRole("tab", { name: "state mv (sh)" }).click();
  await page.getByText(`terraform state mv 'terraform_data.node[1]' 'terraform_data.node["birch"]'`).waitFor();
  await assertAccessible(page);
});

test("a large plan shows its changes first, by module, and can be filtered", async () => {
  const main = (input) =>
    `resource "terraform_data" "idle" {\n  count = 40\n}\nresource "terraform_data" "zone" {\n  input = ${input}\n}\n`;
  const page = await applied(main(1), " ");
  await paste(page, "main.tf", main(2));
  await expectPlan(page, 0, 1, 0);
  const rows = page.locator(".address");
  assert.match((await rows.allTextContents()).join("\n"), /^terraform_data.zone.*\n40 unchanged instances$/);
  await page.getByRole("searchbox", { name: "Filter the addresses" }).fill("IDLE[3");
  await eventually(async () => assert.equal(await rows.count(), 11));
});
