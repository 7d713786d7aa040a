// From a repository's folder to a patch. With TERRAFORM_BIN naming the folder of a real `terraform` that can find the
// random provider, that one judges the patch; otherwise the engine does.

import { expect as quickly } from "@playwright/test";
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { choose, drop, scratch, write } from "./lib/disk.js";
import { assertAccessible, eventually, newProfile, open, site, test } from "./lib/harness.js";
import { addFile, button, editor, expectPlan, tab } from "./lib/playground.js";
import { dialog, notice } from "./lib/sharing.js";
import { DIST } from "./lib/site.js";

const expect = quickly.configure({ timeout: 30_000 });
const fixture = (path) => fileURLToPath(new URL(`../fixtures/${path}`, import.meta.url));
const select = (page, name, value) => page.getByRole("combobox", { name }).selectOption(value);

function checkout(name) {
  const top = join(scratch, name);
  cpSync(fixture("repository"), top, { recursive: true });
  cpSync(fixture("repository-states/prod.tfstate"), join(top, "envs/prod/terraform.tfstate"));
  execFileSync("git", ["init", "--quiet"], { cwd: top });
  return top;
}

async function opened(name, root) {
  const page = await open();
  await drop(page, checkout(name));
  await select(page, "Root module", root);
  return page;
}

function planOf(folder) {
  const run = (program, ...args) => execFileSync(program, args, { cwd: folder, encoding: "utf8" });
  const { TERRAFORM_BIN } = process.env;
  if (!TERRAFORM_BIN)
    return run(process.execPath, join(DIST, "cli/planground.js"), "plan", ".", "-var-file=prod.tfvars");
  run(join(TERRAFORM_BIN, "terraform"), "init");
  return run(join(TERRAFORM_BIN, "terraform"), "plan", "-no-color", "-var-file=prod.tfvars");
}

test("a repository, its state, a removed item, a conversion and a patch that only moves what is kept", async () => {
  const top = checkout("whole");
  const profile = await newProfile();
  const requests = [];
  profile.on("request", (request) => requests.push(request));
  const page = await profile.newPage();
  await page.goto(site.url);
  await drop(page, top);
  await select(page, "Root module", "envs/prod");
  await select(page, "Values file", "envs/prod/prod.tfvars");
  await expectPlan(page, 6, 0, 0);
  await button(page, "Add your state").click();
  await button(page, "Use terraform.tfstate").click();
  await expectPlan(page);
  await assertAccessible(page);
  await button(page, "Remove ann").click();
  await expectPlan(page, 4, 0, 6);
  await assertAccessible(page);
  await button(page, "Convert to for_each").first().click();
  await button(page, "Accept").click();
  await expectPlan(page, 0, 0, 2);
  await button(page, "Take it home").click();
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Download the patch").click()]);

  execFileSync("git", ["apply", await download.path()], { cwd: top });
  const plan = planOf(join(top, "envs/prod"));
  assert.equal(plan.match(/has moved to/g).length, 4);
  assert.deepEqual(plan.match(/\S+(?= will be | must be )/g), [
    'module.team.random_password.login["ann"]',
    'module.team.terraform_data.account["ann"]',
  ]);
  assert.deepEqual(
    requests.filter((request) => request.method() !== "GET" || !request.url().includes(site.origin)),
    [],
  );

  await page.reload();
  await button(page, "Add your state").waitFor();
  await expectPlan(page, 4, 0, 0);
});

test("a root that lacks values offers samples", async () => {
  const page = await opened("samples", "envs/dev");
  await page.getByRole("textbox", { name: "guests" }).fill('["x"]');
  await assertAccessible(page);
  await button(page, "Plan with these values").click();
  await expectPlan(page, 2, 0, 0);
});

test("an absent module makes the plan partial until its folder is added", async () => {
  const page = await opened("absent", "envs/cloud");
  await expect(page.locator(".status")).toContainText("Partial");
  await drop(page, fixture("repository-states/cloud.show.json"));
  await button(page, "Use cloud.show.json").click();
  await expectPlan(page);
  await drop(page, fixture("logs-module"));
  await button(page, "Use as example/logs/aws").click();
  await expect(page.locator(".status")).not.toContainText("Partial");
  await expectPlan(page);
});

test("a damaged state is refused with its cause, and a large one opens", async () => {
  const page = await opened("states", "envs/prod");
  await select(page, "Values file", "envs/prod/prod.tfvars");
  const text = readFileSync(fixture("repository-states/prod.tfstate"), "utf8");
  await choose(page, "Files or a zip…", write("cut.tfstate", text.slice(0, 999)));
  await button(page, "Use cut.tfstate").click();
  await notice(dialog(page), "ends in the middle");
  await page.keyboard.press("Escape");
  await expectPlan(page, 6, 0, 0);

  const state = JSON.parse(text);
  const instances = Array.from({ length: 10_000 }, (_, at) => ({
    index_key: at,
    schema_version: 0,
    attributes: { id: `${at}`, body: "x".repeat(5300) },
  }));
  state.resources.push({
    mode: "managed",
    type: "other_thing",
    name: "many",
    provider: 'provider["example.org/a/other"]',
    instances,
  });
  await choose(page, "Files or a zip…", write("large.tfstate", JSON.stringify(state)));
  await button(page, "Use large.tfstate").click();
  await expect(page.locator(".status strong")).toContainText("10000 to destroy", { timeout: 120_000 });
});

test("the tree, the search and F12 lead to other files, and a pane can fill the window", async () => {
  const page = await opened("files", "envs/prod");
  await select(page, "Values file", "envs/prod/prod.tfvars");
  await expectPlan(page, 6, 0, 0);
  const tree = page.getByRole("navigation", { name: "Files" });
  await tree.getByRole("searchbox").fill("KEEPERS");
  await tree.getByRole("button", { name: /keepers/ }).click();
  await expect(editor(page, "modules/team/main.tf")).toBeFocused();
  await tab(page, "main.tf").click();
  await tree.getByRole("searchbox").fill("module.team.size");
  await tree.getByRole("button", { name: /module\.team/ }).click();
  await expect(editor(page, "envs/prod/main.tf")).toBeFocused();
  await page.keyboard.press("End");
  await page.keyboard.press("F12");
  await expect(page.locator(".cm-revealed")).toHaveText('output "size" {');
  await expect(editor(page, "modules/team/main.tf")).toBeVisible();

  await button(page, "Let the editor fill the window").click();
  await eventually(async () => {
    const { width, height } = await page.locator(".pane.config").boundingBox();
    assert.ok(width === 1280 && height > 600, `${width} × ${height}`);
  });
  await button(page, "Let the editor fill the window").click();
  await expect(tab(page, "Plan")).toBeVisible();
});

test("a file that Terraform won't read is marked, a values file gets its ending, and Escape ends only a rename", async () => {
  const page = await open();
  await addFile(page, "variables");
  await expect(page.locator(".config .badge")).toHaveText("not read by Terraform");
  await button(page, "Add a values file").click();
  await page.getByRole("textbox", { name: "Path" }).fill("prod");
  await button(page, "Add").click();
  await expect(page.locator(".pane.values").locator('[aria-label*="prod.tfvars"].cm-content')).toBeVisible();
  await button(page, "Rename or delete files").click();
  await button(page, "Rename variables").click();
  await expect(dialog(page).getByRole("textbox")).toBeFocused();
  await page.keyboard.press("Escape");
  await expect(button(page, "Rename variables")).toBeVisible();
});
