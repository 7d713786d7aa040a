// Typing in Chromium, on the built site: each key renames the first item of a counted list, in a lesson or in a long list.

import { createScenario, freshlyApplied, withFile } from "../../www/src/model/index.ts";
import { permalink } from "../../www/src/share/link.ts";
import { launchChromium } from "../browser/lib/browsers.js";
import { serveSite } from "../browser/lib/site.js";
import { median, names, WORKLOADS } from "./workloads.js";

const KEYS = 40;
const PAUSE_MS = 90;

function scenarioOf(size) {
  const { files, values } = WORKLOADS["counted list"];
  const applied = new Map(Object.entries({ ...files, "terraform.tfvars": values(names(size)) }));
  return withFile(freshlyApplied(createScenario({ files: applied })), "terraform.tfvars", values(names(size).slice(1)));
}

async function openLesson(page, url) {
  await page.goto(`${url}#lesson=count-trap`);
  await page.getByRole("radio").last().check();
  await page.getByRole("button", { name: "Show the plan" }).click();
  await page.getByRole("status").getByText("3 to destroy").waitFor();
  return ["ControlOrMeta+Home", ...Array('nodes = ["alder'.length).fill("ArrowRight")];
}

async function openList(page, url, size) {
  await page.goto(await permalink(scenarioOf(size), url));
  await page.getByRole("status").getByText(`${size} to destroy`).waitFor({ timeout: 60_000 });
  return ["ControlOrMeta+Home", "ArrowDown", "End", "ArrowLeft", "ArrowLeft"];
}

/** Each gives the keys that lead to the end of the first item. */
const SUBJECTS = {
  "a lesson": openLesson,
  "1,000 instances": (page, url) => openList(page, url, 1000),
  "10,000 instances": (page, url) => openList(page, url, 10_000),
};

/** Runs in the page. Notes, for each key, when the frame with its character and the frame with its plan were done. */
function observe() {
  const root = document.querySelector("planground-example").shadowRoot;
  const keys = (window.keys = []);
  const afterPaint = (note) =>
    requestAnimationFrame(() => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => note(performance.now());
      port2.postMessage(null);
    });
  root.addEventListener("keydown", ({ timeStamp }) => keys.push({ pressed: timeStamp }), true);
  const watch = (selector, measure) => {
    const pane = root.querySelector(selector);
    new MutationObserver(() => {
      const typed = /"(?:alder|node1)(x+)"/.exec(pane.textContent)?.[1].length ?? 0;
      const shown = keys.slice(0, typed).filter((key) => !(measure in key));
      for (const key of shown) key[measure] = undefined;
      afterPaint((now) => shown.forEach((key) => (key[measure] = now - key.pressed)));
    }).observe(pane, { subtree: true, childList: true, characterData: true });
  };
  watch(".values .cm-content", "character");
  watch(".output", "plan");
}

export async function measureTyping() {
  const [site, browser] = await Promise.all([serveSite(), launchChromium()]);
  const rows = [];
  try {
    for (const [subject, open] of Object.entries(SUBJECTS)) {
      const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, serviceWorkers: "block" });
      const toFirstItem = await open(page, site.url);
      await page.waitForLoadState("networkidle");
      await page.locator(".values .cm-content").focus();
      for (const key of toFirstItem) await page.keyboard.press(key);
      await page.evaluate(observe);
      await page.keyboard.type("x".repeat(KEYS), { delay: PAUSE_MS });
      await page.waitForFunction(() => window.keys.at(-1).plan > 0);
      const keys = await page.evaluate(() => window.keys);
      const times = (measure) => keys.map((key) => Number(key[measure].toFixed(1)));
      rows.push({
        subject,
        "plan, median ms": median(times("plan")),
        "character, median ms": median(times("character")),
        "character, worst ms": Math.max(...times("character")),
      });
      await page.close();
    }
  } finally {
    await Promise.all([browser.close(), site.close()]);
  }
  return rows;
}
