// The engine's wasm must hold all the code and data of the first screen. The conformance cases show that for `Workspace`.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { parseCase } from "../conformance/lib/case.mjs";
import { freshEngine } from "./lib/engine.js";
import { Session } from "./lib/session.js";

const read = (path) => readFileSync(new URL(path, import.meta.url));
const CASES = "../conformance/cases/";
const ARGUMENTS = { summary: [], planLines: [0, 500], addresses: [0, 100, false], lists: [[]] };
const FIRST_SCREEN = JSON.parse(read("../../www/src/engine/first-screen.json"));

const early = await freshEngine();

/** The files that a case starts with are applied, and those that it ends with are planned. */
function firstScreen(session, sections) {
  const project = (some) => ({
    files: new Map(some.flatMap(({ path, lines }) => (path ? [[path, lines.join("\n") + "\n"]] : []))),
    options: { env: [], args: [] },
  });
  session.setBaseline(
    project(
      sections.slice(
        0,
        sections.findIndex(({ command }) => command),
      ),
    ),
  );
  session.setProject(project(sections));
  const answers = FIRST_SCREEN.map((name) => session[name](...ARGUMENTS[name]));
  session.free();
  return answers;
}

test("the first screen of every conformance case is the same without the tools", () => {
  const paths = readdirSync(new URL(CASES, import.meta.url), { recursive: true }).filter((path) =>
    path.endsWith(".case"),
  );
  assert.ok(paths.length > 0);
  for (const path of paths) {
    const { sections } = parseCase(read(CASES + path).toString());
    assert.deepEqual(firstScreen(new early.Session(), sections), firstScreen(new Session(), sections), path);
  }
  assert.throws(() => new early.Session().notes(), /session_notes is not a function/);
});
