import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { faultsIn } from "../../www/src/cli/check.ts";
import { grade } from "../../www/src/lesson/index.ts";
import { LANGUAGES } from "../../www/src/model/index.ts";
import { permalink } from "../../www/src/share/link.ts";
import { COURSE } from "../../www/src/views/lessons/order.ts";
import { parseCase } from "../conformance/lib/case.mjs";
import { Random } from "../differential/random.js";
import { ANSWERS } from "./lib/lesson-answers.js";
import { caseOf, CASES, LESSONS, play, withoutAnswers } from "./lib/lessons.js";
import { sessionBetween } from "./lib/session.js";

const NAMES = LESSONS.map(({ name }) => name).sort();

test("the menu, the recorded cases and the tried answers each cover exactly the lessons", () => {
  assert.deepEqual(COURSE.map(({ name }) => name).sort(), NAMES);
  assert.deepEqual(
    readdirSync(CASES)
      .map((file) => file.replace(/\.case$/, ""))
      .sort(),
    NAMES,
  );
  assert.deepEqual(Object.keys(ANSWERS).sort(), NAMES);
});

test("a permalink to any lesson's files and baseline is under 2,000 characters", async () => {
  for (const { name, lesson } of LESSONS) {
    const link = await permalink(lesson.start, "https://example.org/planground/");
    assert.ok(link.length < 2000, `${name}: ${link.length}`);
  }
});

/** The solution, with each `[path, from, to]` replaced; a new file is written as a change from nothing. */
function solutionWith({ solution }, changes) {
  const files = new Map(solution.files);
  for (const [path, from, to] of changes) {
    const before = files.get(path) ?? "";
    files.set(
      path,
      before.replace(from, () => to),
    );
    assert.notEqual(files.get(path), before, `${path} has no ${from}`);
  }
  return { ...solution, files };
}

const missesOf = async (lesson, answer) => (await grade(lesson, answer, play)).filter(Boolean);

for (const entry of LESSONS) {
  const { name, folder, casePath, lesson } = entry;

  test(`${name}: the start fails, the solution passes, and one prediction is true`, async () => {
    assert.deepEqual(await faultsIn(folder, play), []);
  });

  test(`${name}: every passage is in each language`, () => {
    assert.deepEqual([...lesson.texts.keys()], LANGUAGES);
    const passages = ({ title, introduction, prediction, task, hints, solution }) =>
      [
        introduction,
        prediction?.question.lead ?? [],
        prediction?.answer ?? [],
        task.lead,
        ...task.items,
        ...hints,
        solution,
      ]
        .map((passage) => passage.filter(({ type }) => type !== "code" && type !== "list").map(({ raw }) => raw))
        .concat([[title]]);
    const english = passages(lesson.texts.get("en"));
    for (const language of ["fr", "ja"]) {
      const translated = passages(lesson.texts.get(language));
      const shape = (all) => all.map((paragraphs) => paragraphs.length);
      assert.deepEqual(shape(translated), shape(english), language);
      for (const paragraph of translated.flat()) {
        assert.ok(!english.flat().includes(paragraph), `${language}: ${paragraph}`);
        if (language === "ja") assert.match(paragraph, /[ぁ-ヿ一-龠]/);
      }
    }
  });

  test(`${name}: its recorded case is the one that its folder generates`, () => {
    const recorded = withoutAnswers(parseCase(readFileSync(casePath, "utf8")));
    assert.deepEqual(recorded, caseOf(entry), "run scripts/record-lessons");
  });

  test(`${name}: another correct answer passes`, async () => {
    assert.deepEqual(await missesOf(lesson, solutionWith(lesson, ANSWERS[name].right)), []);
  });

  test(`${name}: cheating fails`, async () => {
    const emptied = new Map([...lesson.solution.files.keys()].map((path) => [path, ""]));
    assert.notDeepEqual(await missesOf(lesson, { ...lesson.solution, files: emptied }), []);
    for (const changes of ANSWERS[name].cheats) {
      const cheat = solutionWith(lesson, changes);
      const [{ diagnostics }] = play([{ files: cheat.files, args: ["validate"], env: {} }]);
      assert.deepEqual(diagnostics, [], "a cheat must fail for what it does, not for a slip");
      assert.notDeepEqual(await missesOf(lesson, cheat), [], changes.join());
    }
  });

  test(`${name}: the engine takes every prefix of every file, as typing gives them`, () => {
    const random = new Random(NAMES.indexOf(name) + 1);
    const session = sessionBetween(lesson.start.applied, lesson.start);
    const typed = new Set();
    for (const { files, options } of [lesson.start, lesson.solution, lesson.start.applied ?? lesson.start]) {
      for (const [path, text] of files) {
        for (let length = 0; length <= text.length; length++) {
          const prefix = text.slice(0, length);
          if (typed.has(path + prefix)) continue;
          typed.add(path + prefix);
          session.setProject({ files: new Map(files).set(path, prefix), options });
          const { ok, diagnostics } = session.summary();
          assert.ok(ok || diagnostics.length > 0, `${path} has neither a plan nor an error at ${length}`);
          random.pick([
            () => session.hover(path, random.below(length + 1), false),
            () => session.planLines(0, 50),
            () => session.instanceCounts(path),
            () => session.variables(50),
            () => session.values("", 50, []),
            () => session.story(),
          ])();
        }
      }
    }
    session.free();
  });
}
