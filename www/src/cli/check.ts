import { parseArgs } from "node:util";
import { play } from "../engine/play";
import { baselineSteps, grade, readLesson, trueChoices, type Lesson, type Play } from "../lesson";
import { fileName, isUnlisted } from "../model";
import { importFolder, Origin } from "../share";
import { describeMiss } from "../views/lessons/findings";
import { diskFolder } from "./folder";
import { explain, Mistake } from "./mistake";

export async function check(args: string[]): Promise<number> {
  const { positionals: folders } = parseArgs({ args, allowPositionals: true });
  if (folders.length === 0) throw new Mistake("`check` takes lesson folders, as in `planground check lessons/*/`.");
  const { Workspace } = await import("planground");
  let failed = 0;
  for (const folder of folders) {
    const faults = await faultsIn(folder, (steps) => play(new Workspace(), steps));
    console.log([`${faults.length > 0 ? "FAIL" : "ok  "} ${folder}`, ...faults].join("\n     "));
    if (faults.length > 0) failed++;
  }
  console.log(`${folders.length - failed} of ${folders.length} passed.`);
  return failed > 0 ? 1 : 0;
}

/** What an author must put right in a lesson's folder. */
export async function faultsIn(folder: string, play: Play): Promise<string[]> {
  try {
    const { lesson, unlisted } = await readLessonFolder(folder);
    const strays = unlisted.map((path) => `\`${path}\` is not listed in lesson.json, so it is never read.`);
    return [...strays, ...(await faultsOf(lesson, play))];
  } catch (error) {
    const explanation = explain(error);
    if (explanation === undefined) throw error;
    return [explanation];
  }
}

export async function readLessonFolder(folder: string): Promise<{ lesson: Lesson; unlisted: string[] }> {
  const origin = new Origin(diskFolder(folder));
  const isPart = (path: string) =>
    /^(start|applied|solution)\//.test(path) && !fileName(path).startsWith(".") && !isUnlisted(path);
  const unlisted = new Set([...(await importFolder(origin.top)).files.keys()].filter(isPart));
  const lesson = await readLesson(async (path) => {
    unlisted.delete(path);
    if (!(await origin.find(path))) throw new Mistake(`\`${path}\` is missing.`);
    return origin.read(path);
  });
  return { lesson, unlisted: [...unlisted] };
}

async function faultsOf(lesson: Lesson, play: Play): Promise<string[]> {
  const [applied] = await play(baselineSteps(lesson));
  if (applied && applied.exitCode !== 0) return [`The baseline can't be applied.\n${applied.stderr}`];

  const faults = (await grade(lesson, lesson.solution, play)).flatMap((miss, index) =>
    miss ? [`The solution misses goal ${index + 1}. ${describeMiss(miss, "en")}`] : [],
  );
  if ((await grade(lesson, lesson.start, play)).every((miss) => !miss)) faults.push("The start meets every goal.");
  for (const path of lesson.readOnly) {
    const isChanged = lesson.solution.files.get(path) !== lesson.start.files.get(path);
    if (isChanged) faults.push(`The solution changes \`${path}\`, which is read-only.`);
  }
  const { length } = await trueChoices(lesson, play);
  if (lesson.choices.length > 0 && length !== 1) faults.push(`${length} of the choices are true; exactly one must be.`);
  return faults;
}
