import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { strFromU8, unzipSync } from "fflate";
import { encodeFragment } from "../../www/src/share/index.ts";
import { countTrap } from "../unit/lib/scenarios.js";
import { eventually, open, test } from "./lib/harness.js";
import { button, expectPlan, expectText, paste } from "./lib/playground.js";
import { notice, offered, VALUES } from "./lib/sharing.js";

const scratch = mkdtempSync(join(tmpdir(), "planground-"));
test.afterAll(() => rmSync(scratch, { recursive: true }));

function write(path, content) {
  mkdirSync(dirname(join(scratch, path)), { recursive: true });
  writeFileSync(join(scratch, path), content);
  return join(scratch, path);
}

write("project/main.tf", 'variable "size" {}\nmodule "m" {\n  source = "./m"\n  count = var.size\n}\n');
write("project/m/main.tf", 'resource "terraform_data" "x" {}\n');
write("project/terraform.tfvars", Buffer.from("\uFEFFsize = 4 # été\r\n", "utf16le"));
write("project/.terraform/modules/modules.json", "{}");
write("project/logo.png", "");

/** A real drop, on an editor, of paths on disk. Chromium now and then delivers no drop for so quick a drag. */
async function drop(page, ...files) {
  await page.locator(".cm-content").first().waitFor();
  await page.evaluate(() => addEventListener("drop", () => (window.wasDropped = true), true));
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files, dragOperationsMask: 1 };
  await eventually(async () => {
    for (const type of ["dragEnter", "dragOver", "drop"]) {
      await session.send("Input.dispatchDragEvent", { type, x: 200, y: 140, data });
      await page.waitForTimeout(100);
    }
    await page.waitForFunction(() => window.wasDropped, null, { timeout: 2000 });
  });
}

async function choose(page, name, path) {
  await button(page, "Open").click();
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button(page, name).click()]);
  await chooser.setFiles(path);
}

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
    await notice(page, /Opened 3 files\. \.terraform\/ was skipped.*logo\.png was skipped/);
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
  await choose(page, "Files or a zip…", write("old.tf", Buffer.from("# été", "latin1")));
  await notice(page, "line 1 is not UTF-8");
  await expectPlan(page);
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
