import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { strFromU8, unzipSync } from "fflate";
import { decodeFragment, encodeFragment } from "../../www/src/share/index.ts";
import { countTrap } from "../unit/lib/scenarios.js";
import { choose, drop, scratch, write } from "./lib/disk.js";
import { eventually, open, test } from "./lib/harness.js";
import { button, expectPlan, expectText, paste } from "./lib/playground.js";
import { dialog, notice, offered, VALUES } from "./lib/sharing.js";

write("project/main.tf", 'variable "size" {}\nmodule "m" {\n  source = "./m"\n  count = var.size\n}\n');
write("project/m/main.tf", 'resource "terraform_data" "x" {}\n');
write("project/terraform.tfvars", Buffer.from("\uFEFFsize = 4 # été\r\n", "utf16le"));
write("project/.terraform/modules/modules.json", "{}");
write("project/logo.png", "");

for (const [how, give] of [
  ["dropped", drop],
  ["chosen", (page, path) => choose(page, "A folder…", path)],
]) {
  test(`a ${how} folder opens beside the draft, with a notice of what was skipped`, async () => {
    const page = await open();
    await paste(page, VALUES, "nodes = []");
    await give(page, join(scratch, "project"));
    await expectPlan(page, 4, 0, 0);
    await expectText(page, VALUES, "size = 4 # été\n");
    await notice(page, /Opened 4 files\. Skipped, as a tool's own: \.terraform\//);
    await page.reload();
    await expectPlan(page, 4, 0, 0);
    await page.goBack();
    await expectText(page, VALUES, "nodes = []");
  });
}

test("a dropped values file joins the project, and Undo takes it out", async () => {
  const page = await open();
  await drop(page, write("few.auto.tfvars", 'nodes = ["alder"]'));
  await expectPlan(page, 0, 0, 2);
  await button(page, "Undo").click();
  await expectPlan(page);
});

test("what can't be opened changes nothing", async () => {
  const page = await open();
  await drop(page, write("broken.zip", "not a zip"));
  await notice(page, "can't be read as a zip");
  await expectPlan(page);
});

test("a lone .tf file joins the project, whatever the encoding of its comments", async () => {
  const page = await open();
  const text = '# été\nresource "terraform_data" "more" {}\n';
  await choose(page, "Files or a zip…", write("more.tf", Buffer.from(text, "latin1")));
  await expectPlan(page, 1, 0, 0);
  await button(page, "Undo").click();
  await expectPlan(page);
});

test("of an opened folder, only what the run reads is shared, until the user ticks more", async () => {
  write("private/main.tf", 'output "size" { value = length(file("keys/read.txt")) }\n');
  write("private/.gitignore", "keys/\nprod.tfvars\n");
  for (const path of [".env", "keys/read.txt", "keys/unread.txt", "prod.tfvars", "notes.md"])
    write(`private/${path}`, "x");
  const page = await open();
  await drop(page, join(scratch, "private"));
  await page.getByText("Changes to Outputs only.").waitFor();
  const shared = async () => {
    const link = await dialog(page).getByRole("textbox", { name: "Link", exact: true }).inputValue();
    return [...(await decodeFragment(new URL(link).hash)).files.keys()].sort();
  };
  await button(page, "Share").click();
  assert.deepEqual(await shared(), ["keys/read.txt", "main.tf"]);
  await dialog(page).getByRole("checkbox", { name: "notes.md" }).check();
  await eventually(async () => assert.deepEqual(await shared(), ["keys/read.txt", "main.tf", "notes.md"]));
});

test("the exported zip holds the files, and opens on the same plan when dropped", async () => {
  const page = await open(await encodeFragment(countTrap));
  await button(page, "Share").click();
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Download zip").click()]);
  const path = join(scratch, download.suggestedFilename());
  await download.saveAs(path);
  const unzipped = unzipSync(readFileSync(path));
  for (const [name, text] of countTrap.files) assert.equal(strFromU8(unzipped[name]), text);

  const other = await open();
  await drop(other, path);
  await expectPlan(other, 2, 0, 3);
});

test("the Markdown holds the files, the plan and the link", async () => {
  const page = await open(await encodeFragment(countTrap));
  await expectPlan(page, 2, 0, 3);
  const post = await offered(page, "Share", "Markdown");
  assert.match(
    post,
    /```hcl\nvariable "nodes"[^]*must be replaced[^]*Plan: 2 to add[^]*\[Open in planground]\(<http.*#v1/,
  );
});
