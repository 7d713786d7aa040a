// A scenario as JSON, version 1: what links, drafts and exported zips hold. See docs/reference/links.md.
// Old links must open for ever, so fields are only ever added, each with a default.

import * as v from "valibot";
import {
  createScenario,
  isValidPath,
  sameContent,
  UNREAD,
  type Baseline,
  type Content,
  type Files,
  type RootWork,
  type RunOptions,
  type Scenario,
} from "../model";
import { fromBase64, toBase64 } from "./base64";
import { isState } from "./import";

const MOST_COMMANDS = 2000;

const FILE = v.tuple([
  v.string(),
  v.nullish(v.union([v.string(), v.object({ base64: v.string() }), v.literal(UNREAD)])),
]);

const OPTIONS = {
  env: v.nullish(v.array(v.tuple([v.string(), v.string()])), []),
  args: v.nullish(v.array(v.tuple([v.picklist(["var", "var-file"]), v.string()])), []),
  chdir: v.optional(v.string()),
};

const ROOT = v.object({
  ...OPTIONS,
  applied: v.optional(v.object({ files: v.array(FILE), ...OPTIONS })),
  state: v.optional(v.string()),
  written: v.nullish(v.array(FILE), []),
  ownState: v.optional(v.string()),
});

const SCENARIO = v.object({
  ...ROOT.entries,
  files: v.array(FILE),
  tab: v.nullish(v.string(), "plan"),
  open: v.nullish(v.array(v.string()), []),
  commands: v.optional(v.pipe(v.array(v.string()), v.maxLength(MOST_COMMANDS))),
  name: v.optional(v.string()),
  lesson: v.optional(v.string()),
  opened: v.optional(v.array(v.string())),
  otherRoots: v.optional(v.array(ROOT)),
});

/** Leaves out what is empty or the default, and an imported state that the user has not chosen to save. */
export function toWire(scenario: Scenario): unknown {
  const { files, tab, open, name, lesson, opened, otherRoots } = scenario;
  return {
    files: filesToWire(files),
    ...rootToWire(scenario, files),
    tab: tab === "plan" ? undefined : tab,
    open: unlessEmpty(open),
    commands: scenario.commands,
    name,
    lesson,
    opened: opened && [...opened],
    otherRoots: otherRoots && [...otherRoots.values()].map((root) => rootToWire(root, files)),
  };
}

function rootToWire({ options, applied, ownState }: RootWork, edited: Files): object {
  if (!applied || ownState?.saved === false) return optionsToWire(options);
  return {
    ...optionsToWire(options),
    applied: { files: filesToWire(applied.files, edited), ...optionsToWire(applied.options) },
    state: applied.snapshot?.state,
    written: applied.snapshot && unlessEmpty(filesToWire(applied.snapshot.written)),
    ownState: ownState?.name,
  };
}

function optionsToWire({ env, args, chdir }: RunOptions): object {
  return {
    env: unlessEmpty(env.map(({ name, value }) => [name, value])),
    args: unlessEmpty(args.map(({ flag, value }) => [flag, value])),
    chdir,
  };
}

/** A draft is saved at every pause in typing, and its pictures and archives don't change. */
const encoded = new WeakMap<Uint8Array, { base64: string }>();

function filesToWire(files: Files, edited?: Files): unknown[] {
  return [...files].map(([path, content]) => {
    if (sameContent(edited?.get(path), content)) return [path];
    if (!(content instanceof Uint8Array)) return [path, content];
    if (!encoded.has(content)) encoded.set(content, { base64: toBase64(content) });
    return [path, encoded.get(content)];
  });
}

function unlessEmpty<T>(items: readonly T[]): readonly T[] | undefined {
  return items.length > 0 ? items : undefined;
}

/** Throws on any other shape. Ignores fields that it doesn't know. */
export function fromWire(data: unknown): Scenario {
  const wire = v.parse(SCENARIO, data, { abortEarly: true });
  const { tab, open, name, lesson, opened, otherRoots } = wire;
  const files = filesFromWire(wire.files);
  return createScenario({
    files,
    ...rootFromWire(wire, files),
    tab,
    open,
    ...(wire.commands && { commands: wire.commands }),
    ...(name !== undefined && { name }),
    ...(lesson !== undefined && { lesson }),
    ...(opened && { opened: new Set(opened) }),
    ...(otherRoots && {
      otherRoots: new Map(otherRoots.map((root) => [root.chdir ?? ".", rootFromWire(root, files)])),
    }),
  });
}

function rootFromWire(wire: v.InferOutput<typeof ROOT>, edited: Files): RootWork {
  const options = optionsFromWire(wire);
  if (!wire.applied) return { options, applied: null };
  const applied: Baseline = {
    files: filesFromWire(wire.applied.files, edited),
    options: optionsFromWire(wire.applied),
    ...(wire.state !== undefined && { snapshot: { state: wire.state, written: filesFromWire(wire.written) } }),
  };
  return { options, applied, ...(wire.ownState !== undefined && { ownState: { name: wire.ownState, saved: true } }) };
}

function optionsFromWire({ env, args, chdir }: Pick<v.InferOutput<typeof ROOT>, keyof typeof OPTIONS>): RunOptions {
  return {
    env: env.map(([name, value]) => ({ name, value })),
    args: args.map(([flag, value]) => ({ flag, value })),
    ...(chdir !== undefined && { chdir }),
  };
}

function filesFromWire(entries: v.InferOutput<typeof FILE>[], edited?: Files): Files {
  const files = new Map<string, Content>();
  for (const [path, given] of entries) {
    const content = given && typeof given === "object" ? fromBase64(given.base64) : (given ?? edited?.get(path));
    if (content === undefined || files.has(path)) throw new TypeError("a file is repeated, or has no content");
    files.set(path, content);
  }
  return files;
}

/** Whether a scenario from outside stays inside its own folder, so that it can be written to a zip. */
export function hasValidPaths(scenario: Scenario): boolean {
  const roots = [scenario, ...(scenario.otherRoots?.values() ?? [])];
  const baselines = roots.flatMap(({ applied }) => applied ?? []);
  const isValidFile = ([path, content]: [string, Content]) =>
    isValidPath(content === UNREAD ? path.replace(/(^|\/)\*$/, "$1_") : path);
  return (
    [...roots, ...baselines].every(({ options: { chdir } }) => chdir === undefined || isValidPath(chdir)) &&
    [scenario, ...baselines].every(({ files }) => [...files].every(isValidFile))
  );
}

/** Without the files that were supplied outside the project, such as a key in the home folder. */
export function withinProject(scenario: Scenario): Scenario {
  const inside = (files: Files) => new Map([...files].filter(([path]) => !path.startsWith("../")));
  const { files, applied } = scenario;
  return { ...scenario, files: inside(files), applied: applied && { ...applied, files: inside(applied.files) } };
}

/** A state that a run has read from the user's folder stays in memory. */
export function withoutStates(scenario: Scenario): Scenario {
  const { files, applied, opened } = scenario;
  const states = [...(opened ?? [])].filter((path) => isState(path) && files.get(path));
  if (states.length === 0) return scenario;
  const unread = (files: Files) =>
    new Map([...files].map(([path, content]) => [path, states.includes(path) ? UNREAD : content]));
  return { ...scenario, files: unread(files), applied: applied && { ...applied, files: unread(applied.files) } };
}
