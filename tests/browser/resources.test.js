import assert from "node:assert/strict";
import { project, TREES } from "../unit/lib/list-edits.js";
import { GOOGLE_SERVERS, SCALEWAY_RULES, VENDOR_SERVERS } from "../unit/lib/providers.js";
import { assertAccessible, eventually, open, requests, test } from "./lib/harness.js";
import { button, expectPlan, paste, textOf } from "./lib/playground.js";

async function openWith(blocks, nodes, options) {
  const page = await open("", options);
  for (const [path, text] of project(blocks, nodes).files) await paste(page, path, text);
  return page;
}

test("the opening example has nothing to say about types", async () => {
  const page = await open();
  await expectPlan(page);
  await paste(page, "main.tf", project(GOOGLE_SERVERS, []).files.get("main.tf"));
  await button(page, "How resources are simulated").waitFor();
  await button(page, "Undo").click();
  await button(page, "How resources are simulated").waitFor({ state: "detached" });
});

test("each resource is listed as exact, catalogued or inferred", async () => {
  const page = await openWith(`${VENDOR_SERVERS}${SCALEWAY_RULES}resource "random_pet" "name" {}\n`, ["80"]);
  await button(page, "How resources are simulated").click();
  const listed = (name) => page.getByRole("region", { name }).getByRole("listitem").allTextContents();
  await eventually(async () =>
    assert.deepEqual(await Promise.all(["Exact", "Catalogued", "Inferred"].map(listed)), [
      ["random_pet.name"],
      ["scaleway_instance_security_group.web"],
      ["vendor_compute_instance.vm"],
    ]),
  );
  await assertAccessible(page);
});

test("an update that may be a replacement is marked, and declaring it settles the plan in one step of Undo", async () => {
  const page = await openWith(VENDOR_SERVERS, TREES);
  await button(page, "Apply").click();
  await expectPlan(page);
  await paste(page, "terraform.tfvars", 'nodes = ["birch", "cedar"]\n');
  const doubt = page.locator(".status").getByText("Plan: 0 to add, 2 to change or replace, 1 to destroy.");
  await doubt.waitFor();
  await button(page, "It replaces").click();
  await expectPlan(page, 2, 0, 3);
  await button(page, "Undo").click();

  await button(page, "Choose…").click();
  await page.getByRole("checkbox", { name: "name changes now" }).check();
  await page.getByRole("checkbox", { name: "zone" }).check();
  await assertAccessible(page);
  await button(page, "Add the comment").click();
  await expectPlan(page, 2, 0, 3);
  assert.match(await textOf(page, "main.tf"), /\n# planground: forces_replacement = \[name, zone\]\nresource "vendor/);
  await button(page, "Choose…").waitFor({ state: "detached" });
  await button(page, "Undo").click();
  await doubt.waitFor();
});

test("only the schemas that are named are fetched, and a failed fetch shows no plan until it is tried again", async () => {
  const page = await open();
  await expectPlan(page);
  await page.context().route("**/catalogue/**", (route) => route.abort());
  for (const [path, text] of project(GOOGLE_SERVERS, TREES).files) await paste(page, path, text);
  await page.getByText("could not be fetched").waitFor();
  assert.doesNotMatch(await page.locator(".status").textContent(), /3 to add/);
  await page.context().unroute("**/catalogue/**");
  requests.length = 0;
  await button(page, "Try again").click();
  await expectPlan(page, 3, 0, 3);
  assert.equal(requests.filter((path) => path.includes("/catalogue/google/")).length, 2);
  assert.equal(requests.filter((path) => path.includes("/catalogue/")).length, 2);
  await button(page, "Apply").click();
  await button(page, "Remove alder").click();
  await expectPlan(page, 2, 0, 3);
});

test("a resource is shown with its dynamic blocks written out", async () => {
  const page = await openWith(SCALEWAY_RULES, ["22", "443"]);
  await button(page, "Dynamic blocks written out").click();
  const generated = page.getByRole("dialog").locator(".generated");
  await eventually(async () =>
    assert.deepEqual((await generated.allTextContents()).slice(4), [
      "  inbound_rule {  # inbound_rule.key = 1",
      '    action = "accept"',
      '    port   = "443"',
      "  }",
    ]),
  );
  await assertAccessible(page);
  await page.keyboard.press("Escape");
  await page.getByRole("dialog").waitFor({ state: "detached" });
});

for (const [locale, name, words] of [
  ["fr-FR", "Blocs dynamiques développés", "la collection est vide"],
  ["ja-JP", "dynamic ブロックを展開", "コレクションが空です"],
]) {
  test(`an empty collection is explained in ${locale}`, async () => {
    const page = await openWith(SCALEWAY_RULES, [], { locale });
    await button(page, name).click();
    await page.getByRole("dialog").getByText(words).waitFor();
  });
}
