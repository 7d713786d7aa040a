// The one place where outside files become a project: for drops, zips and the command line alike.

import { createScenario, isValidPath, NO_OPTIONS, type Files, type Scenario } from "../model";
import { FILE_BYTES, PROJECT_BYTES, PROJECT_FILES } from "./limits";
import { Refusal } from "./refusal";
import { decodeText, type NotText } from "./text";

/** A file that has been listed but not yet read. */
export interface Entry {
  readonly path: string;
  readonly size: number;
  read(): Promise<Uint8Array> | Uint8Array;
}

type Problem = NotText | { problem: "tool" | "state" | "large" | "name" };
export type Skipped = Problem & { path: string };

export interface Imported {
  readonly files: Files;
  readonly skipped: readonly Skipped[];
}

/** Where an exported zip keeps the applied version of the project. */
export const APPLIED_FOLDER = ".applied/";

const TOOL_FOLDERS = [".terraform", ".terragrunt-cache", ".git", ".hg", ".svn", ".idea", ".venv", "node_modules"];
const LITTER = /(^|\/)(__MACOSX\/|\._|\.DS_Store$|Thumbs\.db$|desktop\.ini$)/;
const STATE = /\.tfstate(\.[\w.]+)?$/;
const BINARY =
  /\.(png|jpe?g|gif|webp|ico|pdf|zip|gz|tgz|bz2|xz|7z|tar|jar|exe|dll|so|dylib|wasm|pyc|woff2?|ttf|mp[34]|docx?|xlsx?|pptx?|tfplan)$/i;

/** A folder that is never looked into. Those who walk folders list it with `unopenedFolder`. */
export function isToolFolder(name: string): boolean {
  return TOOL_FOLDERS.includes(name);
}

export function unopenedFolder(path: string): Entry {
  return { path: `${path}/`, size: 0, read: () => new Uint8Array() };
}

/** Takes off the folders that hold everything else, such as the one that was dropped or zipped. */
export function withoutWrapper(entries: readonly Entry[]): Entry[] {
  const kept = entries.filter(({ path }) => !LITTER.test(path));
  const wrapper = /^[^/]+\//.exec(kept[0]?.path ?? "")?.[0];
  const wraps =
    wrapper && !/^\./.test(wrapper) && kept.every(({ path }) => path.startsWith(wrapper) && path !== wrapper);
  return wraps ? withoutWrapper(kept.map((entry) => ({ ...entry, path: entry.path.slice(wrapper.length) }))) : kept;
}

export async function readEntries(entries: readonly Entry[]): Promise<Imported> {
  const files = new Map<string, string>();
  const skipped = new Map<string, Skipped>();
  let total = 0;
  for (const entry of entries.toSorted((a, b) => (a.path < b.path ? -1 : 1))) {
    if (LITTER.test(entry.path)) continue;
    const unread = skippedUnread(entry);
    const content = unread ?? decodeText(entry.path, await entry.read());
    if (typeof content === "string") {
      files.set(entry.path, content);
      total += entry.size;
      if (total > PROJECT_BYTES || files.size > PROJECT_FILES) throw projectTooLarge();
    } else {
      const skip = { path: entry.path, ...content };
      skipped.set(skip.path, skip);
    }
  }
  return { files, skipped: [...skipped.values()] };
}

function skippedUnread({ path, size }: Entry): Skipped | undefined {
  const folders = path.split("/").slice(0, -1);
  const tool = folders.findIndex(isToolFolder);
  if (tool >= 0) return { path: `${folders.slice(0, tool + 1).join("/")}/`, problem: "tool" };
  if (!isValidPath(path)) return { path, problem: "name" };
  if (STATE.test(path)) return { path, problem: "state" };
  if (BINARY.test(path)) return { path, problem: "binary" };
  return size > FILE_BYTES ? { path, problem: "large" } : undefined;
}

export function projectTooLarge(): Refusal {
  return new Refusal("projectTooLarge", { megabytes: PROJECT_BYTES >> 20, files: PROJECT_FILES });
}

/** The files as a scenario, with the baseline that an exported zip carries, if there is one. */
export function importedScenario(all: Files): Scenario {
  const isApplied = ([path]: [string, string]) => path.startsWith(APPLIED_FOLDER);
  const files = new Map([...all].filter((file) => !isApplied(file)));
  const applied = new Map([...all].filter(isApplied).map(([path, text]) => [path.slice(APPLIED_FOLDER.length), text]));
  return createScenario({ files, applied: applied.size > 0 ? { files: applied, options: NO_OPTIONS } : null });
}
