// Folders on disk. They are never written to.

import { lstatSync, readdirSync, readFileSync, realpathSync, statSync, type Stats } from "node:fs";
import { sep } from "node:path";
import { describeSkipped } from "../embed/messages";
import { Refusal, type FileItem, type FolderItem, type Item, type Skipped } from "../share";
import { Mistake } from "./mistake";

export interface Bounds {
  /** Whether a path from the top may be seen at all. */
  readonly allows?: (path: string) => boolean;
}

/** Names are bytes, so that one that is not UTF-8 can still be opened. */
type DiskPath = Buffer;

export function diskFolder(top: string, { allows = () => true }: Bounds = {}): FolderItem {
  checkFolder(top);
  const inside = realpathSync(top) + sep;

  const folder = (place: DiskPath, prefix: string, above: readonly number[]): Item[] =>
    attempt(() => readdirSync(place, "buffer"), prefix).flatMap((bytes): Item[] => {
      const name = bytes.toString();
      const [child, path] = [Buffer.concat([place, Buffer.from(sep), bytes]), prefix + name];
      if (!allows(path)) return [];
      const stats = statsOf(child);
      if (!stats) return [{ name, read: () => Promise.reject(new Refusal("danglingLink", { name: path })) }];
      const isOutside = lstatSync(child).isSymbolicLink() && !realpathSync.native(child).startsWith(inside);
      if (stats.isFile()) return [{ name, isOutside, read: reader(child, path, stats) }];
      // A link may lead back to a folder on the way here.
      if (!stats.isDirectory() || above.includes(stats.ino)) return [];
      return [{ name, isOutside, list: () => Promise.resolve(folder(child, `${path}/`, [...above, stats.ino])) }];
    });

  return { name: "", list: () => Promise.resolve(folder(Buffer.from(top), "", [statSync(top).ino])) };
}

export function checkFolder(folder: string): void {
  if (!statsOf(folder)?.isDirectory()) throw new Mistake(`\`${folder}\` is not a folder.`);
}

function reader(file: DiskPath, path: string, { size }: Stats): FileItem["read"] {
  return (limit) => Promise.resolve().then(() => (size > limit ? undefined : attempt(() => readFileSync(file), path)));
}

/** Nothing for a link that leads nowhere, or to itself. */
function statsOf(path: DiskPath | string): Stats | undefined {
  try {
    return statSync(path);
  } catch {
    return undefined;
  }
}

function attempt<T>(read: () => T, name: string): T {
  try {
    return read();
  } catch {
    throw new Refusal("unreachable", { name });
  }
}

export function reportSkipped(skipped: readonly Skipped[]): void {
  for (const sentence of describeSkipped(skipped, "en")) console.error(`planground: ${sentence}`);
}
