// Uses the sites that `build` made as a reader would, and keeps their code blocks as fixtures:
// node --import tsx tests/generators/check.js OUT

import { expect } from "@playwright/test";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { listen, staticFiles } from "../../www/src/cli/static-server.ts";
import { launchChromium } from "../browser/lib/browsers.js";
import { tryLesson } from "../browser/lib/lesson-page.js";
import { DIST } from "../browser/lib/site.js";

const [out, ...only] = process.argv.slice(2);
const ARTICLE = ".vp-doc > div, .sl-markdown-content, .theme-doc-markdown, article, div.body > section, main";
/** The site's own switch, where it has one. */
const DARK = {
  mkdocs: ['label[title="Dark"]'],
  vitepress: [".VPNavBarAppearance button"],
  docusaurus: ['.navbar__items--right [class*="toggleButton"]', '.navbar__items--right [class*="toggleButton"]'],
  mdbook: ['[id$="theme-toggle"]', '[id$="navy"]'],
};

const browser = await launchChromium();
for (const name of only.length > 0 ? only : readdirSync(out)) {
  const [own, ours] = [staticFiles(join(out, name, "site")), staticFiles(DIST, "/planground/")];
  const server = await listen((request, response) =>
    (request.url.startsWith("/planground/") ? ours : own)(request, response),
  );
  const page = await browser.newPage({ viewport: { width: 1400, height: 1400 } });
  const faults = [];
  page.on("pageerror", ({ message }) => faults.push(message));
  page.on("console", (message) => /hydrat/i.test(message.text()) && faults.push(message.text()));
  // MkDocs navigates in the page only among the addresses in its sitemap.
  await page.route("**/sitemap.xml", (route) =>
    route.fulfill({
      contentType: "text/xml",
      body: readFileSync(join(out, name, "site/sitemap.xml"), "utf8").replaceAll("http://127.0.0.1", server.origin),
    }),
  );
  await page.goto(server.origin, { waitUntil: "networkidle" });
  await page.evaluate(() => (window.isSameDocument = true));
  await page.getByRole("link", { name: "Go to the lesson" }).click();
  await expect(page.getByRole("button", { name: "Run", exact: true })).toHaveCount(3);
  const navigation = (await page.evaluate(() => window.isSameDocument)) ? "client-side" : "page load";
  await tryLesson(page);

  await page.reload({ waitUntil: "networkidle" });
  const article = await page.evaluate((selector) => {
    const copy = [...document.querySelectorAll(selector)].findLast((each) => each.querySelector("pre")).cloneNode(true);
    for (const frame of copy.querySelectorAll("[data-planground-frame]")) frame.replaceWith(...frame.children);
    for (const other of copy.querySelectorAll("script, link, style, svg, h1")) other.remove();
    return copy.innerHTML.trim();
  }, ARTICLE);
  writeFileSync(new URL(`../fixtures/generators/${name}.html`, import.meta.url), `${article}\n`);
  await page.screenshot({ path: join(out, name, "before.png") });
  await tryLesson(page);
  await page.screenshot({ path: join(out, name, "light.png") });
  if (name === "starlight") await page.locator("starlight-theme-select select").first().selectOption("dark");
  for (const selector of DARK[name] ?? []) await page.locator(selector).first().click();
  if (name in DARK || name === "starlight")
    await expect(page.locator(".playground").first()).toHaveAttribute("data-theme", "dark");
  await page.screenshot({ path: join(out, name, "dark.png") });
  expect(faults).toEqual([]);
  console.log(`${name}: works, after a ${navigation} navigation and after a reload`);
  await page.close();
  await server.close();
}
await browser.close();
