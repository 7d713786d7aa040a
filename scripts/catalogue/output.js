// Writes a provider's types as an index and a few files, each small enough to fetch for one type.

import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { BUILT_IN } from "./providers.js";
import { withoutSharedBlocks, withSharedBlocks } from "./schema.js";

export const CATALOGUE = new URL("../../www/public/catalogue/", import.meta.url);
const BUILT_IN_FILE = new URL("../../crate/src/providers/catalogue/built-in/aws.json", import.meta.url);
/** About 7 kB gzipped. */
const FILE_BYTES = 80_000;

/** An object with one line for each entry, so that a new version of a provider gives a readable diff. */
const lines = (entries) => `{\n${entries.map(([key, json]) => `${JSON.stringify(key)}:${json}`).join(",\n")}\n}\n`;
const bareName = (key) => key.split(".").at(-1);

/** `types` maps keys such as `aws_vpc` and `data.aws_vpc` to their entries. */
export function writeProvider(name, heading, types) {
  const folder = new URL(`${name}/`, CATALOGUE);
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });

  // Types whose names start alike are used together, so they share a file.
  const keys = Object.keys(types).sort((a, b) => (`${bareName(a)} ${a}` < `${bareName(b)} ${b}` ? -1 : 1));
  const entries = keys.map((key) => [key, JSON.stringify(withSharedBlocks(types[key]))]);
  const files = [];
  for (const entry of entries.filter(([key]) => !BUILT_IN.has(key))) {
    const bytes = files.at(-1)?.reduce((sum, [, json]) => sum + json.length, entry[1].length);
    if (bytes <= FILE_BYTES) files.at(-1).push(entry);
    else files.push([entry]);
  }
  const listing = files.map((file) => [`${file[0][0].replace(`${name}_`, "")}.json`, file]);
  for (const [path, file] of listing) writeFileSync(new URL(path, folder), lines(file));

  const listed = lines(listing.map(([path, file]) => [path, JSON.stringify(file.map(([key]) => key))]));
  const index = Object.entries(heading).map(([key, value]) => [key, JSON.stringify(value)]);
  writeFileSync(new URL("index.json", folder), lines([...index, ["files", listed.trim()]]));
  if (name === "aws") writeFileSync(BUILT_IN_FILE, lines(entries.filter(([key]) => BUILT_IN.has(key))));
}

export function readProvider(name) {
  const read = (url) => JSON.parse(readFileSync(url, "utf8"));
  const index = read(new URL(`${name}/index.json`, CATALOGUE));
  const files = Object.keys(index.files).map((file) => new URL(`${name}/${file}`, CATALOGUE));
  const entries = [...files, ...(name === "aws" ? [BUILT_IN_FILE] : [])].flatMap((url) => Object.entries(read(url)));
  return { index, types: Object.fromEntries(entries.map(([key, type]) => [key, withoutSharedBlocks(type)])) };
}
