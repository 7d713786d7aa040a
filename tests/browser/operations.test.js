// Formatting, workspaces, drift, import and provisioners, from the page.

import assert from "node:assert/strict";
import { createScenario, freshlyApplied } from "../../www/src/model/index.ts";
import { encodeFragment } from "../../www/src/share/index.ts";
import { assertAccessible, eventually, open, test } from "./lib/harness.js";
import { button, editor, expectPlan, expectText, paste, tab } from "./lib/playground.js";
import { offered } from "./lib/sharing.js";
import { commandLine, enter } from "./lib/terminal.js";

const VPC =
  'resource "aws_vpc" "main" {\n  cidr_block = "10.0.0.0/16"\n  tags       = { Name = terraform.workspace }\n}\n';

async function openWith(text, prepare = (scenario) => scenario) {
  return open(await encodeFragment(prepare(createScenario({ files: new Map([["main.tf", text]]) }))));
}

test("the button and the key format the open file, as one step of Undo", async () => {
  const [typed, formatted] = ["locals {\na=1\n    bcd= 2\n}\n", "locals {\n  a   = 1\n  bcd = 2\n}\n"];
  const page = await openWith(typed);
  await button(page, "Format (Shift+Alt+F)").click();
  await expectText(page, "main.tf", formatted);
  await button(page, "Undo").click();
  await expectText(page, "main.tf", typed);
  await editor(page, "main.tf").press("Shift+Alt+KeyF");
  await expectText(page, "main.tf", formatted);
  await paste(page, "main.tf", "locals {\n");
  await button(page, "Format (Shift+Alt+F)").click();
  await page.getByText("can’t be formatted yet").waitFor();
});

test("each workspace has its own state, and a link carries them all", async () => {
  const page = await openWith(VPC, freshlyApplied);
  await tab(page, "State").click();
  await button(page, "New workspace").click();
  await page.getByRole("textbox", { name: "Name" }).fill("a/b");
  await button(page, "Create and switch").click();
  await page.getByText("holds only letters").waitFor();
  await assertAccessible(page);
  await page.getByRole("textbox", { name: "Name" }).fill("staging");
  await button(page, "Create and switch").click();
  await expectPlan(page, 1, 0, 0);
  await button(page, "Apply").click();
  await expectPlan(page);

  const other = await open(await offered(page, "Share", "Link"));
  await button(other, "Workspace staging").click();
  await expectPlan(other);
  await other.getByRole("combobox", { name: "Workspace" }).selectOption("default");
  await button(other, "Workspace staging").waitFor({ state: "detached" });
  await expectPlan(other);
});

test("an object that is changed or deleted in the cloud shows in the plan and the addresses, also through a link", async () => {
  const page = await openWith(VPC, freshlyApplied);
  await tab(page, "State").click();
  await button(page, "Change in the cloud").click();
  await page.getByRole("combobox", { name: "Argument, or entry of a map" }).fill("tags.Owner");
  await page.getByRole("textbox", { name: "New value" }).fill("ops");
  await assertAccessible(page);
  await button(page, "Change it").click();
  await expectPlan(page, 0, 1, 0);
  await page.getByText("changed outside Terraform").waitFor();

  const other = await open(await offered(page, "Share", "Link"));
  await expectPlan(other, 0, 1, 0);
  await tab(other, "State").click();
  await button(other, "Change in the cloud").click();
  await button(other, "Delete the object").click();
  await expectPlan(other, 1, 0, 0);
  await button(other, "Apply").click();
  await expectPlan(other);
});

test("the addresses show an import, provisioners, a tainted object and ephemeral resources", async () => {
  const page = await openWith(`import {
  to = terraform_data.old
  id = "abc"
}
resource "terraform_data" "old" {}
resource "terraform_data" "deploy" {
  provisioner "local-exec" { command = "exit 1" }
}
ephemeral "random_password" "a" { length = 8 }
`);
  const addresses = page.locator(".addresses");
  for (const text of ["imported from abc", "runs 1 provisioner", "ephemeral.random_password.a"]) {
    await addresses.getByText(text).waitFor();
  }
  await button(page, "Apply").click();
  await addresses.getByText("tainted").waitFor();
  await expectPlan(page, 1, 0, 1);
});

test("the terminal writes into the editors, and never shows or recalls a sensitive answer", async () => {
  const page = await openWith('variable "token" {\nsensitive = true\n}\n');
  await tab(page, "Terminal").click();
  await enter(page, "terraform fmt");
  await expectText(page, "main.tf", 'variable "token" {\n  sensitive = true\n}\n');
  await enter(page, "terraform plan");
  assert.equal((await enter(page, "tok-91be")).exit, 0);
  assert.doesNotMatch(await page.locator(".output").textContent(), /tok-91be/);
  await commandLine(page).press("ArrowUp");
  await eventually(async () => assert.equal(await commandLine(page).inputValue(), "terraform plan"));
});
