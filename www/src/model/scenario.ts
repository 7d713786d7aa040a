import type * as engine from "#engine";
import { sameContent } from "./content";

/** The engine's types, which the page never changes in place. */
export type Frozen<T> =
  T extends Map<infer Key, infer Value>
    ? ReadonlyMap<Key, Value>
    : T extends object
      ? { readonly [Key in keyof T]: Frozen<T[Key]> }
      : T;

export type Project = Frozen<engine.Project>;
export type Baseline = Frozen<engine.Baseline>;
export type Snapshot = Frozen<engine.Snapshot>;
export type RunOptions = Frozen<engine.ProjectOptions>;
export type EnvironmentVariable = Frozen<engine.EnvironmentVariable>;
export type VariableOption = Frozen<engine.VariableOption>;
/** Path to content. A map, since paths are users' text and may be `__proto__`. */
export type Files = Project["files"];

/** All that it takes to show someone else the same screen. The plan is the project against `applied`. */
export interface Scenario extends Project {
  readonly applied: Baseline | null;
  /** The id of the open tab. An unknown one opens the plan. */
  readonly tab: string;
  /** The files in front, at most one for each editor. */
  readonly open: readonly string[];
  /** Lines that the terminal runs when the scenario opens. */
  readonly commands?: readonly string[];
  /** The name of the folder or zip that was opened. */
  readonly name?: string;
  /** The lesson of the course that this work began in. */
  readonly lesson?: string;
  /** The files that came from the user's computer. Unlike typed ones, these are shared only if the run reads them. */
  readonly opened?: ReadonlySet<string>;
  /** The other root modules that the user has been in, by folder. */
  readonly otherRoots?: ReadonlyMap<string, RootWork>;
  /** Set while `applied` comes from a state that the user imported. Drafts hold it only if it is `saved`. */
  readonly ownState?: { readonly name: string; readonly saved: boolean };
}

/** What each root module has of its own. */
export type RootWork = Pick<Scenario, "options" | "applied" | "ownState">;

export const NO_OPTIONS: RunOptions = { env: [], args: [] };

export function createScenario(parts: Partial<Scenario>): Scenario {
  return { files: new Map(), options: NO_OPTIONS, applied: null, tab: "plan", open: [], ...parts };
}

/** The scenario with its own project as the baseline, applied to an empty state. */
export function freshlyApplied(scenario: Scenario): Scenario {
  return { ...scenario, applied: { files: scenario.files, options: scenario.options } };
}

export function sameFiles(a: Files, b: Files): boolean {
  return a === b || (a.size === b.size && [...a].every(([path, content]) => sameContent(b.get(path), content)));
}

export function sameProject(a: Project, b: Project): boolean {
  return sameFiles(a.files, b.files) && JSON.stringify(optionParts(a)) === JSON.stringify(optionParts(b));
}

function optionParts({ options: { env, args, chdir } }: Project): unknown {
  return [env.map(({ name, value }) => [name, value]), args.map(({ flag, value }) => [flag, value]), chdir];
}
