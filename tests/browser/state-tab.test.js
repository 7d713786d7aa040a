import { expect } from "@playwright/test";
import assert from "node:assert/strict";
import { assertAccessible, eventually, open, test } from "./lib/harness.js";
import { button, expectPlan, paste, tab } from "./lib/playground.js";
import { enter } from "./lib/terminal.js";

const lines = async (page, kind) =>
  (await page.locator(`.state-file [data-kind="${kind}"] > [lang]`).allTextContents()).map((line) => line.trim());

test("the tab holds the file that state pull prints", async () => {
  const page = await open("", { permissions: ["clipboard-read", "clipboard-write"] });
  await tab(page, "State").click();
  await eventually(async () => assert.equal((await lines(page, "key"))[0], '"index_key": 0,'));
  assert.equal(await page.locator(".state-secrets").count(), 0);
  await button(page.locator(".state-head"), "Copy").click();
  await page.getByText("The state is on the clipboard.").waitFor();
  const copied = await page.evaluate(() => navigator.clipboard.readText());
  assert.equal(JSON.parse(copied).version, 4);

  await tab(page, "Terminal").click();
  assert.equal(`${(await enter(page, "terraform state pull")).output}\n`, copied);
  await enter(page, "rm terraform.tfstate");
  await expectPlan(page, 3, 0, 0);
  await tab(page, "State").click();
  await page.getByText("Nothing is applied yet").waitFor();
});

test("secrets in clear are pointed out, unmarked copies too", async () => {
  const page = await open();
  await paste(page, "terraform.tfvars", 'pin = "s3cret"\n');
  await paste(
    page,
    "main.tf",
    `variable "pin" { sensitive = true }
resource "terraform_data" "till" {
  input = { owner = "Mei", url = "db://admin:\${var.pin}@host" }
}
output "pin" {
  value     = var.pin
  sensitive = true
}\n`,
  );
  await expectPlan(page, 1, 0, 0);
  await button(page, "Apply").click();
  await tab(page, "State").click();
  await page.getByText("3 secrets lie in this file in clear").click();
  assert.deepEqual(await page.locator(".state-secrets button").allTextContents(), [
    "output.pin",
    "terraform_data.till.input.url",
    "terraform_data.till.output.url",
  ]);
  assert.equal(await page.locator(".state-secrets li", { hasText: "not marked sensitive" }).count(), 1);
  // Only the lines near the view are drawn, so each copy is looked at in turn.
  for (const place of ["input", "output"]) {
    await button(page, `terraform_data.till.${place}.url`).click();
    const line = page.locator('.state-file [data-kind="secret"]', { hasText: "db://admin:s3cret@host" });
    await expect(place === "input" ? line.first() : line.last()).toBeInViewport();
  }
  await assertAccessible(page);
});
