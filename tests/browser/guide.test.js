import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { parseHTML } from "linkedom";
import { assertAccessible, open, test } from "./lib/harness.js";
import { button, expectPlan } from "./lib/playground.js";
import { DIST } from "./lib/site.js";

test("every link between the guide's pages leads to a page and a heading", () => {
  const names = readdirSync(`${DIST}/guide`).filter((name) => name.endsWith(".html"));
  const pages = new Map(names.map((name) => [name, parseHTML(readFileSync(`${DIST}/guide/${name}`, "utf8")).document]));
  const isBroken = (from, href) => {
    const [file, id] = href.split("#");
    const page = pages.get(file || from);
    return !page || (id !== undefined && !page.getElementById(id));
  };
  const broken = [...pages].flatMap(([name, page]) =>
    [...page.querySelectorAll("main a")]
      .map((link) => link.getAttribute("href"))
      .filter((href) => !href.startsWith("http") && isBroken(name, href))
      .map((href) => `${name}: ${href}`),
  );
  assert.ok(pages.size > 20);
  assert.deepEqual(broken, []);
});

test("the page links to the guide, whose examples run", async () => {
  const playground = await open();
  const page = await open(await playground.getByRole("link", { name: "Guide" }).getAttribute("href"));
  for (const [at, destroyed] of [3, 1].entries()) {
    const example = page.locator("planground-example").nth(at);
    await example.scrollIntoViewIfNeeded();
    await button(example, "Remove alder").click();
    await expectPlan(example, destroyed - 1, 0, destroyed);
  }
  await assertAccessible(page);
});
