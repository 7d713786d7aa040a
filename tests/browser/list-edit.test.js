import assert from "node:assert/strict";
import { eventually, open, test } from "./lib/harness.js";
import { button, expectPlan, expectText, paste } from "./lib/playground.js";

const VALUES = "terraform.tfvars";
const item = (page, name) => button(page, `Rename or move ${name}`);
/** The chips follow the text by one answer of the worker, and until then another item may be in a chip's place. */
async function expectNodes(page, ...names) {
  await expectText(page, VALUES, `nodes = [${names.map((name) => `"${name}"`).join(", ")}]\n`);
  await eventually(async () => assert.deepEqual(await page.locator(".chip-name").allTextContents(), names));
}
const expectFocus = (locator) =>
  eventually(async () => assert.ok(await locator.evaluate((element) => element.matches(":focus"))));

test("items are inserted, renamed, moved and put back with the mouse", async () => {
  const page = await open();
  await button(page, "Add an item to nodes").click();
  await page.getByRole("textbox", { name: "Name of the new item" }).fill("ash");
  await button(page, "Add first").click();
  await expectNodes(page, "ash", "alder", "birch", "cedar");
  await expectPlan(page, 4, 0, 3);

  await item(page, "birch").click();
  await page.getByRole("textbox", { name: "Name of the item" }).fill("beech");
  await button(page, "Rename").click();
  await expectNodes(page, "ash", "alder", "beech", "cedar");

  await item(page, "ash").dragTo(item(page, "cedar"));
  await expectNodes(page, "alder", "beech", "cedar", "ash");
  await item(page, "ash").click();
  await button(page, "Move earlier").click();
  await button(page, "Move earlier").click();
  await expectNodes(page, "alder", "ash", "beech", "cedar");

  await button(page, "Insert before").click();
  await page.keyboard.type("elm\n");
  await expectNodes(page, "alder", "elm", "ash", "beech", "cedar");
  await button(page, "Put back birch").click();
  await expectNodes(page, "alder", "birch", "elm", "ash", "beech", "cedar");
  await button(page, "Undo").click();
  await expectNodes(page, "alder", "elm", "ash", "beech", "cedar");
});

test("the keyboard does the same, and the focus follows", async () => {
  const page = await open();
  await item(page, "alder").press("Alt+ArrowRight");
  await expectNodes(page, "birch", "alder", "cedar");
  await expectFocus(item(page, "alder"));
  await page.keyboard.press("Enter");
  await expectFocus(page.getByRole("textbox", { name: "Name of the item" }));
  await page.keyboard.type("ash\n");
  await expectNodes(page, "birch", "ash", "cedar");
  await expectFocus(item(page, "ash"));
  await page.keyboard.press("Delete");
  await expectFocus(item(page, "cedar"));
  await button(page, "Remove cedar").press("Enter");
  await expectFocus(button(page, "Add an item to nodes"));
  await page.keyboard.press("Enter");
  await expectFocus(page.getByRole("textbox", { name: "Name of the new item" }));
  await page.keyboard.type("elm\n");
  await expectNodes(page, "birch", "elm");
});

test("clicks that come faster than plans each remove the item that was clicked", async () => {
  const page = await open();
  await button(page, "Remove alder").waitFor();
  await page.locator(".chip-remove").evaluateAll((buttons) => buttons.slice(0, 2).forEach((each) => each.click()));
  await expectNodes(page, "cedar");
  await expectPlan(page, 1, 0, 3);
});

const SERVERS = `variable "servers" {
  type = list(object({ name = string, size = number }))
}

resource "terraform_data" "server" {
  count            = length(var.servers)
  triggers_replace = var.servers[count.index].name
}
`;

test("a pasted project shows the diff of a list edit in one click, and keeps its comments", async () => {
  const page = await open();
  const values = (first) =>
    `# The fleet\nservers = [\n${first}  { name = "db", size = 4 }, # big\n  { name = "mail", size = 1 },\n]\n`;
  const pasted = values('  { name = "web", size = 2 },\n');
  await paste(page, "main.tf", SERVERS);
  await paste(page, VALUES, pasted);
  await expectPlan(page, 3, 0, 0);
  await button(page, "Remove web").click();
  await expectPlan(page, 2, 0, 3);
  await expectText(page, VALUES, values(""));
  await page.getByText("applied first").waitFor();

  await button(page, "Put back web").click();
  await expectText(page, VALUES, pasted);
  await expectPlan(page);
});

test("an edit to a default is added to the values file; sets and maps are rows too", async () => {
  const page = await open();
  await paste(page, VALUES, "");
  await paste(
    page,
    "main.tf",
    `variable "zones" {
  type    = set(string)
  default = ["b", "a"]
}
variable "sizes" {
  default = { web = 1, db = 2 }
}
variable "keys" {
  default   = ["hush"]
  sensitive = true
}
resource "terraform_data" "zone" {
  for_each = var.zones
}
`,
  );
  await button(page, "Remove b").click();
  await expectPlan(page, 0, 0, 1);
  await button(page, "Remove web").click();
  await expectText(page, VALUES, 'zones = ["a"]\nsizes = { db = 2 }\n');
  assert.doesNotMatch(await page.locator(".lists").textContent(), /hush/);

  await button(page, "Add an item to sizes").click();
  await page.keyboard.type("db\n");
  await page.getByText("already has the key").waitFor();
});

test("a list typed by hand is compared with what is applied, and a long one has pages", async () => {
  const page = await open();
  const names = ["alder", "birch", ...Array.from({ length: 40 }, (_, index) => `tree${index}`)];
  await paste(page, VALUES, `nodes = ${JSON.stringify(names)}`);
  await button(page, "Later items of nodes").click();
  await button(page, "Remove tree39").click();
  await expectPlan(page, 39, 0, 1);
});
