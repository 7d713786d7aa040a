import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { describeSkipped } from "../embed/messages";
import {
  isTerraformFile,
  isToolFolder,
  readEntries,
  unopenedFolder,
  type Entry,
  type Imported,
  type Skipped,
} from "../share";
import { Mistake } from "./mistake";

/** Reads a project as the page reads a dropped one. Stops if Terraform would have read a file that we can't. */
export async function readFolder(folder: string): Promise<Imported> {
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) throw new Mistake(`\`${folder}\` is not a folder.`);
  const read = await readEntries(list(folder, "", []));
  const needed = read.skipped.find(({ path }) => isTerraformFile(path));
  if (needed) throw new Mistake(describeSkipped(needed, "en"));
  return read;
}

/** `above` holds the folders on the way here, since a link may lead back to one. */
function list(folder: string, prefix: string, above: readonly number[]): Entry[] {
  const way = [...above, statSync(folder).ino];
  return readdirSync(folder).flatMap((name) => {
    const [real, path] = [join(folder, name), prefix + name];
    const stats = statSync(real, { throwIfNoEntry: false });
    if (stats?.isFile()) return [{ path, size: stats.size, read: () => readFileSync(real) }];
    if (!stats?.isDirectory() || way.includes(stats.ino)) return [];
    return isToolFolder(name) ? [unopenedFolder(path)] : list(real, `${path}/`, way);
  });
}

export function reportSkipped(skipped: readonly Skipped[]): void {
  for (const skip of skipped) console.error(`planground: ${describeSkipped(skip, "en")}`);
}
