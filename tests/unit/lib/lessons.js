// The page's lessons, read from their folders, and the conformance case that each one stands for.

import { readdirSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { Workspace } from "../../../dist/engine/planground.js";
import { readLessonFolder } from "../../../www/src/cli/check.ts";
import { play as playIn } from "../../../www/src/engine/play.ts";
import { baselineSteps, checkSteps } from "../../../www/src/lesson/index.ts";
import "./session.js";

const inProject = (path) => fileURLToPath(new URL(`../../../${path}`, import.meta.url));

export const play = (steps) => playIn(new Workspace(), steps);

export const CASES = inProject("tests/conformance/cases/lessons");

export const LESSONS = await Promise.all(
  readdirSync(inProject("www/lessons"), { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .map(async ({ name }) => {
      const folder = inProject(`www/lessons/${name}`);
      return { name, folder, casePath: `${CASES}/${name}.case`, ...(await readLessonFolder(folder)) };
    }),
);

/** The start's plan, and every plan by which the solution is graded. The answers are left for Terraform. */
export function caseOf({ name, lesson }) {
  const { applied } = lesson.start;
  // No two clouds make up the same ids, so after an apply only the actions are compared.
  const isInCloud = [...(applied?.files.values() ?? [])].some((text) => text.includes('provider "aws"'));
  const trials = [
    ...[{}, ...lesson.choices].map((check) => ({ check, steps: checkSteps(lesson, lesson.start, check) })),
    ...lesson.goals.flat().map((check) => ({ check, steps: checkSteps(lesson, lesson.solution, check) })),
  ];
  const stepsWhere = (fresh) => {
    const chosen = trials.filter(({ check }) => Boolean(check.fresh) === fresh).map(({ steps }) => steps);
    const key = ([{ files, ...command }]) => JSON.stringify([[...files], command]);
    const distinct = [...new Map(chosen.map((steps) => [key(steps), steps])).values()];
    // After a plan that fails there is no saved plan to show.
    const before = fresh ? [] : baselineSteps(lesson);
    return distinct.flatMap((steps) =>
      !isInCloud && play([...before, steps[0]]).at(-1).exitCode === 0 ? steps : [steps[0]],
    );
  };
  const about = `The lesson ${name}: its start, then its solution. scripts/record-lessons generates this case.`;
  const steps = [...stepsWhere(true), ...baselineSteps(lesson), ...stepsWhere(false)];
  if (!isInCloud) return { heading: [about, ""], sections: sectionsOf(steps) };
  const cleanUp = { files: applied.files, args: ["destroy", "-auto-approve"], env: {} };
  return { heading: [about, "compare: actions", ""], sections: sectionsOf([...steps, cleanUp]) };
}

function sectionsOf(steps) {
  const word = (text) => (/^[\w=./-]+$/.test(text) ? text : `'${text}'`);
  let written = new Map();
  return steps.flatMap(({ files = written, args, env }) => {
    const gone = [...written.keys()].filter((path) => !files.has(path));
    const changed = [...files].filter(([path, text]) => written.get(path) !== text);
    written = files;
    const words = [...Object.entries(env).map((pair) => pair.join("=")), "terraform", ...args];
    return [
      ...gone.map((path) => ({ command: `rm ${path}`, lines: [] })),
      ...changed.map(([path, text]) => ({ path, lines: text.slice(0, -1).split("\n") })),
      { command: words.map(word).join(" "), lines: [] },
    ];
  });
}

/** A recorded case, less what Terraform answered. */
export function withoutAnswers({ heading, sections }) {
  return { heading, sections: sections.map((section) => (section.command ? { ...section, lines: [] } : section)) };
}
