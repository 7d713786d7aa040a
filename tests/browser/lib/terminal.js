// What a user does in the Terminal tab.

import { eventually } from "./harness.js";

export const commandLine = (scope) => scope.locator(".terminal-line textarea");

/** Enters one line, and gives what came back: its `output` and `notes` as text, and its `exit` code if it has ended. */
export async function enter(scope, line) {
  const entries = scope.locator(".terminal-entry");
  await commandLine(scope).waitFor();
  const before = await entries.count();
  await commandLine(scope).fill(line);
  await commandLine(scope).press("Enter");
  const entry = entries.nth(before + line.split("\n").length - 1);
  await eventually(() => entry.waitFor());
  const [exit] = await entry.locator(".terminal-exit").allTextContents();
  return {
    output: (await entry.locator(".plan-line").allTextContents()).join("\n"),
    notes: (await entry.locator(".problem, .terminal-complaint").allTextContents()).join("\n"),
    exit: exit === undefined ? undefined : Number(/\d+/.exec(exit)[0]),
  };
}
