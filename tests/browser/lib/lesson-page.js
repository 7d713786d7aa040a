import { expect } from "@playwright/test";

const patiently = expect.configure({ timeout: 30_000 });

/** Runs the blocks of tests/generators/page.md, however a generator has written them. */
export async function tryLesson(page) {
  const run = page.getByRole("button", { name: "Run", exact: true });
  await patiently(run).toHaveCount(3);
  await run.nth(1).click();
  const block = page.locator(".light").first();
  await patiently(block.locator(".status strong")).toHaveText("Plan: 3 to add, 0 to change, 0 to destroy.");
  await patiently(block.locator(".cm-line")).toHaveText([
    /^resource "terraform_data" "team" \{$/,
    /^ {2}count = /,
    "",
    /triggers_replace/,
    "}",
  ]);
  await block.getByRole("button", { name: "Remove red" }).click();
  await patiently(block.locator(".status strong")).toHaveText("Plan: 2 to add, 0 to change, 3 to destroy.");
  await run.nth(1).click();
  await patiently(page.getByRole("log")).toContainText("terraform_data.team[2]");
  await patiently(page.locator(".light .notice", { hasText: "prints something else" })).toHaveCount(0);
}
