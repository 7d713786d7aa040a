import {
  createScenario,
  NO_OPTIONS,
  PANES,
  type Pane,
  pathProblem,
  textOf,
  type Content,
  type Language,
  type Project,
  type RunOptions,
  type Scenario,
} from "../model";
import { Refusal } from "../share";
import { MANIFEST, mistake, readManifest, type Check, type Layer } from "./manifest";
import { readText, type LessonText } from "./text";

export interface Lesson {
  /** The first is for readers whose language is missing. */
  readonly texts: ReadonlyMap<Language, LessonText>;
  readonly start: Scenario;
  readonly solution: Project;
  readonly readOnly: readonly string[];
  readonly panes: readonly Pane[];
  /** What each choice of the prediction claims about the start's plan. */
  readonly choices: readonly Check[];
  readonly goals: readonly (readonly Check[])[];
}

/** Gives a file of the lesson's folder, or throws a `Refusal`. */
export type ReadFile = (path: string) => Content | Promise<Content>;

/** Throws nothing but a `Refusal`. */
export async function readLesson(read: ReadFile): Promise<Lesson> {
  const manifest = readManifest(textOf(await read(MANIFEST)));
  if (!manifest.start.files?.length) throw mistake("start.files", '["main.tf"]');

  const over = async (base: Project, folder: string, layer: Layer): Promise<Project> => {
    const own = (layer.files ?? []).map(async (path) => [path, await read(`${folder}/${path}`)] as const);
    const files = new Map(base.files);
    for (const [index, path] of (layer.removed ?? []).entries()) {
      if (!files.delete(path)) throw mistake(`${folder}.removed[${index}]`, [...files.keys()].join(" | "));
    }
    for (const [path, text] of await Promise.all(own)) {
      if (!files.has(path) && pathProblem(path, files)) throw new Refusal("badPath", { path });
      files.set(path, text);
    }
    return { files, options: optionsOver(base.options, layer) };
  };
  const textIn = async (language: Language) => {
    const path = `${language}.md`;
    return [language, readText(path, textOf(await read(path)), manifest)] as const;
  };

  const start = await over({ files: new Map(), options: NO_OPTIONS }, "start", manifest.start);
  const [applied, solution, texts] = await Promise.all([
    manifest.applied ? over(start, "applied", manifest.applied) : null,
    over(start, "solution", manifest.solution),
    Promise.all(manifest.languages.map(textIn)),
  ]);
  const { readOnly = [], open = [], tab = "plan", panes = PANES, choices = [], goals } = manifest;
  for (const [field, paths] of Object.entries({ readOnly, open })) {
    const stray = paths.findIndex((path) => !start.files.has(path));
    if (stray >= 0) throw mistake(`${field}[${stray}]`, [...start.files.keys()].join(" | "));
  }
  const scenario = createScenario({ ...start, applied, open, tab });
  return { texts: new Map(texts), start: scenario, solution, readOnly, panes, choices, goals };
}

/** `env` and `args` each replace the base's whole, if they are given. */
export function optionsOver(base: RunOptions, { env, args }: Pick<Layer, "env" | "args">): RunOptions {
  return { env: env?.map(([name, value]) => ({ name, value })) ?? base.env, args: args ?? base.args };
}

export function textFor({ texts }: Lesson, wanted: Language): LessonText & { language: Language } {
  const [language, text] = [...texts].reduce((best, entry) => (entry[0] === wanted ? entry : best));
  return { ...text, language };
}
