import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { catalogue, explanationSegments } from "../../www/src/i18n/index.ts";

const SOURCE = new URL("../../www/src/", import.meta.url);
const holes = (text) => [...new Set((text.other ?? text).match(/\{\w+\}/g))].sort();

test("every catalogue has each message in French and Japanese, with the same holes", async () => {
  const paths = readdirSync(SOURCE, { recursive: true }).filter((path) => /\.tsx?$/.test(path));
  const defining = paths.filter((path) => /= catalogue\(/.test(readFileSync(new URL(path, SOURCE), "utf8")));
  assert.ok(defining.length > 0);
  for (const path of defining) {
    const catalogues = Object.values(await import(new URL(path, SOURCE))).filter((value) => value?.english);
    assert.ok(catalogues.length > 0, `${path} must export its catalogue`);
    for (const { english, translations } of catalogues) {
      for (const language of ["fr", "ja"]) {
        const translation = translations[language];
        assert.notEqual(translation, english, `${path} has no ${language}`);
        assert.deepEqual(Object.keys(translation).sort(), Object.keys(english).sort(), `${path} in ${language}`);
        for (const [key, text] of Object.entries(english)) {
          assert.deepEqual(holes(translation[key]), holes(text), `${path}: ${key} in ${language}`);
        }
      }
    }
  }
});

test("plurals follow each language's rules, and values are not read as holes", () => {
  const text = (one, other) => ({ items: { one: `{count} ${one} {name}`, other: `{count} ${other} {name}` } });
  const messages = catalogue(text("item", "items"), {
    fr: text("objet", "objets"),
    ja: { items: "{name} {count} 件" },
  });
  const say = (language, count) => messages.in(language)("items", { count, name: "{count}" });
  assert.deepEqual([say("en", 0), say("fr", 0), say("ja", 1)], ["0 items {count}", "0 objet {count}", "{count} 1 件"]);
});

test("an explanation keeps its arguments as text, and braces that name nothing", () => {
  const inner = { template: "has {n}.", arguments: [["n", "`2`"]] };
  const message = {
    template: "`{ a = {name} }` {inner} {other}",
    arguments: [
      ["name", "{inner}"],
      ["inner", inner],
    ],
  };
  assert.deepEqual(explanationSegments(message, "en"), [
    { text: "{ a = {inner} }", code: true },
    { text: " has `2`. {other}", code: false },
  ]);
});
