import assert from "node:assert/strict";
import { assertAccessible, eventually, open, test } from "./lib/harness.js";
import { addFile, button, editor, paste, tab } from "./lib/playground.js";
import { enter } from "./lib/terminal.js";

const card = (page, name) => page.getByRole("region", { name, exact: true });
const expectTexts = (locator, texts) =>
  eventually(async () =>
    assert.deepEqual(
      (await locator.allTextContents()).map((text) => text.trim()),
      texts,
    ),
  );

test("a variable shows the winner and those it beat, each linked to its line", async () => {
  const page = await open();
  await paste(page, "main.tf", 'variable "size" {\n  type    = number\n  default = 1\n}\nvariable "region" {}\n');
  await paste(page, "terraform.tfvars", '# sizes\nsize = 3\nregoin = "eu"\n');
  await addFile(page, "b.auto.tfvars", 'size = "5"\n');
  await tab(page, "Terminal").click();
  await enter(page, "export TF_VAR_size=2 TF_VAR_Size=9");
  await tab(page, "Variables").click();

  const size = card(page, "var.size");
  await expectTexts(size.locator("li .source-link"), [
    "b.auto.tfvars:1",
    "terraform.tfvars:2",
    "TF_VAR_size",
    "default",
  ]);
  await expectTexts(size.locator(".wins code"), ['"5"']);
  await expectTexts(size.locator(".beaten code"), ["3", "2", "1"]);
  await size.getByText("size is converted to 5.").waitFor();
  await card(page, "var.region").getByText("No source gives region a value").waitFor();
  await page.locator(".variables .notice", { hasText: /sets regoin.*Did you mean region\?/ }).waitFor();
  await page.locator(".variables .notice", { hasText: /TF_VAR_Size is ignored.*Did you mean size\?/ }).waitFor();
  await assertAccessible(page);

  await button(size, "terraform.tfvars:2").click();
  await eventually(async () =>
    assert.ok(await editor(page, "terraform.tfvars").evaluate((it) => it.matches(":focus"))),
  );
});

test("each module instance shows what was passed beside what was received", async () => {
  const page = await open();
  await paste(page, "terraform.tfvars", "");
  await paste(
    page,
    "main.tf",
    `module "pot" {
  source   = "./pot"
  for_each = toset(["a", "b"])
  shape    = { name = each.key, litre = 3 }
  colour   = each.key == "a" ? null : "red"
  pin      = "1357"
}\n`,
  );
  await addFile(
    page,
    "pot/main.tf",
    `variable "shape" { type = object({ name = string, litres = optional(number, 2) }) }
variable "colour" {
  default  = "white"
  nullable = false
}
variable "lid" { default = true }
variable "pin" { sensitive = true }\n`,
  );
  await tab(page, "Variables").click();
  const input = (key, name) => card(page, `module.pot["${key}"]`).getByRole("group", { name, exact: true });
  await expectTexts(input("a", "shape").locator("dd"), ['{ litre = 3, name = "a" }', '{ litres = 2, name = "a" }']);
  await expectTexts(input("a", "shape").locator("li"), [
    "shape.litre is dropped, because the type has no such attribute. Did you mean litres?",
    "shape.litres was left out, and is filled in with 2.",
  ]);
  await expectTexts(input("a", "colour").locator("li"), ['colour was null, and is replaced by its default, "white".']);
  await expectTexts(input("b", "colour").locator("dd"), ['"red"', '"red"']);
  await expectTexts(input("b", "lid").locator("dd"), ["Nothing, so the default applies", "true"]);
  await expectTexts(input("b", "pin").locator("dd"), ["(sensitive value)", "(sensitive value)"]);
  await assertAccessible(page);
});

test("broken text leaves the last values in place, marked as old, in Japanese too", async () => {
  const page = await open("", { locale: "ja-JP" });
  await tab(page, "変数").click();
  await page.getByText("採用", { exact: true }).waitFor();
  await paste(page, "terraform.tfvars", "nodes = [");
  await page.getByText("直近の編集にエラーがあるため").waitFor();
  assert.equal(await page.locator(".wins").count(), 1);
});
