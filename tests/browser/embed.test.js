import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { marked } from "marked";
import { encodeFragment } from "../../www/src/share/index.ts";
import { countTrap } from "../unit/lib/scenarios.js";
import { launchFirefox } from "./lib/browsers.js";
import { afterTest, assertAccessible, eventually, newProfile, open, requests, site, test } from "./lib/harness.js";
import { button, editor, expectPlan, expectText, paste, tab } from "./lib/playground.js";
import { allowRunaways, dialog, notice, offered, RUNAWAY, serveCourse, VALUES } from "./lib/sharing.js";

const SCRIPT = `<script type="module" src="${site.url}embed.js"></script>`;
const config = (count) => `resource "terraform_data" "node" {\n  count = ${count}\n}\n`;
const element = (text, attributes = "") =>
  `<planground-example ${attributes}><pre data-file="main.tf">${text}</pre></planground-example>`;
const examples = (page) => page.locator("planground-example");
const trapLink = site.url + (await encodeFragment(countTrap));

/** Opens a page, and notes in `seen` the events and policy violations that reach its document. */
async function openWatched(address, prepare) {
  const profile = await newProfile();
  await prepare?.(profile);
  await profile.addInitScript(() => {
    window.seen = { plan: [], securitypolicyviolation: [], keydown: [], message: [] };
    for (const type of Object.keys(window.seen)) {
      addEventListener(type, (event) => window.seen[type].push(event.detail || event.data || event.violatedDirective));
    }
  });
  const page = await profile.newPage();
  const workers = [];
  page.on("worker", (worker) => workers.push(worker));
  await page.goto(address);
  return { page, workers, seen: () => page.evaluate(() => window.seen) };
}

test("twenty examples on another origin, under the policy, share one worker and one download", async () => {
  const twenty = Array.from({ length: 20 }, (_, index) => SCRIPT + element(config(index + 1))).join("<p>Text.</p>");
  const address = await serveCourse(`<div class="intro"></div>${twenty}`, { css: ".intro { height: 3000px }" });
  const { page, workers, seen } = await openWatched(address);
  await page.waitForLoadState("networkidle");
  const early = requests.filter((path) => !path.includes("preload-helper"));
  assert.deepEqual(early, [new URL("embed.js", site.url).pathname]);

  for (const [index, example] of (await examples(page).all()).entries()) {
    await example.scrollIntoViewIfNeeded();
    await expectPlan(example, index + 1, 0, 0);
  }
  for (const each of await examples(page).last().locator(".output [role=tab]").all()) await each.click();
  await page.waitForLoadState("networkidle");
  assert.equal(workers.length, 1);
  assert.equal(requests.filter((path) => path.endsWith(".wasm")).length, 1);
  const { plan, securitypolicyviolation } = await seen();
  assert.deepEqual(securitypolicyviolation, []);
  assert.equal(new Set(plan.map(({ counts }) => counts.add)).size, 20);
  assert.deepEqual(
    plan.find(({ counts }) => counts.add === 2),
    {
      ok: true,
      counts: { add: 2, change: 0, destroy: 0 },
      headline: "Plan: 2 to add, 0 to change, 0 to destroy.",
      diagnostics: [],
    },
  );
});

test("an example has a width in any layout of its host", async () => {
  const hosts = [
    "display: flex",
    "display: grid; place-items: center",
    "display: flex; flex-direction: column; align-items: center",
    "display: inline-block",
    "display: table",
  ];
  const css = hosts.map((rule, at) => `#host-${at} { ${rule} }`).join("\n");
  const body = hosts.map((_, at) => `<div id="host-${at}">${element(config(1))}</div>`).join("");
  const page = await open(await serveCourse(SCRIPT + body, { css }), { viewport: { width: 800, height: 700 } });
  for (const example of await examples(page).all()) {
    await example.scrollIntoViewIfNeeded();
    await expectPlan(example, 1, 0, 0);
    const { width } = await example.boundingBox();
    assert.ok(width > 700 && width <= 800, `${width} px`);
  }
});

test("a runaway example doesn't stop the others", async () => {
  const address = await serveCourse(SCRIPT + element(RUNAWAY) + element(config(2)));
  const { page } = await openWatched(address, allowRunaways);
  const [runaway, other] = await examples(page).all();
  await notice(runaway, "took too long");
  await expectPlan(other, 2, 0, 0);
  await paste(other, "main.tf", config(3));
  await expectPlan(other, 3, 0, 0);
});

test("without JavaScript the files read as code", async () => {
  const page = await open(await serveCourse(SCRIPT + element(config(1))), { javaScriptEnabled: false });
  assert.equal(await page.locator("pre").innerText(), config(1));
});

test("it leaves the host's address, focus, scroll, storage and shortcuts alone", async () => {
  const body = `${SCRIPT}<input aria-label="Search" autofocus><div></div>${element("", `src="${trapLink}"`)}`;
  const address = await serveCourse(body, { css: "main > div { height: 900px }" });
  const { page, seen } = await openWatched(address);
  await expectPlan(page, 2, 0, 3);
  assert.deepEqual(await page.evaluate(() => [document.activeElement.localName, scrollY]), ["input", 0]);

  await examples(page).scrollIntoViewIfNeeded();
  const host = () =>
    page.evaluate(() => [location.href, history.length, scrollY, localStorage.length, document.head.innerHTML]);
  const before = await host();
  await button(page, "Remove birch").click();
  await expectPlan(page, 1, 0, 3);
  await editor(page, VALUES).pressSequentially("# s/");
  assert.deepEqual(await host(), before);
  assert.deepEqual((await seen()).keydown, []);
});

test("it fits a 600 px column, and styles leak neither way", async () => {
  const body = `${SCRIPT}<button class="button">Host</button>${element("", `src="${trapLink}"`)}`;
  const column = "main { width: 600px }";
  const loud = `html { font-size: 40px } * { color: red; font: italic 30px/3 serif; letter-spacing: 4px; text-align: right;
    text-transform: uppercase; text-indent: 9px; white-space: pre; --surface: red } div, span { border: 5px solid }`;
  const show = async (css, html = body) => open(await serveCourse(html, { css }));
  // Found and read in one step: what loads after the first plan redraws lines, and a detached one has no style.
  const looks = (root, selector) =>
    root.evaluate((root, selector) => {
      const names = "color backgroundColor font letterSpacing textAlign textTransform textIndent whiteSpace width";
      const styles = [...root.querySelectorAll(selector)].map((node) => getComputedStyle(node));
      return styles.map((style) => names.split(" ").map((name) => style[name]));
    }, selector);
  const inner = (page) => looks(page.locator(".playground"), ".toolbar *, .status *, .cm-line, .pane-title");
  const outer = (page) => looks(page.locator("main"), ".button");

  const [calm, noisy] = [await show(column), await show(column + loud)];
  for (const page of [calm, noisy]) await expectPlan(page, 2, 0, 3);
  await eventually(async () => assert.deepEqual(await inner(noisy), await inner(calm)));
  assert.ok((await inner(calm)).length > 20);
  const [alone] = await outer(await show(column, body.replace(SCRIPT, "")));
  assert.deepEqual(await outer(calm), [alone]);
  assert.deepEqual(await calm.locator(".playground").evaluate((box) => [box.offsetWidth, box.scrollWidth <= 600]), [
    600,
    true,
  ]);
  await assertAccessible(calm);
});

test("attributes choose panes, read-only and hidden files, theme and language, also later", async () => {
  const body = `${SCRIPT}<planground-example panes="config values output" readonly="main.tf" hide="setup" theme="dark">
      <pre data-file="main.tf">
        variable "size" {}
        module "m" {
          source = "./setup"
          count  = var.size
        }
      </pre>
      <pre data-file="setup/main.tf">resource "terraform_data" "x" {}</pre>
      <pre data-file="terraform.tfvars">size = 1</pre>
      <pre data-file="terraform.tfvars" data-applied>size = 3</pre>
    </planground-example>`;
  const page = await open(await serveCourse(body, { lang: "ja" }));
  await expectPlan(page, 0, 0, 2);
  await paste(page, "main.tf", "changed");
  await paste(page, VALUES, "size = 4");
  await expectPlan(page, 1, 0, 0);
  await expectText(page, "main.tf", 'variable "size" {}\nmodule "m" {\n  source = "./setup"\n  count  = var.size\n}\n');
  assert.equal(await tab(page, "setup/main.tf").or(page.locator(".toolbar")).count(), 0);
  await page.locator(".playground[lang=ja][data-theme=dark]").waitFor();

  await examples(page).evaluate((example) => {
    example.lang = "fr";
    example.removeAttribute("panes");
    document.body.append(example);
  });
  await button(page, "Appliquer").waitFor();
  await expectText(page, VALUES, "size = 4");
  await examples(page).evaluate((example, link) => example.setAttribute("src", link), trapLink);
  await expectPlan(page, 2, 0, 3);
});

test("an example that can't open says why, and keeps its code", async () => {
  const bad = element(config(1), 'src="#v1.99.A"') + element("").replace("main.tf", "../main.tf");
  const [cut, misnamed] = await examples(await open(await serveCourse(SCRIPT + bad))).all();
  assert.match(await cut.getByRole("alert").textContent(), /cut short/);
  assert.ok(await cut.locator("pre").isVisible());
  assert.match(await misnamed.getByRole("alert").textContent(), /\.\.\/main\.tf can't be a file's name/);
});

test("the reader's edits go along to the full page", async () => {
  const page = await open(await serveCourse(SCRIPT + element(config(1))));
  await paste(page, "main.tf", config(5));
  const opened = page.context().waitForEvent("page");
  await page.getByRole("button", { name: /full page/ }).click();
  await expectPlan(await opened, 5, 0, 0);
});

test("the documented Markdown recipe works", async () => {
  const manual = marked.lexer(readFileSync(new URL("../../docs/guide/embedding.md", import.meta.url), "utf8"));
  const recipe = manual.find(({ lang }) => lang === "markdown").text;
  const page = await open(await serveCourse(SCRIPT + marked(recipe)));
  await button(page, "Remove alder").click();
  await expectPlan(page, 2, 0, 3);
});

test("the Embed dialog's two snippets work, and the frame takes its content's height", async () => {
  const author = await open(trapLink);
  const script = await offered(author, "Embed", "Script and element");
  await button(author, "Embed").click();
  for (const name of ["Toolbar", "Automatic height"]) await dialog(author).getByRole("checkbox", { name }).click();
  await dialog(author).getByRole("combobox", { name: "Language" }).selectOption("fr");
  const frame = await dialog(author).getByRole("textbox", { name: "Iframe" }).inputValue();

  await expectPlan(await open(await serveCourse(script)), 2, 0, 3);
  const { page, seen } = await openWatched(await serveCourse(frame));
  const inside = page.frameLocator("iframe");
  await expectPlan(inside, 2, 0, 3);
  assert.equal(await inside.locator(".playground[lang=fr]:not(:has(.toolbar))").count(), 1);
  await eventually(async () => {
    const { height } = await inside.locator(".playground").boundingBox();
    assert.equal(await page.locator("iframe").getAttribute("height"), String(Math.ceil(height)));
  });
  assert.ok((await seen()).message.some(({ planground, counts }) => planground === "plan" && counts.destroy === 3));
});

test("the frame needs no script on the host, and runs in a sandbox", async () => {
  const frame = await offered(await open(trapLink), "Embed", "Iframe");
  assert.doesNotMatch(frame, /<script/);
  const page = await open(
    await serveCourse(frame.replace("<iframe", '<iframe sandbox="allow-scripts allow-same-origin"')),
  );
  await expectPlan(page.frameLocator("iframe"), 2, 0, 3);
});

test("a host page without a doctype doesn't cut a tall example", async () => {
  const address = await serveCourse(SCRIPT + element("", `src="${trapLink}"`), { doctype: "" });
  const page = await open(address, { viewport: { width: 600, height: 400 } });
  await expectPlan(page, 2, 0, 3);
  await eventually(async () => {
    const [whole, last] = [await page.locator(".playground").boundingBox(), await page.locator(".about").boundingBox()];
    assert.ok(last.y + last.height <= whole.y + whole.height);
  });
});

test("a link embedded from another origin plans in Firefox too, under the policy", async () => {
  const firefox = await launchFirefox();
  afterTest(() => firefox.close());
  const page = await firefox.newPage();
  await page.goto(await serveCourse(SCRIPT + element("", `src="${trapLink}"`)));
  const shown = () => page.evaluate(() => document.querySelector("planground-example").shadowRoot?.textContent ?? "");
  await eventually(async () => assert.match(await shown(), /Plan: 2 to add, 0 to change, 3 to destroy/));
});
