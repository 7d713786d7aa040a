// The cases in tests/conversions, in the form that the generator gives.

import { readdirSync, readFileSync } from "node:fs";

const FOLDER = new URL("../../conversions/", import.meta.url);

export function writtenCases() {
  const names = readdirSync(FOLDER).filter((name) => name.endsWith(".txt"));
  const texts = names.map((name) => [name, readFileSync(new URL(name, FOLDER), "utf8")]);
  // Where a refusal is wanted, there is no offer to judge.
  return texts.filter(([, text]) => !/^refused: /m.test(text)).map(([name, text]) => [name, parse(text)]);
}

function parse(text) {
  const [heading, ...sections] = text.split("\n-- ");
  const parsed = { address: /^convert: (.*)/m.exec(heading)[1], files: {}, edits: [] };
  for (const [, name, body] of sections.map((section) => /^(.*?) --\n(.*)$/s.exec(section))) {
    if (!name.startsWith("edit: ")) parsed.files[name] = `${body.trimEnd()}\n`;
    else parsed.edits.push({ plan: name.match(/\d+/g).map(Number), apply: (files) => replaced(files, body) });
  }
  return parsed;
}

function replaced(files, lines) {
  const edited = { ...files };
  for (const [path, old, text] of lines
    .trimEnd()
    .split("\n")
    .map((line) => line.split("|"))) {
    edited[path.trim()] = edited[path.trim()].replace(old, () => text);
  }
  return edited;
}
