import { readFileSync } from "node:fs";
import { listen } from "../../../www/src/cli/static-server.ts";
import { afterTest, site } from "./harness.js";
import { button } from "./playground.js";

export const VALUES = "terraform.tfvars";
export const dialog = (page) => page.getByRole("dialog");
export const notice = (scope, text) => scope.locator(".notice", { hasText: text }).waitFor();

/** The text of one of a dialog's fields. */
export async function offered(page, dialogName, field) {
  await button(page, dialogName).click();
  const text = await dialog(page).getByRole("textbox", { name: field, exact: true }).inputValue();
  await page.keyboard.press("Escape");
  return text;
}

/** The policy that docs/guide/embedding.md gives. */
export function documentedPolicy() {
  const page = readFileSync(new URL("../../../docs/guide/embedding.md", import.meta.url), "utf8");
  return /^Content-Security-Policy: (.*)$/m.exec(page)[1].replaceAll("https://example.org", site.origin);
}

/** Serves a course's page from an origin of its own, under that policy, until the test ends. */
export async function serveCourse(body, { css = "", lang = "en", doctype = "<!doctype html>" } = {}) {
  const policy = `${documentedPolicy()}; style-src 'self'; frame-src ${site.origin}`;
  const server = await listen((request, response) => {
    if (request.url === "/course.css") return response.writeHead(200, { "content-type": "text/css" }).end(css);
    response.writeHead(200, { "content-type": "text/html; charset=utf-8", "content-security-policy": policy });
    response.end(`${doctype}<html lang="${lang}"><title>Course</title><link rel="stylesheet" href="/course.css">
      <body><main><h1>Course</h1>${body}</main>`);
  });
  afterTest(server.close);
  return `${server.origin}/`;
}

/** The engine's own limits stop any real runaway, so this makes one: the worker spins on a file that says so. */
export const RUNAWAY = "# spin for ever";
export function allowRunaways(profile) {
  const spin = `addEventListener("message", ({ data }) => {
    while ([...(data.project?.files.values() ?? [])].some((text) => text.includes("${RUNAWAY}")));
  });`;
  return profile.route("**/assets/worker-*.js", async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, body: spin + (await response.text()) });
  });
}
