import assert from "node:assert/strict";
import { createScenario } from "../../www/src/model/index.ts";
import { encodeFragment } from "../../www/src/share/index.ts";
import { assertAccessible, eventually, open, test } from "./lib/harness.js";
import { button, editor, expectPlan, expectText, paste, tab } from "./lib/playground.js";

const block = (forEach) => `variable "names" { default = ["a", "b"] }
resource "terraform_data" "node" {
  for_each = ${forEach}
}`;
const [BROKEN, MENDED] = [block("var.names"), block("toset(var.names)")];
const FIX = "Fix: Write toset(var.names)";

const openWith = async (text, options) =>
  open(await encodeFragment(createScenario({ files: new Map([["main.tf", text]]) })), options);
const hasFocus = (locator) => locator.evaluate((element) => element.getRootNode().activeElement === element);
const expectFocus = (locator) => eventually(async () => assert.ok(await hasFocus(locator)));

test("a problem's card offers its fix, which can be undone", async () => {
  const page = await openWith(BROKEN);
  await button(page, FIX).waitFor();
  await assertAccessible(page);
  await button(page, FIX).click();
  await expectText(page, "main.tf", MENDED);
  await expectPlan(page, 2, 0, 0);
  await expectFocus(editor(page, "main.tf"));
  await button(page, "Undo").click();
  await expectText(page, "main.tf", BROKEN);
});

test("the editor offers the fix to the keyboard and to the pointer", async () => {
  const page = await openWith(BROKEN);
  const offered = button(page.locator(".cm-tooltip"), FIX);
  await button(page, FIX).waitFor();
  await editor(page, "main.tf").focus();
  for (const key of ["ControlOrMeta+End", "ArrowUp", "ControlOrMeta+."]) await page.keyboard.press(key);
  await expectFocus(offered);
  await page.keyboard.press("Enter");
  await expectText(page, "main.tf", MENDED);
  await expectFocus(editor(page, "main.tf"));
  await page.keyboard.press("ControlOrMeta+Z");
  await expectText(page, "main.tf", BROKEN);

  await page.locator(".cm-lintRange-error").first().hover();
  await offered.click();
  await expectText(page, "main.tf", MENDED);
});

test("completion works by keyboard in half-typed text, and Tab still leaves the editor", async () => {
  const page = await openWith(MENDED);
  await page.locator("[data-instances]").waitFor();
  await paste(page, "main.tf", `${MENDED}\nlocals { a = `);
  const selected = page.getByRole("listbox", { name: "Completions" }).getByRole("option", { selected: true });
  const choose = async (typed, shown) => {
    await page.keyboard.type(typed);
    await eventually(async () => assert.equal(await selected.textContent(), shown));
    // A list that has only just opened ignores keys.
    await page.waitForTimeout(150);
    await page.keyboard.press("Enter");
  };
  await choose("tolis", "tolist(value) → list(any)");
  await choose("var.n", "names");
  await expectText(page, "main.tf", `${MENDED}\nlocals { a = tolist(var.names)`);

  await page.keyboard.press("Control+Space");
  await selected.waitFor();
  await page.keyboard.press("Tab");
  assert.equal(await hasFocus(editor(page, "main.tf")), false);
});

test("a list that is still on its way does not open once the editor is left", async () => {
  const page = await openWith(MENDED);
  await page.locator("[data-instances]").waitFor();
  await paste(page, "main.tf", `${MENDED}\nlocals { a = `);
  await editor(page, "main.tf").evaluate((content) => {
    const leave = () => setTimeout(() => content.blur());
    content.addEventListener("input", leave, { once: true });
  });
  await page.keyboard.type("t");
  await page.waitForTimeout(600);
  assert.equal(await page.getByRole("listbox", { name: "Completions" }).count(), 0);
});

test("the Graph tab draws blocks with their instances, linked to the source and the plan", async () => {
  const page = await openWith(`${MENDED}\noutput "all" { value = terraform_data.node }`);
  await tab(page, "Graph").click();
  const graph = page.getByRole("group", { name: "Dependency graph" });
  await graph.getByText("for_each → 2 instances").waitFor();
  assert.deepEqual(await graph.locator(".source-link").allTextContents(), [
    "var.names",
    "terraform_data.node",
    "output.all",
  ]);
  assert.deepEqual(await graph.locator(".graph-needs").allTextContents(), [
    "Needs var.names",
    "Needs terraform_data.node",
  ]);
  assert.equal(await graph.locator("svg > path").count(), 2);
  await assertAccessible(page);

  await page.getByLabel("Fit the width").check();
  await graph.evaluate((element) => (element.style.width = "150px"));
  await eventually(async () =>
    assert.ok(await graph.evaluate((element) => element.scrollWidth <= element.clientWidth)),
  );

  await button(graph, "output.all").click();
  await page.locator(".cm-revealed", { hasText: 'output "all"' }).waitFor();
  await page.getByLabel("Resources only").check();
  await eventually(async () => assert.equal(await graph.getByRole("listitem").count(), 1));
  await graph.getByRole("button", { name: 'terraform_data.node["b"]' }).click();
  await page.locator(".selected", { hasText: 'node["b"] will be created' }).waitFor();
});

test("a graph too large to draw is listed", async () => {
  const chain = Array.from({ length: 200 }, (_, at) => `  v${at + 1} = local.v${at}`);
  const page = await openWith(`locals {\n  v0 = 0\n${chain.join("\n")}\n}`);
  await tab(page, "Graph").click();
  await page.getByText("Too many to draw").waitFor();
  assert.equal(await page.locator(".graph-list li").count(), 201);
});

test("a lesson offers no fix", async () => {
  const page = await open("#lesson=list-refused");
  await page.getByRole("radio").first().check();
  await button(page, "Show the plan").click();
  await paste(page, "main.tf", BROKEN);
  await page.locator(".problem.error", { hasText: "Invalid for_each argument" }).waitFor();
  for (const key of ["ArrowUp", "ControlOrMeta+."]) await page.keyboard.press(key);
  // Outside a lesson the fixes come a quarter of a second after the last key; here nothing marks their absence.
  await page.waitForTimeout(2000);
  assert.equal(await page.locator(".fixes").count(), 0);
});
