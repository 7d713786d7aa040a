import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createScenario, freshlyApplied, withFile } from "../../www/src/model/index.ts";
import { decodeFragment, encodeFragment } from "../../www/src/share/index.ts";
import { countTrap, files, fragmentOf, seeded } from "../unit/lib/scenarios.js";
import { assertAccessible, eventually, open, site, test } from "./lib/harness.js";
import { button, expectPlan, expectText, paste, tab, textOf } from "./lib/playground.js";
import { dialog, notice, offered, serveCourse, VALUES } from "./lib/sharing.js";

const [frozen] = JSON.parse(readFileSync(new URL("../fixtures/links.json", import.meta.url), "utf8"));
const planText = (page) => page.locator(".plan-line").allTextContents();

test("a copied link shows the same screen in a fresh profile, ids included", async () => {
  const page = await open("", { permissions: ["clipboard-read", "clipboard-write"] });
  await button(page, "Remove alder").click();
  await button(page, "Apply").click();
  await expectPlan(page);
  await button(page, "Remove birch").click();
  await expectPlan(page, 1, 0, 2);
  await button(page, "Share").click();
  await button(page, "Copy link").click();
  await dialog(page).getByText("Copied.").waitFor();
  const link = await page.evaluate(() => navigator.clipboard.readText());
  assert.ok(link.startsWith(`${site.url}#v1.`) && link.length < 2000, link);

  const other = await open(link);
  await expectPlan(other, 1, 0, 2);
  await expectText(other, VALUES, await textOf(page, VALUES));
  await eventually(async () => assert.deepEqual(await planText(other), await planText(page)));
  assert.ok(!site.requests.some((request) => request.includes("v1.")));
});

test("a link carries the run options, the open tab and the open file", async () => {
  const scenario = {
    ...withFile(countTrap, "prod.tfvars", 'nodes = ["alder"]'),
    options: { env: [{ name: "TF_VAR_x", value: "1" }], args: [{ flag: "var-file", value: "prod.tfvars" }] },
    open: ["prod.tfvars"],
    tab: "state",
  };
  const page = await open(await encodeFragment(scenario));
  await expectPlan(page, 0, 0, 2);
  for (const name of ["State", "prod.tfvars"])
    assert.equal(await tab(page, name).getAttribute("aria-selected"), "true");
  assert.deepEqual(await decodeFragment(new URL(await offered(page, "Share", "Link")).hash), scenario);
});

test("a frozen link shows its plan; Back and Forward move between it, its edit and the page before", async () => {
  const page = await open();
  await expectPlan(page);
  await page.goto(site.url + frozen.fragment);
  await expectPlan(page, 2, 0, 3);
  await paste(page, VALUES, "nodes = []");
  await expectPlan(page, 0, 0, 3);
  assert.equal(page.url(), site.url);
  for (const [move, ...counts] of [["goBack", 2, 0, 3], ["goBack"], ["goForward", 2, 0, 3], ["goForward", 0, 0, 3]]) {
    await page[move]();
    await expectPlan(page, ...counts);
  }
});

test("a bad link says what is wrong with it, and the page still works", async () => {
  const page = await open(frozen.fragment.slice(0, -10));
  await notice(page, "cut short");
  for (const [fragment, words] of [
    [frozen.fragment.replace(/.{8}$/, "AAAAAAAA"), "damaged"],
    ["#v2.1.A", "newer release"],
    [fragmentOf(Buffer.alloc(100 << 20, " ")), "too large"],
  ]) {
    await page.goto(site.url + fragment);
    await notice(page, words);
    assert.equal(await page.locator(".toasts .notice").count(), 1);
  }
  await button(page, "Remove alder").click();
  await expectPlan(page, 2, 0, 3);
  await notice(await open("#v1.9", { locale: "fr" }), "tronqué");
  await notice(await open("#v1.9", { locale: "ja" }), "途中で切れて");
});

test("a secret is shared as a stand-in, unless the user asks for the real value", async () => {
  const secret = 'variable "token" {\n  sensitive = true\n  default = "s3cret"\n}';
  const page = await open(await encodeFragment(withFile(countTrap, "secret.tf", secret)));
  for (const [name, field] of [
    ["Share", "Markdown"],
    ["Embed", "Script and element"],
  ]) {
    await button(page, name).click();
    const text = () => dialog(page).getByRole("textbox", { name: field, exact: true }).inputValue();
    await notice(dialog(page), "Stand-ins replace the secrets in secret.tf:3");
    assert.doesNotMatch(await text(), /s3cret/);
    await dialog(page).getByRole("checkbox", { name: "Share the real values" }).check();
    await eventually(async () => assert.match(await text(), /s3cret/));
    await page.keyboard.press("Escape");
  }
});

test("broken text can be shared, even once the network has gone", async () => {
  const page = await open(await encodeFragment(createScenario({ files: files({ "main.tf": "variable {" }) })));
  await page.locator(".problem.error").waitFor();
  await page.context().setOffline(true);
  await button(page, "Share").click();
  await button(page, "Copy link").waitFor();
});

test("a link too long for chat tools comes with a warning", async () => {
  const random = seeded(3);
  const noise = Array.from({ length: 500 }, () => random(1e9).toString(36)).join("\n");
  const page = await open(await encodeFragment(withFile(countTrap, "noise.txt", noise)));
  await button(page, "Share").click();
  await notice(dialog(page), "chat tools");
});

test("hostile text in every field stays text, in the page and in both snippets", async () => {
  const attack = `'"></pre></script></textarea><img src=x onerror=document.title=1><script>document.title=1</script>`;
  const name = "a' onfocus='x' &lt;b&gt; `{{x}}`";
  const config = `# ${attack}
variable "nodes" {}
variable "other" {}
resource "terraform_data" "node" {
  for_each = toset(var.nodes)
  input    = var.other
}
output "o" { value = var.other }
check "c" {
  assert {
    condition     = var.other == ""
    error_message = var.other
  }
}
`;
  const values = `nodes = [${JSON.stringify(attack)}]\nother = ${JSON.stringify(attack)}\n`;
  const plain = createScenario({ files: files({ [`${name}.tf`]: config, [VALUES]: values }) });
  const options = { env: [{ name: attack, value: attack }], args: [{ flag: "var", value: `other=${attack}` }] };
  const full = { ...plain, options, tab: attack, open: [attack] };
  const assertInert = async (scope) => {
    await scope.getByText(attack).first().waitFor();
    assert.equal(await scope.locator("img[src=x], [onerror], [onfocus]").count(), 0);
  };

  const page = await open();
  const snippets = [];
  const snapshot = { state: attack, written: files({ [attack]: attack }) };
  for (const scenario of [{ ...full, applied: { ...full, snapshot } }, freshlyApplied(full), plain]) {
    await page.goto(site.url + (await encodeFragment(scenario)));
    await eventually(async () => assert.equal(await tab(page, "Plan").getAttribute("aria-selected"), "true"));
    for (const each of await page.locator(".output [role=tab]").all()) {
      await each.click();
      await assertInert(page);
    }
    await tab(page, "Plan").click();
    snippets.push(await offered(page, "Embed", "Script and element"), await offered(page, "Embed", "Iframe"));
  }
  assert.equal(await page.title(), "planground");

  const course = await open(await serveCourse(snippets.slice(2).join("")));
  assert.equal(await course.locator("pre[data-file]").first().getAttribute("data-file"), `${name}.tf`);
  assert.equal(await course.locator("pre[data-file]").first().textContent(), config);
  for (const each of await course.locator("main > :is(planground-example, iframe)").all()) {
    await each.scrollIntoViewIfNeeded();
    const scope = (await each.getAttribute("loading")) ? each.contentFrame() : each;
    await expectText(scope, VALUES, values);
    await assertInert(scope.locator(".playground"));
  }
  assert.equal(await course.locator("main > *").count(), 7);
  assert.equal(await course.title(), "Course");
});

for (const [colorScheme, width] of [
  ["light", 1280],
  ["dark", 360],
]) {
  test(`the dialogs are accessible and give the focus back, ${colorScheme} at ${width} px`, async () => {
    const page = await open("", { colorScheme, viewport: { width, height: 740 } });
    await button(page, "Remove alder").click();
    for (const name of ["Open", "Share", "Embed"]) {
      await button(page, name).press("Enter");
      await dialog(page).getByRole("heading", { level: 3 }).first().waitFor();
      await assertAccessible(page);
      await page.keyboard.press("Escape");
      await button(page, name).and(page.locator(":focus")).waitFor();
    }
  });
}
