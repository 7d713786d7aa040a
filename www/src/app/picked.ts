// What was dropped or chosen, as a folder to import.

import { folderFrom, Refusal, type FileItem, type FolderItem, type Item } from "../share";

export interface Picked {
  readonly folder: FolderItem;
  /** Files picked one by one, and not in a folder or a zip. */
  readonly isLoose: boolean;
}

/** Shows the browser's own dialog. */
export function choose(kind: "files" | "folder", onPicked: (picked: Promise<Picked>) => void): void {
  const input = document.createElement("input");
  Object.assign(input, { type: "file", multiple: true, webkitdirectory: kind === "folder" });
  input.onchange = () => onPicked(chosen([...(input.files ?? [])]));
  input.click();
}

/** A zip that comes alone is unpacked. */
async function chosen(files: readonly File[]): Promise<Picked> {
  const [first] = files;
  if (first && files.length === 1 && !first.webkitRelativePath && /\.zip$/i.test(first.name)) {
    const { zipFolder } = await import("../share/zip").catch(unreachable(first.name));
    return { folder: await zipFolder(first), isLoose: false };
  }
  const entries = files.map((file) => [file.webkitRelativePath || file.name, fileItem(file.name, () => file)] as const);
  return { folder: folderFrom("", entries), isLoose: !first?.webkitRelativePath };
}

/** Call it during the drop event: the browser takes the items back afterwards. */
export async function dropped(transfer: DataTransfer): Promise<Picked> {
  const roots = [...transfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!roots.some((root) => root.isDirectory)) return chosen([...transfer.files]);
  return { folder: { name: "", list: () => Promise.resolve(roots.map(itemOf)) }, isLoose: false };
}

function itemOf(entry: FileSystemEntry): Item {
  const { name } = entry;
  if (entry.isFile)
    return fileItem(name, () => new Promise((done, fail) => (entry as FileSystemFileEntry).file(done, fail)));
  const list = async () => {
    // A reader gives its folder a part at a time, then nothing.
    const reader = (entry as FileSystemDirectoryEntry).createReader();
    const more = () => new Promise<FileSystemEntry[]>((done, fail) => reader.readEntries(done, fail));
    const items: Item[] = [];
    for (let part = await more(); part.length > 0; part = await more()) items.push(...part.map(itemOf));
    return items;
  };
  return { name, list: () => list().catch(unreachable(name)) };
}

function fileItem(name: string, open: () => File | Promise<File>): FileItem {
  const read = async (limit: number) => {
    const file = await open();
    return file.size > limit ? undefined : new Uint8Array(await file.arrayBuffer());
  };
  return { name, read: (limit) => read(limit).catch(unreachable(name)) };
}

function unreachable(name: string): () => never {
  return () => {
    throw new Refusal("unreachable", { name });
  };
}
