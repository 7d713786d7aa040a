// Files on disk, and the ways in which a user hands them to the page.

import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { eventually } from "./harness.js";
import { button } from "./playground.js";

export const scratch = mkdtempSync(join(tmpdir(), "planground-"));
process.once("exit", () => rmSync(scratch, { recursive: true }));

export function write(path, content) {
  mkdirSync(dirname(join(scratch, path)), { recursive: true });
  writeFileSync(join(scratch, path), content);
  return join(scratch, path);
}

/** A real drop, on an editor, of paths on disk. Chromium now and then delivers no drop for so quick a drag. */
export async function drop(page, ...files) {
  await page.locator(".cm-content").first().waitFor();
  await page.evaluate(() => {
    window.wasDropped = false;
    addEventListener("drop", () => (window.wasDropped = true), true);
  });
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files, dragOperationsMask: 1 };
  await eventually(async () => {
    for (const type of ["dragEnter", "dragOver", "drop"]) {
      await session.send("Input.dispatchDragEvent", { type, x: 200, y: 140, data });
      await page.waitForTimeout(100);
    }
    await page.waitForFunction(() => window.wasDropped, null, { timeout: 2000 });
  });
}

export async function choose(page, name, path) {
  await button(page, "Open").click();
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button(page, name).click()]);
  await chooser.setFiles(path);
}
