// A Vite plugin for the course. Importing a lesson's `.md` with `?title` gives its first heading, and with `?folder`
// every file of that lesson by path, so that the page downloads one lesson at a time.

import { readdirSync, readFileSync, statSync } from "node:fs";
import { dirname, join, sep } from "node:path";

const QUERIES = {
  title: (path) => /^# (.*)/.exec(readFileSync(path, "utf8"))[1],
  folder(path) {
    const inFolder = (name) => join(dirname(path), name);
    const names = readdirSync(dirname(path), { recursive: true }).filter((name) => statSync(inFolder(name)).isFile());
    return Object.fromEntries(
      names.sort().map((name) => [name.replaceAll(sep, "/"), readFileSync(inFolder(name), "utf8")]),
    );
  },
};

export const lessonImports = {
  name: "lesson-imports",
  load(id) {
    const [, path, query] = /^(.*\.md)\?(title|folder)$/.exec(id) ?? [];
    return query && `export default ${JSON.stringify(QUERIES[query](path))};`;
  },
};
