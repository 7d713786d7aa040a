// One script tag makes a course's code blocks run. Each page here is under the documented Content-Security-Policy.

import { expect as quickly } from "@playwright/test";
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { assertAccessible, open, requests, site, test } from "./lib/harness.js";
import { tryLesson } from "./lib/lesson-page.js";
import { button, expectPlan, paste, textOf } from "./lib/playground.js";
import { serveCourse } from "./lib/sharing.js";

const expect = quickly.configure({ timeout: 30_000 });
const FIXTURES = new URL("../fixtures/generators/", import.meta.url);
const CODE = "Code of this block";
const COUNTED = `resource "terraform_data" "node" {\n  count            = length(var.nodes)\n  triggers_replace = var.nodes[count.index]\n}\n`;

const escaped = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
const code = (text, language = "hcl", attributes = "") =>
  `<pre ${attributes}><code class="language-${language}">${escaped(text)}</code></pre>`;

async function course(body, { attributes = "data-enhance", viewport, ...options } = {}) {
  return open(
    await serveCourse(`<script type="module" src="${site.url}embed.js" ${attributes}></script>${body}`, options),
    viewport && { viewport },
  );
}

async function run(page, nth = 0) {
  const count = await page.locator(".light").count();
  await button(page, "Run").nth(nth).click();
  await expect(page.locator(".light")).toHaveCount(count + 1);
  return page.locator(".light").last();
}

for (const name of readdirSync(FIXTURES)) {
  test(`the blocks that ${name.replace(".html", "")} writes run`, async () => {
    await tryLesson(await course(readFileSync(new URL(name, FIXTURES), "utf8")));
  });
}

test("nothing loads until Run is pressed, and fifty blocks share one worker", async () => {
  const page = await course(code(COUNTED).repeat(50));
  await expect(button(page, "Run")).toHaveCount(50);
  await page.mouse.wheel(0, 5000);
  await page.waitForLoadState("networkidle");
  assert.deepEqual(requests, [new URL("embed.js", site.url).pathname]);
  for (let pressed = 0; pressed < 3; pressed++) await expectPlan(await run(page), 3, 0, 0);
  assert.equal(page.workers().length, 1);
});

test("a fragment gets its variable in a file of its own, with chips, and Reset brings the start back", async () => {
  const page = await course(code(COUNTED));
  const block = await run(page);
  await expectPlan(block, 3, 0, 0);
  assert.ok((await block.boundingBox()).height < 450);
  await button(block, "Remove alder").click();
  await expectPlan(block, 2, 0, 3);
  assert.equal(await textOf(block, CODE), COUNTED.trimEnd());
  await button(block, "supplied.tf").click();
  assert.match(await textOf(block, "supplied.tf"), /Supplied by planground[^]*variable "nodes"/);
  await button(block, "Plan").click();
  await expect(block.locator(".plan")).toContainText("must be replaced");
  await assertAccessible(page);

  const [full] = await Promise.all([
    page.context().waitForEvent("page"),
    button(block, "Open in a full page, in a new tab").click(),
  ]);
  await expectPlan(full, 2, 0, 3);
  await button(block, "Reset").click();
  await expectPlan(block, 3, 0, 0);
  await button(block, "Back to the plain block").click();
  await expect(page.locator("pre")).toBeVisible();
});

test("a chip edits a list in bare lines, and a mistake is underlined in the author's own text", async () => {
  const text = `count = length(local.names)\n...\n`;
  const page = await course(code(`locals {\n  names = ["a", "b"]\n}\n${text}`));
  const block = await run(page);
  await expectPlan(block, 2, 0, 0);
  await button(block, "Remove a").click();
  await expect.poll(() => textOf(block, CODE)).toBe(`locals {\n  names = ["b"]\n}\n${text.trimEnd()}`);
  await paste(block, CODE, 'for_each = ["a", "b"]\n');
  await expect(block.locator(".problem")).toContainText("Invalid for_each argument");
  await expect(block.locator(".cm-lintRange-error")).toHaveText('["a", "b"]');
});

test("a block with no resources shows values, and text stays text", async () => {
  const page = await course(code('upper("<img src=x>")\n') + code("> max(1, 2)\n3\n", "console"));
  await expect((await run(page)).locator(".light-values")).toHaveText('upper("<img src=x>")"<IMG SRC=X>"');
  const transcript = await run(page);
  await expect(transcript.locator(".terminal-entry").last()).toHaveText("> max(1, 2)2");
  await expect(transcript.locator(".notice")).toContainText("prints something else");
  await expect(page.locator("img")).toHaveCount(0);
});

test("a later block opens as a plan from the earlier one", async () => {
  const keyed = `resource "terraform_data" "node" {\n  for_each         = toset(var.nodes)\n  triggers_replace = each.key\n}\n`;
  const page = await course(
    code(COUNTED) + code(keyed) + `<div data-planground="group=a">${code(COUNTED)}${code(keyed)}</div>`,
  );
  const alone = await run(page, 1);
  await expectPlan(alone, 3, 0, 0);
  await button(alone, "From the earlier block").click();
  await expectPlan(alone, 3, 0, 3);
  await expectPlan(await run(page, 2), 3, 0, 3);
});

test("an author chooses blocks by selector and by marks", async () => {
  const marked = `<!-- planground: skip -->${code(COUNTED)}${code(`# planground: skip\n${COUNTED}`)}${code(COUNTED, "hcl", 'data-planground="applied"')}`;
  const page = await course(`${code(COUNTED)}<div class="live">${marked}${code("ls -l\n", "sh")}</div>`, {
    attributes: 'data-enhance=".live"',
  });
  await expect(button(page, "Run")).toHaveCount(1);
  await expectPlan(await run(page));
});

test("edits outlast a reload only if the author allows it", async () => {
  for (const [attributes, label, count] of [
    ["data-enhance data-remember", "Run my edits", 1],
    ["data-enhance", "Run", 3],
  ]) {
    const page = await course(code(COUNTED), { attributes });
    const block = await run(page);
    await paste(block, CODE, 'resource "terraform_data" "one" {}\n');
    await expectPlan(block, 1, 0, 0);
    await page.reload();
    await button(page, label).click();
    await expectPlan(page, count, 0, 0);
  }
});

test("it follows the page's theme, and blocks that come and go", async () => {
  const css = "html.night { color: oklch(0.95 0 0); background: #111 }";
  const page = await course(`${code(COUNTED)}<planground-example>${code(COUNTED)}</planground-example>`, { css });
  await expectPlan(page.locator("planground-example"), 3, 0, 0);
  await run(page);
  await expect(page.locator('.playground[data-theme="light"]')).toHaveCount(2);
  await page.evaluate(() => document.documentElement.classList.add("night"));
  await expect(page.locator('.playground[data-theme="dark"]')).toHaveCount(2);
  await page.evaluate((html) => (document.querySelector("main").innerHTML = html), code(COUNTED).repeat(2));
  await expect(button(page, "Run")).toHaveCount(2);
  await expectPlan(await run(page), 3, 0, 0);
});

test("the element has the light layout too, can stay strict, and replays commands", async () => {
  const elements = [
    `<planground-example id="light" layout="light" applied>${code(COUNTED)}</planground-example>`,
    `<planground-example id="strict" strict>${code(COUNTED)}</planground-example>`,
    `<planground-example id="typed" layout="light">${code(COUNTED)}<pre data-commands>terraform apply -auto-approve\nterraform state list</pre></planground-example>`,
  ];
  const page = await course(elements.join(""), { attributes: "", viewport: { width: 1000, height: 2400 } });
  await expectPlan(page.locator("#light"));
  await button(page.locator("#light"), "Remove alder").click();
  await expectPlan(page.locator("#light"), 2, 0, 3);
  await expect(page.locator("#strict .problem").first()).toContainText("Reference to undeclared input variable");
  await expect(page.locator("#typed .terminal-entry").last()).toContainText("terraform_data.node[2]");
});

test("in the full page, one button on the error fills in what is missing", async () => {
  const page = await open();
  await button(page, "Open").click();
  await button(page, "Blank").click();
  await paste(page, "main.tf", COUNTED);
  await button(page, "Fill in what is missing").click();
  await expectPlan(page, 3, 0, 0);
  assert.equal(await textOf(page, "main.tf"), COUNTED);
  await button(page, "Remove alder").click();
  await expectPlan(page, 2, 0, 3);
});

test("an element that a generator has cut off from its files takes them back, and a later one has its line numbers in line", async () => {
  const cutOff = `<p><planground-example applied></p><div data-file="main.tf">${code(COUNTED)}</div>\n<p></planground-example></p>`;
  const page = await course(cutOff.repeat(2), { attributes: "" });
  for (const element of await page.locator("planground-example").all()) {
    await element.evaluate((element) => element.scrollIntoView());
    await expectPlan(element);
    const top = async (selector) =>
      Math.round((await element.locator(".config").locator(selector).last().boundingBox()).y);
    await expect.poll(async () => (await top(".cm-gutterElement")) - (await top(".cm-line"))).toBe(0);
  }
});
