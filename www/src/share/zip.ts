// Loaded on demand, with its library: import it by its own name, not through the folder's index.

import {
  BlobReader,
  BlobWriter,
  configure,
  Uint8ArrayReader,
  ZipReader,
  ZipWriter,
  type FileEntry,
} from "@zip.js/zip.js/lib/zip-core-custom.js";
import { bytesOf, folderOf, joinPath, textOf, type Files } from "../model";
import { folderFrom, Origin, type FileItem, type FolderItem, type Item } from "./origin";
import { Refusal } from "./refusal";

configure({ useWebWorkers: false });

const LINK_BYTES = 4096;
const MOST_HOPS = 16;
const JAPANESE_WORD = /[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}ー]{2}|(^|\/)\p{sc=Han}[./]/u;

/** A zip as a folder. A file is inflated only when it is read, and never past the size that it states. */
export async function zipFolder(zip: File): Promise<FolderItem> {
  const refuse = () => Promise.reject(new Refusal("zipCorrupt", { name: zip.name }));
  // A file with an unsafe name is skipped later, by that name.
  const reader = new ZipReader(new BlobReader(zip), { checkCrc32: true, filenameValidation: "tolerant" });
  const entries = (await reader.getEntries().catch(refuse)).filter((entry) => !entry.directory);
  const files = new Map<string, Item>();
  const links = new Map<string, string>();
  for (const entry of entries) {
    // Some Windows tools write backslashes.
    const path = nameOf(entry).replaceAll("\\", "/").replace(/^\.\//, "");
    const read: FileItem["read"] = async (limit) =>
      entry.uncompressedSize > limit ? undefined : new Uint8Array(await entry.arrayBuffer().catch(refuse));
    if (isLink(entry)) links.set(path, joinPath(folderOf(path), textOf(await read(LINK_BYTES))));
    else if (!path.endsWith("/")) files.set(path, { name: path, read });
  }
  const plain = new Origin(folderFrom("", [...files]));
  for (const path of links.keys()) files.set(path, (await plain.find(targetOf(path, links))) ?? dangling(path));
  return folderFrom(zip.name.replace(/\.zip$/i, ""), [...files]);
}

/** A zip does not say how its names are encoded unless that is UTF-8. Japanese Windows writes Shift JIS. */
function nameOf({ filename, filenameUTF8, rawFilename }: FileEntry): string {
  const readings = filenameUTF8
    ? []
    : ["utf-8", "shift_jis"].map((label) => new TextDecoder(label).decode(rawFilename));
  const [utf8 = "\uFFFD", japanese = "\uFFFD"] = readings;
  if (!utf8.includes("\uFFFD")) return utf8;
  // An accented letter of a Western name may also read as Shift JIS, but not as a Japanese word.
  return !japanese.includes("\uFFFD") && JAPANESE_WORD.test(japanese) ? japanese : filename;
}

function isLink({ externalFileAttributes }: FileEntry): boolean {
  return ((externalFileAttributes >>> 16) & 0o170000) === 0o120000;
}

function targetOf(link: string, links: ReadonlyMap<string, string>): string {
  let path = link;
  for (let hop = 0; hop < MOST_HOPS && links.has(path); hop++) path = links.get(path) ?? path;
  return path;
}

function dangling(name: string): FileItem {
  return { name, read: () => Promise.reject(new Refusal("danglingLink", { name })) };
}

export async function zipFiles(files: Files): Promise<Blob> {
  const writer = new ZipWriter(new BlobWriter("application/zip"));
  for (const [path, content] of files) await writer.add(path, new Uint8ArrayReader(bytesOf(content)));
  return writer.close();
}
