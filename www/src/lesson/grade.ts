// Grading looks at plans and values, and never at the text of an answer.

import type { RunResult } from "#engine";
import type { Step } from "../engine/play";
import type { Project } from "../model";
import type { Lesson } from "./lesson";
import type { Check } from "./manifest";
import { canonical, output, plannedValue, select, storedText, type PlanJson } from "./plan-json";
import { baselineSteps, checkSteps } from "./steps";

/** Runs the steps in a new workspace. */
export type Play = (steps: readonly Step[]) => RunResult[] | Promise<RunResult[]>;

type Compared = "output" | "counts" | "exist" | "create" | "update" | "destroy" | "keep";

/** Why a check doesn't hold. `kind` is the key of a message, and the rest fills its holes. */
export type Finding =
  | { kind: "error" | "warning"; title: string }
  | { kind: "accepted" | "noWarning" | "shown" | "stored" | "saved" }
  | { kind: "noOutput" | "sensitive" | "notSensitive" | "noRuns"; name: string }
  | { kind: "test"; name: string; title: string }
  | { kind: Compared; name: string; expected: string; found: string };

export interface Miss {
  readonly check: Check;
  readonly finding: Finding;
}

/** For each goal, its first check that doesn't hold; nothing if the goal is met. */
export async function grade(lesson: Lesson, answer: Project, play: Play): Promise<(Miss | undefined)[]> {
  const firstMiss = async (goal: readonly Check[]) => {
    for (const check of goal) {
      const finding = await tryCheck(lesson, answer, check, play);
      if (finding) return { check, finding };
    }
    return undefined;
  };
  return Promise.all(lesson.goals.map(firstMiss));
}

/** The choices of the prediction that the start's plan bears out. A sound lesson has exactly one. */
export async function trueChoices(lesson: Lesson, play: Play): Promise<number[]> {
  const findings = await Promise.all(lesson.choices.map((check) => tryCheck(lesson, lesson.start, check, play)));
  return findings.flatMap((finding, index) => (finding ? [] : [index]));
}

async function tryCheck(lesson: Lesson, answer: Project, check: Check, play: Play): Promise<Finding | undefined> {
  const results = await play([...(check.fresh ? [] : baselineSteps(lesson)), ...checkSteps(lesson, answer, check)]);
  if (check.test) return testFinding(check.test, results.at(-1) as RunResult);
  const [planned, shown] = results.slice(-2) as [RunResult, RunResult];
  const titles = (wanted: string) =>
    planned.diagnostics.flatMap(({ severity, summary }) => (severity === wanted ? [summary] : []));
  const [errors, warnings] = [titles("error"), titles("warning")];

  if (check.error === true ? errors.length > 0 : check.error?.some((title) => errors.includes(title))) return undefined;
  if (errors.length > 0 || shown.exitCode !== 0) return { kind: "error", title: errors[0] ?? planned.stderr.trim() };
  if (check.error) return { kind: "accepted" };
  if (check.warnings !== undefined && check.warnings !== warnings.length) {
    const title = warnings[check.warnings];
    return title === undefined ? { kind: "noWarning" } : { kind: "warning", title };
  }
  const [first] = findings(check, JSON.parse(shown.stdout) as PlanJson, planned.stdout);
  return first;
}

function testFinding(path: string, { exitCode, stdout, diagnostics }: RunResult): Finding | undefined {
  if (exitCode === 0) return /^ {2}run ".*"\.\.\. pass$/m.test(stdout) ? undefined : { kind: "noRuns", name: path };
  const failed = /^ {2}run "(.*)"\.\.\. fail$/m.exec(stdout)?.[1];
  const title = diagnostics.find(({ severity }) => severity === "error")?.summary ?? "";
  return { kind: "test", name: failed ?? path, title };
}

function* findings(check: Check, plan: PlanJson, planText: string): Generator<Finding> {
  function* compare(kind: Compared, name: string, expected: string, found: string): Generator<Finding> {
    if (expected !== found) yield { kind, name, expected, found };
  }

  if (check.counts) {
    const { add, change, destroy } = check.counts;
    const count = (action: "create" | "update" | "destroy") => select(plan, { action }).length;
    const found = `+${count("create")} ~${count("update")} -${count("destroy")}`;
    yield* compare("counts", "", `+${add} ~${change} -${destroy}`, found);
  }
  for (const selection of check.resources ?? []) {
    const { action = "exist", are } = selection;
    const write = selection.value ? canonical : String;
    const unordered = (values: unknown[]) => `[${values.map(write).sort().join(", ")}]`;
    yield* compare(action, selection.value ?? "address", unordered(are), unordered(select(plan, selection)));
  }
  for (const [name, value] of check.outputs ?? []) {
    const change = output(plan, name);
    if (change) yield* compare("output", name, canonical(value), canonical(plannedValue(change)));
    else yield { kind: "noOutput", name };
  }
  for (const [name, sensitive] of check.sensitive ?? []) {
    const change = output(plan, name);
    if (!change) yield { kind: "noOutput", name };
    else if ((change.after_sensitive === true) !== sensitive)
      yield { kind: sensitive ? "notSensitive" : "sensitive", name };
  }
  const quoted = (text: string) => JSON.stringify(text).slice(1, -1);
  if (check.unshown && [check.unshown, quoted(check.unshown)].some((text) => planText.includes(text))) {
    yield { kind: "shown" };
  }
  if (check.unstored && storedText(plan).includes(quoted(check.unstored))) yield { kind: "stored" };
  const saved = () => JSON.stringify(plan.variables ?? null) + storedText(plan);
  if (check.unsaved && saved().includes(quoted(check.unsaved))) yield { kind: "saved" };
}
