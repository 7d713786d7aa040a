// The sample stands for authors' folders, which must open in every later release. Never edit it: add another.

import assert from "node:assert/strict";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { faultsIn, readLessonFolder } from "../../www/src/cli/check.ts";
import { listen, staticFiles } from "../../www/src/cli/static-server.ts";
import { fetchLesson, grade, textFor, trueChoices } from "../../www/src/lesson/index.ts";
import { play } from "./lib/lessons.js";

const SAMPLE = fileURLToPath(new URL("../fixtures/lesson-format-1", import.meta.url));
const { lesson } = await readLessonFolder(SAMPLE);

/** A copy of the sample, with `from` replaced in one file; with no `from`, that whole file. */
function sampleWith(t, path, from, to) {
  const folder = mkdtempSync(join(tmpdir(), "planground-"));
  t.after(() => rmSync(folder, { recursive: true }));
  cpSync(SAMPLE, folder, { recursive: true });
  const file = join(folder, path);
  writeFileSync(file, from === undefined ? to : readFileSync(file, "utf8").replace(from, to));
  return folder;
}

test("the frozen sample of format 1 opens, and means what it meant", async () => {
  assert.deepEqual(await faultsIn(SAMPLE, play), []);
  assert.deepEqual(await trueChoices(lesson, play), [1]);
  const misses = await grade(lesson, lesson.start, play);
  assert.deepEqual(misses[0].finding, { kind: "warning", title: "Value for undeclared variable" });
  assert.equal(misses[1], undefined);
  assert.deepEqual([...lesson.solution.files.keys()], ["main.tf", "app/main.tf", "pools.tfvars"]);
  assert.deepEqual([lesson.start.open, lesson.readOnly], [["pools.tfvars"], ["main.tf"]]);
  const { title, hints, task, prediction } = textFor(lesson, "en");
  assert.deepEqual(
    [title, hints.length, task.items.length, prediction.question.items.length],
    ["Two `pools`", 2, 2, 2],
  );
  assert.equal(textFor(lesson, "ja").language, "fr");
});

const manifest = (from, to) => ["lesson.json", from, to];
const FAULTS = [
  [manifest('"format": 1', '"format": 2'), /newer release/],
  [manifest('"format": 1,', '"format": 1'), /mistake in `lesson.json`.*Expected: `JSON`/],
  [manifest(undefined, "[]"), /mistake in `lesson.json`/],
  [manifest('"outputs"', '"output"'), /at `goals\[0\]\[0\].output`. Expected: .*outputs/],
  [manifest('"add": 0', '"add": "0"'), /at `choices\[1\].counts.add`/],
  [manifest('"app/main.tf"', '"../main.tf"'), /at `start.files\[1\]`/],
  [manifest('"app/main.tf"', '"app/other.tf"'), /`start\/app\/other.tf` is missing/],
  [manifest("-var=size=2", "-destroy"), /at `start.args\[1\]`/],
  [manifest('"readOnly": ["main.tf"]', '"readOnly": ["mian.tf"]'), /at `readOnly\[0\]`/],
  [manifest('"readOnly": ["main.tf"]', '"readOnly": ["pools.tfvars"]'), /changes `pools.tfvars`, which is read-only/],
  [manifest('["red"]', "[".repeat(50) + "]".repeat(50)), /depth/],
  [manifest('"en"]', '"en", "ja"]'), /`ja.md` is missing/],
  [manifest('{ "error": true }', '{ "warnings": 1 }'), /2 of the choices are true/],
  [manifest('"add": 0', '"add": 5'), /0 of the choices are true/],
  [manifest("-var=size=1", "-var=size=x"), /baseline can't be applied/],
  [manifest(/"goals": [^]*/, '"goals": [[{}], [{}]] }'), /start meets every goal/],
  [manifest('"names": false', '"names": true'), /misses goal 1. The output `names` should be sensitive/],
  [manifest('"key": true', '"key": false'), /`key` is sensitive/],
  [manifest('"outputs": { "names"', '"outputs": { "__proto__"'), /no output `__proto__`/],
  [manifest('"unshown": "key-2"', '"unshown": "red"'), /misses goal 2. Tried with .*prints the secret/],
  [manifest('"unstored": "unused"', '"unstored": "key-2"'), /written to the state/],
  [manifest('"unsaved": "unused"', '"unsaved": "key-2"'), /written to a saved plan/],
  [manifest('"many"', "4"), /should be refused/],
  [manifest("Invalid value for input variable", "Cycle"), /has an error: `Invalid value for input variable`/],
  [["solution/pools.tfvars", "green", "teal"], /misses goal 1. Destroyed.*green/],
  [["start/extra.tf", undefined, ""], /`start\/extra.tf` is not listed/],
  [["en.md", "- Other values work.\n", ""], /`en.md`, at `## Task`. Expected: `2 ×/],
  [["en.md", "## Hint", "## Hints"], /at `## Hints`/],
  [["fr.md", "## Solution", "## Hint"], /`fr.md`, at `## Solution`/],
  [["en.md", undefined, ""], /# Title/],
  [["en.md", undefined, "> ".repeat(4900)], /mistake in `en.md`/],
  [["en.md", "frozen", "x".repeat(20_000)], /length <= 10000/],
];

for (const [change, expected] of FAULTS) {
  test(`check reports ${expected.source}`, async (t) => {
    assert.match((await faultsIn(sampleWith(t, ...change), play)).join("\n"), expected);
  });
}

test("text saved with CRLF reads the same", async (t) => {
  assert.deepEqual(await faultsIn(sampleWith(t, "en.md", /\n/g, "\r\n"), play), []);
});

test("a folder is fetched by any spelling of its address, and what can't be is refused", async (t) => {
  const serve = async (folder) => {
    const server = await listen(staticFiles(folder, "/course/pools/"));
    t.after(server.close);
    return `${server.origin}/course/page.html`;
  };
  const page = await serve(SAMPLE);
  for (const address of ["pools", "pools/", "/course/pools/lesson.json"]) {
    assert.deepEqual(await fetchLesson(address, page), lesson);
  }
  for (const address of ["absent/", "javascript:alert(1)", "http://"]) {
    await assert.rejects(fetchLesson(address, page), { reason: "unreachable" });
  }
  const large = await serve(sampleWith(t, "start/main.tf", undefined, "#".repeat(9 << 20)));
  await assert.rejects(fetchLesson("pools", large), { reason: "large" });
});
