import type { Filled } from "#engine";
import { isTerraformFile, isUnlisted, type Content } from "./content";
import type { Files, Project, Scenario } from "./scenario";

/** Which editor shows a file. */
export type Side = "config" | "values";

export function sideOf(path: string): Side {
  return /\.tfvars(\.json)?$/.test(path) ? "values" : "config";
}

export function isFormattable(path: string): boolean {
  return /\.(tf|tfvars|tftest\.hcl|tfmock\.hcl)$/.test(path);
}

/** The files of one editor: the usual first file, then the root folder's, then those in folders. */
export function pathsOn(side: Side, files: Files, root = "."): string[] {
  const rank = (path: string) =>
    folderOf(path) !== root
      ? 3
      : /^(main\.tf|terraform\.tfvars)$/.test(fileName(path))
        ? 0
        : isTerraformFile(path)
          ? 1
          : 2;
  return [...files.keys()]
    .filter((path) => sideOf(path) === side && !isUnlisted(path))
    .sort((a, b) => rank(a) - rank(b) || (a < b ? -1 : 1));
}

export type PathProblem = "empty" | "invalid" | "taken";

/** A relative path with `/` between folders, that stays inside the project on every system. */
export function isValidPath(path: string): boolean {
  const badPart = (part: string) => part === "" || part === "." || part === ".." || part !== part.trim();
  return path.length <= 255 && !/[\p{Cc}\\:*?"<>|]/u.test(path) && !path.split("/").some(badPart);
}

/** Why a new file can't have this path, if it can't. */
export function pathProblem(path: string, files: Files): PathProblem | undefined {
  if (path === "") return "empty";
  if (!isValidPath(path)) return "invalid";
  return [...files.keys()].some((other) => isWithin(other, path) || isWithin(path, other)) ? "taken" : undefined;
}

/** Whether `path` is `place`, or lies in the folder `place`. */
export function isWithin(path: string, place: string): boolean {
  return place === "." || path === place || path.startsWith(`${place}/`);
}

/** The root module's folder. The project's top is `.`. */
export function rootOf({ options }: Pick<Project, "options">): string {
  return options.chdir ?? ".";
}

export function folderOf(path: string): string {
  return path.includes("/") ? path.slice(0, path.lastIndexOf("/")) : ".";
}

export function fileName(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

function partsOf(path: string): string[] {
  const parts: string[] = [];
  for (const part of path.split("/")) {
    if (part === ".." && parts.length > 0 && parts.at(-1) !== "..") parts.pop();
    else if (part !== "." && part !== "") parts.push(part);
  }
  return parts;
}

export function joinPath(folder: string, path: string): string {
  return partsOf(`${folder}/${path}`).join("/") || ".";
}

/** The way from the folder `from` to `to`. */
export function relativePath(from: string, to: string): string {
  const [start, end] = [partsOf(from), partsOf(to)];
  const differs = start.findIndex((part, at) => part !== end[at]);
  const shared = differs < 0 ? start.length : differs;
  return [...start.slice(shared).map(() => ".."), ...end.slice(shared)].join("/") || ".";
}

export function withFile(scenario: Scenario, path: string, content: Content): Scenario {
  if (scenario.files.get(path) === content) return scenario;
  return { ...scenario, files: new Map(scenario.files).set(path, content) };
}

/** Deletes a file, or a folder with all that is in it. */
export function withoutPath(scenario: Scenario, place: string): Scenario {
  return {
    ...scenario,
    files: new Map([...scenario.files].filter(([path]) => !isWithin(path, place))),
    open: scenario.open.filter((path) => !isWithin(path, place)),
  };
}

/** Renames a file or a folder. `-var-file` options follow it. */
export function withPathRenamed(scenario: Scenario, from: string, to: string): Scenario {
  const moved = (path: string) => (isWithin(path, from) ? to + path.slice(from.length) : path);
  const root = rootOf(scenario);
  const movedOption = (path: string) =>
    isWithin(joinPath(root, path), from) ? relativePath(moved(root), moved(joinPath(root, path))) : path;
  const args = scenario.options.args.map((arg) =>
    arg.flag === "var-file" ? { ...arg, value: movedOption(arg.value) } : arg,
  );
  return {
    ...scenario,
    files: new Map([...scenario.files].map(([path, text]) => [moved(path), text])),
    options: { ...scenario.options, args, ...(root !== "." && { chdir: moved(root) }) },
    open: scenario.open.map(moved),
    ...(scenario.opened && { opened: new Set([...scenario.opened].map(moved)) }),
  };
}

/** Brings a file to the front of its editor. */
export function withFileOpen(scenario: Scenario, path: string): Scenario {
  if (scenario.open.includes(path)) return scenario;
  return { ...scenario, open: [...scenario.open.filter((other) => sideOf(other) !== sideOf(path)), path] };
}

/** With what the engine supplies for incomplete code. The copy of a file comes to the front in its place. */
export function withFilled(scenario: Scenario, filled: Filled | undefined): Scenario {
  if (!filled) return scenario;
  const rest = filled.removed.reduce(withoutPath, scenario);
  const copies = [...filled.written.keys()].filter((path) => path.includes(".supplied."));
  return copies.reduce(withFileOpen, { ...rest, files: new Map([...rest.files, ...filled.written]) });
}
