// What a user does in a playground. `scope` is a page, or the locator of one element.

import assert from "node:assert/strict";
import { eventually } from "./harness.js";

export const button = (scope, name) => scope.getByRole("button", { name, exact: true });
export const tab = (scope, name) => scope.getByRole("tab", { name, exact: true });
export const editor = (scope, path) => scope.locator(`.cm-content[aria-label*="${path}"]`);

/** Replaces the text of the file that an editor shows, as pasting does. */
export async function paste(scope, path, text) {
  const page = scope.page?.() ?? scope;
  await editor(scope, path).focus();
  await page.keyboard.press("ControlOrMeta+A");
  await (text === "" ? page.keyboard.press("Delete") : page.keyboard.insertText(text));
}

/** Only the lines near the screen, in a long file. */
export async function textOf(scope, path) {
  return (await editor(scope, path).locator(".cm-line").allTextContents()).join("\n");
}

export function expectText(scope, path, text) {
  return eventually(async () => assert.equal(await textOf(scope, path), text));
}

/** Waits for a plan of the current text with these counts; with none, for "No changes." */
export function expectPlan(scope, ...counts) {
  const [add, change, destroy] = counts;
  const headline =
    counts.length > 0 ? `Plan: ${add} to add, ${change} to change, ${destroy} to destroy.` : "No changes.";
  return eventually(async () => {
    assert.equal(await scope.locator(".status strong").textContent(), headline);
    assert.equal(await scope.locator(".status .badge.error").count(), 0);
  });
}

export async function addFile(scope, path, text) {
  await button(scope, /\.tfvars/.test(path) ? "Add a values file" : "Add a configuration file").click();
  await scope.getByRole("textbox", { name: "Path" }).fill(path);
  await button(scope, "Add").click();
  if (text !== undefined) await paste(scope, path, text);
}
