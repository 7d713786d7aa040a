// Files that were dropped or chosen, as entries to import.

import { isToolFolder, projectTooLarge, PROJECT_FILES, Refusal, unopenedFolder, type Entry } from "../share";

/** Past this many files, a folder is surely not the one that was meant. */
const LISTED_FILES = 10 * PROJECT_FILES;

/** A zip that comes alone is unpacked. */
export async function chosenEntries(files: readonly File[]): Promise<Entry[]> {
  const [first] = files;
  if (!first || files.length > 1 || first.webkitRelativePath || !/\.zip$/i.test(first.name)) {
    return files.map((file) => entryOf(file, file.webkitRelativePath || file.name));
  }
  const { zipEntries } = await import("../share/zip");
  return zipEntries(first);
}

/** Call it during the drop event: the browser takes the items back afterwards. */
export async function droppedEntries(transfer: DataTransfer): Promise<Entry[]> {
  const roots = [...transfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!roots.some((root) => root.isDirectory)) return chosenEntries([...transfer.files]);
  const entries: Entry[] = [];
  for (const root of roots) await walk(root, entries);
  return entries;
}

async function walk(item: FileSystemEntry, entries: Entry[]): Promise<void> {
  const path = item.fullPath.slice(1);
  const ask = <T>(start: (done: (answer: T) => void, fail: () => void) => void) =>
    new Promise<T>((done, fail) => start(done, () => fail(new Refusal("unreachable", { name: path }))));
  if (entries.length > LISTED_FILES) throw projectTooLarge();
  if (item.isFile) {
    entries.push(entryOf(await ask<File>((done, fail) => (item as FileSystemFileEntry).file(done, fail)), path));
  } else if (isToolFolder(item.name)) {
    entries.push(unopenedFolder(path));
  } else {
    // A reader gives its folder a part at a time, then nothing.
    const reader = (item as FileSystemDirectoryEntry).createReader();
    const more = () => ask<FileSystemEntry[]>((done, fail) => reader.readEntries(done, fail));
    for (let part = await more(); part.length > 0; part = await more()) {
      for (const child of part) await walk(child, entries);
    }
  }
}

function entryOf(file: File, path: string): Entry {
  const read = () =>
    file.arrayBuffer().then(
      (buffer) => new Uint8Array(buffer),
      () => Promise.reject(new Refusal("unreachable", { name: path })),
    );
  return { path, size: file.size, read };
}
