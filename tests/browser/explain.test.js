import assert from "node:assert/strict";
import { createScenario } from "../../www/src/model/index.ts";
import { encodeFragment } from "../../www/src/share/index.ts";
import { assertAccessible, eventually, open, test } from "./lib/harness.js";
import { button, editor, paste, tab, textOf } from "./lib/playground.js";

const MAIN = `variable "token" {
  default   = "hunter2"
  sensitive = true
}
resource "terraform_data" "node" {
  count = length(local.names)
  input = upper(local.names[count.index])
}
locals {
  names  = ["alder", "<b>birch</b>"]
  header = "Bearer \${var.token}"
  script = "a\\tb \\n"
  first  = terraform_data.node[0].id
}
output "nothing" { value = null }
`;

async function openWith(text, options) {
  const page = await open(await encodeFragment(createScenario({ files: new Map([["main.tf", text]]) })), options);
  if (text === MAIN) await page.locator("[data-instances]").waitFor();
  return page;
}

const card = (page) => page.locator(".hover-card");
const word = (page, text) => editor(page, "main.tf").getByText(text, { exact: true }).first();
const expectAll = (locator, texts) => eventually(async () => assert.deepEqual(await locator.allTextContents(), texts));

test("pointing at an expression gives its type and its value in each instance", async () => {
  const page = await openWith(MAIN);
  await word(page, "upper").hover();
  await expectAll(card(page).locator(".hover-row > *"), [
    "terraform_data.node[0]",
    '"ALDER"',
    "terraform_data.node[1]",
    '"<B>BIRCH</B>"',
  ]);
  await expectAll(card(page).locator(".value-type"), ["string"]);
  await assertAccessible(page);
});

test("a header shows its number of instances, which follows edits and is no part of the text", async () => {
  const page = await openWith(MAIN);
  const header = page.locator("[data-instances]");
  assert.equal(await header.getAttribute("data-instances"), "2 instances");
  assert.equal(await textOf(page, "main.tf"), MAIN);
  await paste(page, "main.tf", MAIN.replace('"alder", ', ""));
  await eventually(async () => assert.equal(await header.getAttribute("data-instances"), "1 instance"));
});

test("the keyboard opens the card, reveals a secret and returns to the editor", async () => {
  const page = await openWith(MAIN);
  await editor(page, "main.tf").focus();
  await page.keyboard.press("ControlOrMeta+Home");
  await page.keyboard.press("ControlOrMeta+i");
  await expectAll(card(page).locator(".value-text"), ["(sensitive value)"]);
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await expectAll(card(page).locator(".value-text"), ['"hunter2"']);
  await page.keyboard.press("Escape");
  await card(page).waitFor({ state: "detached" });
  await page.keyboard.type("#");
  assert.equal(await textOf(page, "main.tf"), `#${MAIN}`);
});

test("a tap opens the card, within a phone's width, and typing closes it", async () => {
  const page = await openWith(MAIN, { hasTouch: true, viewport: { width: 360, height: 740 } });
  await word(page, "upper").tap();
  await card(page).getByText('"ALDER"').waitFor();
  await eventually(async () => {
    const { x, width } = await card(page).boundingBox();
    assert.ok(x >= 0 && x + width <= 360);
  });
  await page.keyboard.type("x");
  await card(page).waitFor({ state: "detached" });
});

test("the Values tab lists values, shows white space, hides secrets and traces unknowns", async () => {
  const page = await openWith(MAIN);
  await tab(page, "Values").click();
  const row = (name) => page.locator(".values-row", { has: button(page, name) });
  await expectAll(row("output.nothing").locator(".value-text"), ["null"]);
  const marks = await row("local.script")
    .locator("[data-space]")
    .evaluateAll((all) => all.map((mark) => mark.dataset.space));
  assert.deepEqual(marks, ["tab", "space", "newline"]);
  assert.doesNotMatch(await page.locator(".values-tab").textContent(), /hunter2/);
  await button(page, "Show the sensitive value of local.header").click();
  await expectAll(row("local.header").locator(".value-text"), ['"Bearer hunter2"']);
  await expectAll(row("var.token").locator(".value-text"), ["(sensitive value)"]);
  await button(page, "Why? The origin of local.first").click();
  await row("local.first").getByText("The provider chooses").waitFor();
  await assertAccessible(page);
  await page.getByRole("searchbox").fill("NAMES");
  await expectAll(page.locator(".values-row dt button"), ["local.names"]);
});

const UNKNOWN_COUNT = `resource "terraform_data" "a" {}
locals { id = terraform_data.a.id }
resource "terraform_data" "b" { count = local.id == "" ? 0 : 1 }
`;

test("an error shows its chain of references, each linked to its line", async () => {
  const page = await openWith(UNKNOWN_COUNT);
  const chain = page.getByRole("list", { name: "Why it is unknown" });
  await expectAll(chain.getByRole("button"), ["main.tf:3", "main.tf:2", "main.tf:1"]);
  await assertAccessible(page);
  await button(chain, "main.tf:2").click();
  await expectAll(page.locator(".cm-revealed"), ["locals { id = terraform_data.a.id }"]);
});

test("a rule that only apply can check says so", async () => {
  const rule = 'postcondition {\n condition = self.id == ""\n error_message = "No."\n}';
  const page = await openWith(`resource "terraform_data" "a" {\n lifecycle {\n ${rule}\n }\n}\n`);
  await button(page, "Apply").click();
  await page.locator(".problem").getByText("Caught by apply").waitFor();
});

test("notes are folded away, apart from the diagnostics", async () => {
  const page = await openWith(MAIN);
  await page.getByText("1 note").click();
  await page.locator(".notes").getByText("for_each = toset(local.names)").waitFor();
  assert.equal(await page.locator(".problem").count(), 0);
  await assertAccessible(page);
});

test("counts, notes and chains speak French and Japanese", async () => {
  for (const [locale, count, note, why] of [
    ["fr", "2 instances", "1 remarque", "Pourquoi cette valeur est inconnue"],
    ["ja", "2 インスタンス", "ヒント 1 件", "値が未確定である理由"],
  ]) {
    const page = await openWith(MAIN, { locale });
    assert.equal(await page.locator("[data-instances]").getAttribute("data-instances"), count);
    await page.getByText(note).waitFor();
    await paste(page, "main.tf", UNKNOWN_COUNT);
    await page.getByRole("list", { name: why }).waitFor();
  }
});
