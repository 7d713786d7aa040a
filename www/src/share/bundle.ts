// The exported zip: the files, the commands that give the same plan, and what it takes to open it here again.

import type { Reproduction } from "#engine";
import {
  commandArguments,
  createScenario,
  isUnlisted,
  NO_OPTIONS,
  sameContent,
  shellWord,
  terraformLine,
  textOf,
  UNREAD,
  type Content,
  type Files,
  type Frozen,
  type Scenario,
} from "../model";
import { fromWire, hasValidPaths, toWire } from "./wire";

const OWN_FOLDER = ".planground/";
const SCRIPT = "planground.sh";
const SCREEN = `${OWN_FOLDER}screen.json`;
const APPLIED = `${OWN_FOLDER}applied/`;
const EDITED = `${OWN_FOLDER}edited/`;
/** Where zips of the first release keep the applied files. */
const FIRST_APPLIED = ".applied/";

type Steps = Frozen<Reproduction>;

/** The files of `files` that `other` lacks, or has in another version. */
function differing(files: Files, other: Files): [string, Content][] {
  return [...files].filter(([path, content]) => !isUnlisted(path) && !sameContent(content, other.get(path)));
}

function appliedFiles({ files, applied }: Scenario, { applies }: Steps): Files {
  return applies && applied ? applied.files : files;
}

/**
 * The simulated state is no `terraform.tfstate` here: its made-up objects could share a name with real ones,
 * which real Terraform would then change or destroy. The commands make a real state instead.
 */
export function exportedFiles(scenario: Scenario, steps: Steps): Files {
  const before = appliedFiles(scenario, steps);
  const under = (folder: string, files: [string, Content][]) =>
    files.map(([path, content]) => [folder + path, content] as const);
  return new Map([
    ...differing(scenario.files, new Map()),
    ...under(APPLIED, differing(before, scenario.files)),
    ...under(EDITED, differing(scenario.files, before)),
    [SCREEN, JSON.stringify(toWire(scenario))],
    [
      scenario.files.has(SCRIPT) ? OWN_FOLDER + SCRIPT : SCRIPT,
      `#!/bin/sh\nset -e\n${exportedCommands(scenario, steps)}\n`,
    ],
  ]);
}

/** The baseline is applied in the same folder, so that paths and the files that resources write are the same. */
export function exportedCommands(scenario: Scenario, steps: Steps): string {
  const { files, options, applied } = scenario;
  const before = appliedFiles(scenario, steps);
  const remove = (paths: readonly string[]) => (paths.length > 0 ? [`rm -f -- ${paths.map(shellWord).join(" ")}`] : []);
  const become = (next: Files, now: Files, folder: string) => [
    ...remove(differing(now, next).flatMap(([path]) => (next.has(path) ? [] : [path]))),
    ...(differing(next, now).length > 0 ? [`cp -R ${folder}. .`] : []),
  ];
  const init = ({ chdir }: Scenario["options"]) => terraformLine({ env: [], chdir }, ["init"]);
  const plan = terraformLine(options, ["plan", ...commandArguments(options)]);
  if (!steps.applies || !applied) return [init(options), plan].join("\n");

  const edit = become(files, before, EDITED);
  return [
    ...become(before, files, APPLIED),
    init(applied.options),
    terraformLine(applied.options, ["apply", ...commandArguments(applied.options)]),
    ...steps.edits.map((args) => terraformLine(applied.options, args)),
    ...remove(steps.removed),
    ...edit,
    ...(edit.length > 0 ? [init(options)] : []),
    plan,
  ].join("\n");
}

/** Whether the page itself needs this file of an exported zip, whatever its size. */
export function isBundlePart(path: string): boolean {
  return path === SCREEN || path.startsWith(FIRST_APPLIED);
}

/** The screen that these files were exported from, if they were. Later edits to the files are kept. */
export function exportedScenario(all: Files): Scenario | undefined {
  const screen = readScreen(all.get(SCREEN));
  if (screen) {
    const isOwn = (path: string) => path.startsWith(OWN_FOLDER) || (path === SCRIPT && !screen.files.has(SCRIPT));
    // A file that the import skipped is in the screen too, and one that was shared by name alone is empty in the zip.
    const contentAt = (path: string, content: Content) =>
      content === UNREAD || content === "" ? (screen.files.get(path) ?? content) : content;
    const files = [...all]
      .filter(([path]) => !isOwn(path))
      .map(([path, content]) => [path, contentAt(path, content)] as const);
    return { ...screen, files: new Map(files) };
  }
  const isApplied = ([path]: [string, Content]) => path.startsWith(FIRST_APPLIED);
  const applied = new Map(
    [...all].filter(isApplied).map(([path, content]) => [path.slice(FIRST_APPLIED.length), content]),
  );
  const files = new Map([...all].filter((file) => !isApplied(file)));
  return applied.size > 0 ? createScenario({ files, applied: { files: applied, options: NO_OPTIONS } }) : undefined;
}

function readScreen(content: Content | undefined): Scenario | undefined {
  try {
    const screen = fromWire(JSON.parse(textOf(content)));
    return hasValidPaths(screen) ? screen : undefined;
  } catch {
    return undefined;
  }
}
