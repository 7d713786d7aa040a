// The page translates each explanation of the engine's by its English template.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { segmentsOf } from "../../www/src/i18n/index.ts";
import { templatesIn } from "./lib/templates.js";

const CRATE = new URL("../../crate/src/", import.meta.url);
const uses = readdirSync(CRATE, { recursive: true })
  .filter((path) => path.endsWith(".rs") && !/\btests\b/.test(path))
  .flatMap((path) => templatesIn(readFileSync(new URL(path, CRATE), "utf8")).map((use) => ({ path, ...use })));
const templates = new Set(uses.map(({ template }) => template));

/** Code samples that look like holes. */
const SAMPLES = ["`{n}`", '`"${a}${b}"`'];

const distinct = (items) => [...new Set(items)].sort().join(" ");
const holes = (text) => distinct(text.match(/(?<=\{)\w+(?=\})/g));
const code = (text) => distinct(segmentsOf(text).flatMap((segment) => (segment.code ? [segment.text] : [])));
const entry = (template, translation) => `  ${JSON.stringify(template)}: ${JSON.stringify(translation)},`;
const assertNone = (lines, advice) => assert.ok(lines.length === 0, `${advice}\n${lines.join("\n")}`);

test("templates are read as Rust reads them", () => {
  const source = String.raw`
    // msg!("A comment.")
    let quote = ['"', '\'', '(']; let text: &'a str = "msg!(\"A string.\")";
    msg!("A \"{a}\" \\n\n\u{e9} \
          {b}", a, b = pick(x, y, msg!(r#"Raw "\n"."#)),);
    #[cfg(test)]
    mod tests { fn test() { msg!("A test."); } }
    names.join(", ");`;
  assert.deepEqual(templatesIn(source), [
    { template: 'A "{a}" \\n\né {b}', names: ["a", "b"] },
    { template: 'Raw "\\n".', names: [] },
  ]);
});

test("each template's holes are its arguments", () => {
  const withoutSamples = (template) => SAMPLES.reduce((text, sample) => text.replace(sample, ""), template);
  const wrong = uses.filter(({ template, names }) => holes(withoutSamples(template)) !== distinct(names));
  assertNone(
    wrong.map(({ path, template, names }) => `  ${path}: ${template} (given: ${names.join(", ")})`),
    "Give each hole an argument, and each argument a hole:",
  );
});

for (const language of ["fr", "ja"]) {
  const file = `www/src/i18n/engine/${language}/`;
  const translations = new Map(Object.entries((await import(`../../${file}index.ts`)).default));
  const entries = (chosen) => [...translations].filter((pair) => chosen(...pair)).map((pair) => entry(...pair));

  test(`${language}: every explanation is translated`, () => {
    const missing = [...templates].filter((template) => !translations.get(template));
    assertNone(
      missing.map((template) => entry(template, "")),
      `Translate in ${file}:`,
    );
  });

  test(`${language}: every translation is used`, () => {
    assertNone(
      entries((template) => !templates.has(template)),
      `Remove from ${file}:`,
    );
  });

  test(`${language}: translations keep their holes and their code`, () => {
    const changed = entries((template, text) => holes(text) !== holes(template) || code(text) !== code(template));
    assertNone(changed, `Use the template's own {holes} and \`code\` in ${file}:`);
  });
}
