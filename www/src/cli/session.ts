// A folder as the page's `Session`, for the commands that try edits on it.

import { isAbsolute } from "node:path";
import type { Message, Project as Plain, Session } from "planground";
import { explanationSegments } from "../i18n/explanations";
import { joinPath, relativePath, textOf, type Project, type VariableOption } from "../model";
import { Mistake } from "./mistake";
import { checkIncluded, placeOf, readProject, type Place } from "./project";

export interface Arguments {
  readonly positionals: string[];
  readonly flags: string[];
  readonly included: string[];
  /** In the order given, since the last one wins. */
  readonly values: VariableOption[];
}

/** Options take one dash or two, as Terraform's do. */
export function parseArguments(args: readonly string[], knownFlags: readonly string[] = []): Arguments {
  const parsed: Arguments = { positionals: [], flags: [], included: [], values: [] };
  const waiting = [...args];
  for (let arg = waiting.shift(); arg !== undefined; arg = waiting.shift()) {
    const [, name, attached] = /^--?([^=]+)(?:=(.*))?$/s.exec(arg) ?? [];
    if (name === undefined) parsed.positionals.push(arg);
    else if (knownFlags.includes(name) || name === "no-color") parsed.flags.push(name);
    else if (name === "var" || name === "var-file" || name === "include") {
      const value = attached ?? waiting.shift();
      if (value === undefined) throw new Mistake(`\`${arg}\` takes a value.`);
      if (name === "include") parsed.included.push(value);
      else parsed.values.push({ flag: name, value });
    } else throw new Mistake(`\`${arg}\` is not an option of this command.`);
  }
  return parsed;
}

export interface Opened {
  readonly session: Session;
  readonly project: Project;
  readonly place: Place;
  /** Without a state, the files are taken to be applied as they are. */
  readonly hasState: boolean;
}

export async function openFolder(
  folder: string,
  { included, values }: Arguments,
  readsState: boolean,
): Promise<Opened> {
  const valuesFiles = values.filter(({ flag }) => flag === "var-file").map(({ value }) => value);
  const place = placeOf(folder, [...included, ...valuesFiles]);
  checkIncluded(folder, included);
  const fromRoot = ({ flag, value }: VariableOption) => ({
    flag,
    value: flag === "var-file" && isAbsolute(value) ? relativePath(place.root, place.pathOf(value)) : value,
  });
  const env = Object.entries(process.env).flatMap(([name, value = ""]) =>
    name.startsWith("TF_") ? [{ name, value }] : [],
  );
  const project = await readProject(place, { env, args: values.map(fromRoot) });

  const path = joinPath(place.root, "terraform.tfstate");
  const state = readsState ? textOf((await place.origin.supply(project.files, [path])).get(path)) : "";
  const hasState = state.trim() !== "";
  const { Session } = await import("planground");
  const session = new Session();
  session.setBaseline({ ...(project as Plain), ...(hasState && { snapshot: { state, written: new Map() } }) });
  session.setProject(project as Plain);
  return { session, project, place, hasState };
}

export function english(message: Message): string {
  return explanationSegments(message, "en")
    .map(({ text, code }) => (code ? `\`${text}\`` : text))
    .join("");
}

export function say(text: string): void {
  console.error(`planground: ${text}`);
}
