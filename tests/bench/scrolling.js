// Scrolling in Chromium, through a course's page of fifty code blocks.

import { listen } from "../../www/src/cli/static-server.ts";
import { launchChromium } from "../browser/lib/browsers.js";
import { serveSite } from "../browser/lib/site.js";
import { median } from "./workloads.js";

const BLOCKS = 50;
const SECTION = `<p>${"Some prose. ".repeat(40)}</p><pre><code class="language-hcl">resource "terraform_data" "node" {
  count            = length(var.nodes)
  triggers_replace = var.nodes[count.index]
}</code></pre>`;
/** One frame at 60 Hz, and a half. */
const LATE_MS = 25;

/** Runs in the page. Goes from its top to its end, and gives the time between frames. */
async function scroll() {
  const frame = () => new Promise(requestAnimationFrame);
  const times = [];
  scrollTo(0, 0);
  await frame();
  for (let last = await frame(); scrollY + innerHeight < document.documentElement.scrollHeight - 1;) {
    scrollBy(0, 40);
    const now = await frame();
    times.push(now - last);
    last = now;
  }
  return times;
}

async function runAll(page) {
  for (let opened = 0; opened < BLOCKS; opened++) {
    await page.getByRole("button", { name: "Run", exact: true }).first().click();
    await page.locator(".light").nth(opened).getByText("3 to add").first().waitFor();
  }
}

export async function measureScrolling() {
  const [site, browser] = await Promise.all([serveSite(), launchChromium()]);
  const tag = `<script type="module" src="${site.url}embed.js" data-enhance></script>`;
  const course = await listen((request, response) => {
    response.writeHead(200, { "content-type": "text/html" });
    response.end(`<!doctype html>${request.url === "/plain" ? "" : tag}${SECTION.repeat(BLOCKS)}`);
  });
  const subjects = [
    ["without the tag", "/plain"],
    ["with the tag", "/"],
    ["every block running", "/", runAll],
  ];
  const rows = [];
  try {
    for (const [subject, path, prepare] of subjects) {
      const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
      await page.goto(course.origin + path, { waitUntil: "networkidle" });
      await prepare?.(page);
      const times = await page.evaluate(scroll);
      rows.push({
        subject,
        frames: times.length,
        "median ms": Number(median(times).toFixed(1)),
        "late frames": times.filter((time) => time > LATE_MS).length,
      });
      await page.close();
    }
  } finally {
    await Promise.all([browser.close(), site.close(), course.close()]);
  }
  return rows;
}
