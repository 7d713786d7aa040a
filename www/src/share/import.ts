// What is taken from a folder when it is opened. The rest stays unread until a run needs it, or the user picks it.

import ignore from "ignore";
import {
  contentOf,
  isTerraformFile,
  isValidPath,
  joinPath,
  textOf,
  UNLISTED,
  UNREAD,
  type Content,
  type Files,
} from "../model";
import { FILE_BYTES } from "./limits";
import { isFolder, type FileItem, type FolderItem, type Item } from "./origin";
import { Refusal } from "./refusal";

export interface Skipped {
  /** A folder's ends in `/`. */
  readonly path: string;
  readonly problem: "tool" | "ignored" | "private" | "state" | "large" | "name" | "outside" | "crowded" | "unreadable";
}

export interface Imported {
  readonly files: Files;
  readonly skipped: readonly Skipped[];
}

/** How much is read at once of each kind of file. */
const ALLOWANCES = {
  terraform: { each: FILE_BYTES, bytes: 64 << 20 },
  other: { each: 256 << 10, bytes: 4 << 20 },
};
/** A folder with more files than this, and no Terraform among them, is not listed. */
const CROWD = 300;
const MOST_LISTED = 200_000;

const TOOL_FOLDER = /^(\.(terraform|terragrunt-cache|git|hg|svn|idea|tox)|\.?venv|node_modules|__pycache__)$/;
const LITTER = /^(__MACOSX|\._.*|\.DS_Store|Thumbs\.db|desktop\.ini)$/;
const PRIVATE_FOLDER = /^\.(ssh|aws|azure|gnupg|kube|docker)$/;
const PRIVATE_NAME =
  /(^|\/)(\.env(rc|\.[^/]*)?|[^/]*\.(env|pem|key|p12|pfx|ppk|jks)|id_[a-z0-9_]+|\.(netrc|terraformrc|npmrc))$/i;
const STATE = /\.tfstate([.~][^/]*)?$|(^|\/)tfplan$|\.tfplan$/;

export function isState(path: string): boolean {
  return STATE.test(path);
}

/** Whether a file is, by its name, one that holds credentials or a state. */
export function isPrivate(path: string): boolean {
  return PRIVATE_NAME.test(path) || isState(path) || path.split("/").some((part) => PRIVATE_FOLDER.test(part));
}

/** Goes into the folders that hold everything else, such as the one that was dropped or zipped. */
export async function withoutWrapper(folder: FolderItem): Promise<FolderItem> {
  const [only, ...others] = (await folder.list()).filter(({ name }) => !LITTER.test(name));
  return only && others.length === 0 && isFolder(only) && !only.name.startsWith(".") ? withoutWrapper(only) : folder;
}

type IgnoreRules = readonly { readonly prefix: string; readonly rules: ReturnType<typeof ignore> }[];

interface Listing {
  /** With no item, a path that stays unread. */
  readonly files: [path: string, item?: FileItem][];
  readonly skipped: Skipped[];
}

export async function importFolder(top: FolderItem): Promise<Imported> {
  const { files: listed, skipped } = await listFolder(top, "", [], { left: MOST_LISTED });
  const files = new Map<string, Content>();
  const left = { terraform: ALLOWANCES.terraform.bytes, other: ALLOWANCES.other.bytes };
  for (const [path, item] of listed) {
    const kind = isTerraformFile(path) ? "terraform" : "other";
    const taken = item && (await take(item, kind, Math.min(left[kind], ALLOWANCES[kind].each)));
    if (typeof taken === "string") skipped.push({ path, problem: taken });
    if (taken instanceof Uint8Array) left[kind] -= taken.length;
    files.set(path, taken instanceof Uint8Array ? contentOf(taken) : UNREAD);
  }
  return { files, skipped };
}

async function take(item: FileItem, kind: string, limit: number): Promise<Uint8Array | Skipped["problem"]> {
  try {
    const bytes = await item.read(limit);
    if (!bytes) return "large";
    return kind === "other" && textOf(bytes).includes("PRIVATE KEY-----") ? "private" : bytes;
  } catch (error) {
    if (error instanceof Refusal && error.reason !== "zipCorrupt") return "unreadable";
    throw error;
  }
}

async function listFolder(
  folder: FolderItem,
  prefix: string,
  above: IgnoreRules,
  budget: { left: number },
): Promise<Listing> {
  const items = (await folder.list()).filter(({ name }) => !LITTER.test(name));
  const rules = [...above, ...(await ignoreRules(items, prefix))];
  const listing: Listing = { files: [], skipped: [] };
  budget.left -= items.length;
  // Files come before folders, so that the allowances go to what is nearest the top.
  for (const item of items.sort((a, b) => Number(isFolder(a)) - Number(isFolder(b)) || (a.name < b.name ? -1 : 1))) {
    const path = prefix + item.name + (isFolder(item) ? "/" : "");
    let problem = problemOf(item, path, rules);
    if (!problem && isFolder(item)) {
      const inner = budget.left > 0 ? await listFolder(item, path, rules, budget) : undefined;
      if (inner && (inner.files.length <= CROWD || inner.files.some(([path]) => isTerraformFile(path)))) {
        for (const file of inner.files) listing.files.push(file);
        for (const skip of inner.skipped) listing.skipped.push(skip);
        continue;
      }
      problem = "crowded";
    }
    if (problem) listing.skipped.push({ path, problem });
    if (problem === "name") continue;
    listing.files.push(isFolder(item) ? [joinPath(path, UNLISTED)] : [path, problem ? undefined : item]);
  }
  return listing;
}

function problemOf(item: Item, path: string, rules: IgnoreRules): Skipped["problem"] | undefined {
  if (!isValidPath(item.name) || !isValidPath(path.replace(/\/$/, ""))) return "name";
  if (isFolder(item) && TOOL_FOLDER.test(item.name)) return "tool";
  if (isState(path)) return "state";
  if (isPrivate(path)) return "private";
  if (isIgnored(path, rules)) return "ignored";
  return item.isOutside ? "outside" : undefined;
}

async function ignoreRules(items: readonly Item[], prefix: string): Promise<IgnoreRules> {
  const file = items.find(({ name }) => name === ".gitignore");
  const bytes = file && !isFolder(file) ? await file.read(FILE_BYTES).catch(() => undefined) : undefined;
  return bytes ? [{ prefix, rules: ignore({ allowRelativePaths: true }).add(textOf(bytes)) }] : [];
}

/** As in git, the nearest `.gitignore` that has a rule for the path decides. */
function isIgnored(path: string, all: IgnoreRules): boolean {
  const verdicts = all.map(({ prefix, rules }) => rules.test(path.slice(prefix.length)));
  return verdicts.findLast(({ ignored, unignored }) => ignored || unignored)?.ignored ?? false;
}
