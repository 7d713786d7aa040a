// Loaded on demand, with its library: import it by its own name, not through the folder's index.

import { strToU8, unzipSync, Zip, ZipDeflate, type UnzipFileInfo } from "fflate";
import type { Files } from "../model";
import type { Entry } from "./import";
import { Refusal } from "./refusal";

/** Lists a zip. A file is inflated only when it is read, and never past the size that it states. */
export function zipEntries(name: string, zip: Uint8Array): Entry[] {
  const unzip = (filter: (file: UnzipFileInfo) => boolean) => {
    try {
      return unzipSync(zip, { filter });
    } catch {
      throw new Refusal("zipCorrupt", { name });
    }
  };
  const listed: UnzipFileInfo[] = [];
  unzip((file) => listed.push(file) < 0);
  return listed
    .map((file) => ({
      // Some Windows tools write backslashes.
      path: utf8Name(file.name).replaceAll("\\", "/").replace(/^\.\//, ""),
      size: file.compression === 0 ? file.size : file.originalSize,
      read: () => {
        let index = 0;
        return unzip(() => listed[index++] === file)[file.name] ?? new Uint8Array();
      },
    }))
    .filter(({ path }) => path !== "" && !path.endsWith("/"));
}

/** Many tools write UTF-8 names without saying so, and those arrive here read as Latin-1. */
function utf8Name(name: string): string {
  if (/[^\0-\xff]/.test(name)) return name;
  const decoded = new TextDecoder().decode(Uint8Array.from(name, (char) => char.charCodeAt(0)));
  return decoded.includes("\uFFFD") ? name : decoded;
}

export function zipFiles(files: Files): Blob {
  const parts: BlobPart[] = [];
  const zip = new Zip((error, part) => {
    if (error) throw error;
    parts.push(part as Uint8Array<ArrayBuffer>);
  });
  for (const [path, text] of files) {
    const file = new ZipDeflate(path);
    zip.add(file);
    file.push(strToU8(text), true);
  }
  zip.end();
  return new Blob(parts, { type: "application/zip" });
}
