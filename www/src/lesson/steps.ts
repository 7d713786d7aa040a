// The commands behind a check. Grading and the lessons' conformance cases both run these.

import type { Step } from "../engine/play";
import type { Project } from "../model";
import { optionsOver, type Lesson } from "./lesson";
import type { Check } from "./manifest";

const VALUES_FILE = "lesson-check.tfvars.json";
const PLAN_FILE = "lesson-check.tfplan";

function step({ files, options }: Project, ...command: string[]): Step {
  const args = [...command, ...options.args.map(({ flag, value }) => `-${flag}=${value}`)];
  return { files, args, env: Object.fromEntries(options.env.map(({ name, value }) => [name, value])) };
}

/** Makes the lesson's own state: what the learner has applied since is of no account. */
export function baselineSteps({ start }: Lesson): Step[] {
  return start.applied ? [step(start.applied, "apply", "-auto-approve", "-input=false")] : [];
}

/** Plans the answer as the check asks, and shows that plan as JSON; or runs the check's test file. */
export function checkSteps(lesson: Lesson, answer: Project, check: Partial<Check>): Step[] {
  const locked = [...lesson.start.files].filter(([path]) => lesson.readOnly.includes(path));
  const files = new Map([...answer.files, ...locked]);
  let options = optionsOver(answer.options, { env: check.env, args: check.args });
  if (check.variables) {
    files.set(VALUES_FILE, `${JSON.stringify(Object.fromEntries(check.variables))}\n`);
    options = { ...options, args: [...options.args, { flag: "var-file", value: VALUES_FILE }] };
  }
  if (check.test) return [step({ files, options }, "test", `-filter=${check.test}`)];
  return [
    step({ files, options }, "plan", `-out=${PLAN_FILE}`, "-input=false"),
    { args: ["show", "-json", PLAN_FILE], env: {} },
  ];
}
