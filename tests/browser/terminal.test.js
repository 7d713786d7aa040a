import assert from "node:assert/strict";
import { assertAccessible, eventually, open, test } from "./lib/harness.js";
import { button, expectPlan, paste, tab } from "./lib/playground.js";
import { commandLine, enter } from "./lib/terminal.js";

const CONFIG = `variable "names" {
  type = list(string)
}
resource "terraform_data" "node" {
  count            = length(var.names)
  triggers_replace = var.names[count.index]
}
output "first" {
  value = var.names[0]
}
`;

/** Three names, applied. */
async function openTerminal() {
  const page = await open();
  await tab(page, "Terminal").click();
  await enter(page, "rm terraform.tfstate");
  await paste(page, "main.tf", CONFIG);
  await paste(page, "terraform.tfvars", 'names = ["a", "b", "c"]\n');
  assert.equal((await enter(page, "terraform apply -auto-approve")).exit, 0);
  await expectPlan(page);
  return page;
}

const expectDraft = (page, text) => eventually(async () => assert.equal(await commandLine(page).inputValue(), text));

test("apply asks for yes, and changes the page's baseline", async () => {
  const page = await openTerminal();
  await paste(page, "terraform.tfvars", 'names = ["b", "c"]\n');
  assert.equal((await enter(page, "$ terraform plan -detailed-exitcode")).exit, 2);
  assert.equal((await enter(page, "echo $?")).output, "2");
  assert.ok(await page.locator('.terminal-log [data-accent="delete"]').count());

  const asked = await enter(page, "terraform apply");
  assert.match(asked.output, /Plan: 2 to add, 0 to change, 3 to destroy\.[^]*Only 'yes'/);
  assert.equal(asked.exit, undefined);
  await assertAccessible(page);
  assert.deepEqual(await enter(page, "y"), { output: "\nApply cancelled.", notes: "", exit: 1 });
  await expectPlan(page, 2, 0, 3);

  await enter(page, "terraform apply");
  assert.match((await enter(page, "yes")).output, /Apply complete! Resources: 2 added, 0 changed, 3 destroyed/);
  await expectPlan(page);
  await button(page, "Undo").click();
  await expectPlan(page, 2, 0, 3);
});

test("a yes does not approve a plan that was never shown", async () => {
  const page = await openTerminal();
  await paste(page, "terraform.tfvars", 'names = ["a", "b"]\n');
  await enter(page, "terraform apply");
  await paste(page, "terraform.tfvars", 'names = ["a"]\n');
  assert.match((await enter(page, "yes")).notes, /changed while this command waited/);
  await expectPlan(page, 0, 0, 2);
});

test("state mv repairs a shift, and a saved plan goes stale when the page applies", async () => {
  const page = await openTerminal();
  await paste(page, "terraform.tfvars", 'names = ["b", "c"]\n');
  const moves = "terraform state mv 'terraform_data.node[1]' 'terraform_data.node[0]' && \\";
  await enter(page, "terraform state rm 'terraform_data.node[0]'");
  await enter(page, `${moves}\nterraform state mv 'terraform_data.node[2]' 'terraform_data.node[1]'`);
  assert.equal((await enter(page, "terraform state list")).output, "terraform_data.node[0]\nterraform_data.node[1]");
  assert.doesNotMatch((await enter(page, "terraform plan -out=tfplan")).output, /Plan:/);
  await button(page, "Apply").click();
  await expectPlan(page);
  assert.match((await enter(page, "terraform apply tfplan")).notes, /Saved plan is stale/);
});

test("export reaches the page's run options, and apply remembers its -var", async () => {
  const page = await openTerminal();
  await paste(page, "terraform.tfvars", "");
  await enter(page, `export TF_VAR_names='["a"]'`);
  await expectPlan(page, 0, 0, 2);
  await enter(page, `terraform apply -auto-approve -var 'names=["a", "z"]'`);
  await expectPlan(page, 0, 0, 1);
  await enter(page, "unset TF_VAR_names");
  assert.equal((await enter(page, "terraform plan")).output, "var.names");
  assert.match((await enter(page, '["a", "z"]')).output, /No changes/);
});

test("the console takes several lines, and keeps its place across tabs", async () => {
  const page = await openTerminal();
  await enter(page, "terraform console");
  assert.equal((await enter(page, "length([for name in var.names :")).output, "");
  await tab(page, "Plan").click();
  await tab(page, "Terminal").click();
  assert.equal((await enter(page, '  name if name != "a"])')).output, "2");
  assert.match((await enter(page, "var.nmes")).notes, /Did you mean names/);
  await commandLine(page).press("Control+c");
  await page.getByText("exit code 130").waitFor();
  assert.equal((await enter(page, "terraform output -json | jq -r '.first.value'")).output, "a");
});

test("history, completion, and a keyboard that is never trapped", async () => {
  const page = await openTerminal();
  await commandLine(page).fill("half typed");
  await page.keyboard.press("ArrowUp");
  await expectDraft(page, "terraform apply -auto-approve");
  await page.keyboard.press("ArrowDown");
  await expectDraft(page, "half typed");

  await commandLine(page).fill("terraform state sh");
  await page.keyboard.press("Tab");
  await expectDraft(page, "terraform state show ");
  await page.keyboard.press("Tab");
  await expectDraft(page, "terraform state show terraform_data.node");
  await page.locator(".terminal-candidates").getByText("terraform_data.node[2]").waitFor();
  await page.keyboard.type("[1");
  await button(page, "Complete (Tab)").click();
  await expectDraft(page, "terraform state show 'terraform_data.node[1]' ");

  await commandLine(page).fill("");
  await page.keyboard.press("Tab");
  assert.equal(await page.locator(".terminal-buttons :focus").count(), 1);
});

test("what the shell lacks is said plainly, and text stays text", async () => {
  const page = await openTerminal();
  const missing = await enter(page, "vim main.tf");
  assert.match(missing.notes, /vim is not available here/);
  assert.equal(missing.exit, 127);
  assert.equal((await enter(page, "echo '<b>bold</b>'")).output, "<b>bold</b>");
  await commandLine(page).fill("clear");
  await button(page, "Run").click();
  await eventually(async () => assert.equal(await page.locator(".terminal-entry").count(), 0));
});

test("the terminal speaks French, and Terraform stays in English", async () => {
  const page = await open("", { locale: "fr-FR" });
  await tab(page, "Terminal").click();
  assert.match((await enter(page, "terraform validate")).output, /^Success!/);
  await page.getByText("code de sortie 0").waitFor();
});
