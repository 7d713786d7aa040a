import assert from "node:assert/strict";
import { assertAccessible, eventually, open, test } from "./lib/harness.js";
import { addFile, button, expectPlan, expectText, paste, tab } from "./lib/playground.js";

const expectIn = (locator, text) => eventually(async () => assert.equal(await locator.textContent(), text));
const field = (page, name) => page.getByRole("textbox", { name });

test("files and folders are added, renamed and deleted", async () => {
  const page = await open();
  await addFile(page, "modules/web/main.tf", 'resource "terraform_data" "inner" {}\n');
  await addFile(page, "calls.tf", 'module "web" {\n  source = "./modules/web"\n}\n');
  await expectPlan(page, 1, 0, 0);

  await button(page, "Rename or delete files").click();
  await button(page, "Rename modules/web").click();
  await assertAccessible(page);
  await field(page, "New path of modules/web").fill("site");
  await page.keyboard.press("Enter");
  await page.keyboard.press("Escape");
  await page.locator(".problem.error").waitFor();
  await paste(page, "calls.tf", 'module "web" {\n  source = "./site"\n}\n');
  await expectPlan(page, 1, 0, 0);

  await button(page, "Rename or delete files").click();
  await button(page, "Delete site").click();
  await button(page, "Delete calls.tf").click();
  await button(page, "Close").click();
  await expectPlan(page);
  await button(page, "Undo").click();
  await button(page, "Undo").click();
  await tab(page, "site/main.tf").click();
  await expectText(page, "site/main.tf", 'resource "terraform_data" "inner" {}\n');
});

test("a path that is taken or leaves the project is refused", async () => {
  const page = await open();
  await button(page, "Add a configuration file").click();
  for (const [path, words] of [
    ["main.tf", "has this name already"],
    ["../x.tf", "inside the project"],
    ["main.tf/x.tf", "has this name already"],
    [" ", "Type a name"],
  ]) {
    await field(page, "Path").fill(path);
    await page.keyboard.press("Enter");
    await page.getByRole("alert").getByText(words).waitFor();
  }
  await button(page, "Close").click();
  assert.ok(await button(page, "Add a configuration file").evaluate((element) => element.matches(":focus")));
});

test("each values file says whether it is loaded, and a list edit writes to the one that wins", async () => {
  const page = await open();
  const loading = page.locator(".values-foot .badge");
  await expectIn(loading, "loaded automatically");
  await addFile(page, "prod.tfvars", 'nodes = ["alder", "birch"]\n');
  await expectIn(loading, "not loaded");
  await expectPlan(page);
  await button(page, "Load it with -var-file").click();
  await expectIn(loading, "loaded by an option");
  assert.deepEqual(await page.locator(".file-loading").allTextContents(), ["auto", "-var-file"]);
  await expectPlan(page, 0, 0, 1);

  await tab(page, "terraform.tfvars").click();
  await button(page, "Remove birch").click();
  await expectText(page, "prod.tfvars", 'nodes = ["alder"]\n');
  await tab(page, "terraform.tfvars").click();
  await expectText(page, "terraform.tfvars", 'nodes = ["alder", "birch", "cedar"]\n');
});

test("run options are ordered, shown as a command line, and written to by a list edit", async () => {
  const page = await open();
  const command = page.locator(".command-line");
  await paste(page, "terraform.tfvars", "");
  await button(page, "Run options").click();
  await button(page, "Add an environment variable").click();
  await field(page, "Name of environment variable 1").fill("TF_VAR_nodes");
  await field(page, "Value of environment variable 1").fill('["alder", "birch", "cedar", "elm"]');
  await expectPlan(page, 1, 0, 0);
  await button(page, "Remove elm").click();
  await expectIn(command, `TF_VAR_nodes='["alder", "birch", "cedar"]' terraform plan`);
  await button(page, "Remove environment variable 1").click();

  for (const [position, value] of ['nodes=["alder"]', 'nodes=["alder", "birch"]'].entries()) {
    await button(page, "Add -var").click();
    await field(page, `Value of option ${position + 1}`).fill(value);
  }
  await expectPlan(page, 0, 0, 1);
  await assertAccessible(page);
  await button(page, "Move option 2 up").click();
  await expectPlan(page, 0, 0, 2);
  await button(page, "Remove alder").click();
  await expectIn(command, `terraform plan -var 'nodes=["alder", "birch"]' -var 'nodes=[]'`);
});
