// Each module of the crate, and each folder of the page, uses only those listed before it.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join, posix, sep } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import ts from "typescript";

const CRATE = `base value syntax address functions eval schema config state providers sample expand graph plan engine
  workspace testing render explain rewrite fragment secrets command shell course view wasm`.split(/\s+/);
const PAGE = "model blocks share engine lesson i18n editor views element embed app cli".split(" ");

function sources(folder, extension) {
  const root = fileURLToPath(new URL(`../../${folder}`, import.meta.url));
  const paths = readdirSync(root, { recursive: true }).filter((path) => extension.test(path));
  assert.ok(paths.length > 0);
  return paths.map((path) => [path.replaceAll(sep, "/"), readFileSync(join(root, path), "utf8")]);
}

function faults(order, files, uses) {
  return files.flatMap(([path, text]) => {
    const own = path.split(/[/.]/)[0];
    if (!order.includes(own)) return [`${path}: ${own} has no place in the order`];
    const later = uses(path, text).filter((used) => order.indexOf(used) > order.indexOf(own));
    return [...new Set(later)].map((used) => `${path} uses ${used}`);
  });
}

/** The top-level modules that a file names, outside its comments and its tests. */
function rustUses(path, text) {
  const code = text.split(/#\[cfg\(test\)\]\s*mod \w+ \{/)[0].replace(/^\s*\/\/.*/gm, "");
  const depth = path.replace(/\/mod\.rs$/, "").split("/").length;
  const root = `(?:crate::|(?:super::){${depth}})`;
  return [...code.matchAll(new RegExp(`\\b${root}(\\w+|\\{[^;]*)`, "g"))].flatMap(([, rest]) =>
    [...rest.matchAll(/(?:^\{?|,)\s*(\w+)/g)].map(([, name]) => name),
  );
}

function pageUses(path, text) {
  const imported = ts.preProcessFile(text).importedFiles.map(({ fileName }) => fileName);
  return imported.filter((name) => name.startsWith(".")).map((name) => posix.join(path, "..", name).split("/")[0]);
}

test("the crate's modules keep their order", () => {
  const files = sources("crate/src", /\.rs$/).filter(([path]) => path !== "lib.rs" && !/\btests(\.rs$|\/)/.test(path));
  assert.deepEqual(faults(CRATE, files, rustUses), []);
});

test("the page's folders keep their order", () => {
  assert.deepEqual(faults(PAGE, sources("www/src", /\.tsx?$/), pageUses), []);
});

test("a use against the order is found, however it is written", () => {
  const rust = ["use crate::plan::X;", "use crate::{base::A, plan::B};", "super::super::plan::f()"];
  for (const text of rust) assert.deepEqual(faults(CRATE, [["value/a.rs", text]], rustUses), ["value/a.rs uses plan"]);
  for (const text of ['import { x } from "../app/x";', 'export * from "../app";', 'await import("../app/x");']) {
    assert.deepEqual(faults(PAGE, [["model/a.ts", text]], pageUses), ["model/a.ts uses app"]);
  }
});
