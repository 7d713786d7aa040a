// Loaded on demand, with its library: import it by its own name, not through the folder's index.

import {
  BlobReader,
  BlobWriter,
  configure,
  TextReader,
  ZipReader,
  ZipWriter,
} from "@zip.js/zip.js/lib/zip-core-custom.js";
import type { Files } from "../model";
import type { Entry } from "./import";
import { Refusal } from "./refusal";

configure({ useWebWorkers: false });

/** Lists a zip. A file is inflated only when it is read, and never past the size that it states. */
export async function zipEntries(zip: File): Promise<Entry[]> {
  const refuse = () => Promise.reject(new Refusal("zipCorrupt", { name: zip.name }));
  // A file with an unsafe name is skipped later, by that name.
  const reader = new ZipReader(new BlobReader(zip), { checkCrc32: true, filenameValidation: "tolerant" });
  const listed = await reader.getEntries().catch(refuse);
  return listed
    .filter((file) => !file.directory)
    .map((file) => ({
      // Some Windows tools write backslashes.
      path: file.filename.replaceAll("\\", "/").replace(/^\.\//, ""),
      size: file.uncompressedSize,
      read: () => file.arrayBuffer().then((buffer) => new Uint8Array(buffer), refuse),
    }))
    .filter(({ path }) => !path.endsWith("/"));
}

export async function zipFiles(files: Files): Promise<Blob> {
  const writer = new ZipWriter(new BlobWriter("application/zip"));
  for (const [path, text] of files) await writer.add(path, new TextReader(text));
  return writer.close();
}
