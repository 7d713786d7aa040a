import type * as engine from "#engine";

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
/** Path to text. A map, since paths are users' text and may be `__proto__`. */
export type Files = Project["files"];

/** All that it takes to show someone else the same screen. The plan is the project against `applied`. */
export interface Scenario extends Project {
  readonly applied: Baseline | null;
  /** The id of the open tab. An unknown one opens the plan. */
  readonly tab: string;
  /** The files in front, at most one for each editor. */
  readonly open: readonly string[];
}

export const NO_OPTIONS: RunOptions = { env: [], args: [] };

export function createScenario(parts: Partial<Scenario>): Scenario {
  return { files: new Map(), options: NO_OPTIONS, applied: null, tab: "plan", open: [], ...parts };
}

/** The scenario with its own project as the baseline, applied to an empty state. */
export function freshlyApplied(scenario: Scenario): Scenario {
  return { ...scenario, applied: { files: scenario.files, options: scenario.options } };
}

export function sameFiles(a: Files, b: Files): boolean {
  return a === b || (a.size === b.size && [...a].every(([path, text]) => b.get(path) === text));
}

export function sameProject(a: Project, b: Project): boolean {
  return sameFiles(a.files, b.files) && JSON.stringify(optionParts(a)) === JSON.stringify(optionParts(b));
}

function optionParts({ options }: Project): unknown {
  return [options.env.map(({ name, value }) => [name, value]), commandArguments(options)];
}

/** The arguments that follow `terraform plan`. */
export function commandArguments(options: RunOptions): string[] {
  return options.args.flatMap(({ flag, value }) => [`-${flag}`, value]);
}

/** The run options as one would type them in a POSIX shell. */
export function commandLine(options: RunOptions, command = "plan"): string {
  const env = options.env.map(({ name, value }) => `${name}=${shellWord(value)}`);
  return [...env, "terraform", command, ...commandArguments(options).map(shellWord)].join(" ");
}

function shellWord(text: string): string {
  return /^[\w@%+=:,./-]+$/.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`;
}
