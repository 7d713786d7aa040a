// A root module on disk, with all that its configuration reaches.

import { existsSync } from "node:fs";
import { dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import type { Project as Plain } from "planground";
import { isWithin, joinPath, UNLISTED, UNREAD, type Files, type Project, type RunOptions } from "../model";
import { isFolder, Origin } from "../share";
import { checkFolder, diskFolder } from "./folder";
import { Mistake } from "./mistake";

/** Splits `-name value` and `-name=value`, with one dash or two, from the other arguments. */
export function takeOption(args: readonly string[], name: string): { values: string[]; rest: string[] } {
  const [values, rest, waiting]: [string[], string[], string[]] = [[], [], [...args]];
  for (let arg = waiting.shift(); arg !== undefined; arg = waiting.shift()) {
    const found = new RegExp(`^--?${name}(?:=(.*))?$`, "s").exec(arg);
    const value = found ? (found[1] ?? waiting.shift()) : undefined;
    if (value === undefined) rest.push(arg);
    else values.push(value);
  }
  return { values, rest };
}

export interface Place {
  /** Where the project's paths start on disk: the repository's top, or above it if an option reaches that far. */
  readonly top: string;
  /** The root module's folder, from there. */
  readonly root: string;
  readonly origin: Origin;
  /** The path from the top of one that is given from the root module's folder. */
  pathOf(given: string): string;
}

/** A run may read within the repository, and the `named` paths, which start at `folder`. */
export function placeOf(folder: string, named: readonly string[] = []): Place {
  checkFolder(folder);
  const places = [boundOf(resolve(folder)), ...named.map((path) => resolve(folder, path))];
  let top = places[0] ?? folder;
  while (!places.every((place) => contains(top, place)) && dirname(top) !== top) top = dirname(top);
  const fromTop = (path: string) => relative(top, path).replaceAll(sep, "/") || ".";
  const allowed = places.map(fromTop);
  const allows = (path: string) => allowed.some((place) => isWithin(path, place) || isWithin(place, path));
  const pathOf = (given: string) => fromTop(resolve(folder, given));
  return { top, root: pathOf("."), origin: new Origin(diskFolder(top, { allows })), pathOf };
}

/** The repository's top. Without a repository, the current folder if that holds this one. */
function boundOf(folder: string): string {
  for (let up = folder; ; up = dirname(up)) {
    if (existsSync(join(up, ".git"))) return up;
    if (dirname(up) === up) return contains(process.cwd(), folder) && process.cwd() !== up ? process.cwd() : folder;
  }
}

function contains(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== ".." && !isAbsolute(way);
}

export function checkIncluded(folder: string, paths: readonly string[]): void {
  const absent = paths.find((path) => !existsSync(resolve(folder, path)));
  if (absent !== undefined) throw new Mistake(`There is nothing to include at \`${absent}\`.`);
}

/** The names in the root module's folder, with nothing read yet. */
export function firstFiles({ origin, root }: Place): Promise<Files> {
  return origin.supply(new Map([[UNLISTED, UNREAD]]), [joinPath(root, UNLISTED)]);
}

/** The root module's state of each workspace, and the file that selects one. */
export async function stateFiles({ origin, root }: Place): Promise<string[]> {
  const named = await origin.find(joinPath(root, "terraform.tfstate.d"));
  const workspaces = named && isFolder(named) ? await named.list() : [];
  const states = workspaces.map(({ name }) => `terraform.tfstate.d/${name}/terraform.tfstate`);
  return ["terraform.tfstate", ".terraform/environment", ...states].map((path) => joinPath(root, path));
}

/** Runs again and again, each time with the files that the last run wanted, until it wants no more. */
async function settle<Result extends { wanted: readonly string[] }>(
  origin: Origin,
  first: Files,
  run: (files: Files) => Result,
): Promise<{ files: Files; result: Result }> {
  for (let files = first; ;) {
    const result = run(files);
    const more = await origin.supply(files, result.wanted);
    if (more === files) return { files, result };
    files = more;
  }
}

export async function runTerraform(origin: Origin, first: Files, args: string[], env: Record<string, string>) {
  const { Workspace } = await import("planground");
  return settle(origin, first, (files) => {
    const workspace = new Workspace();
    for (const [path, content] of files) workspace.writeFile(path, content);
    const result = workspace.run(args, { env });
    workspace.free();
    return result;
  });
}

/** The root module as the page would hold it, with every file that planning it reads. */
export async function readProject(place: Place, given: RunOptions, first?: Files): Promise<Project> {
  const { Session } = await import("planground");
  const options = { ...given, ...(place.root !== "." && { chdir: place.root }) };
  const session = new Session();
  const { files } = await settle(place.origin, first ?? (await firstFiles(place)), (files) => {
    session.setProject({ files, options } as Plain);
    return session.summary();
  });
  session.free();
  return { files, options };
}
