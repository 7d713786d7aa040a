// Files are bytes, as they are to Terraform. Plain UTF-8 is kept as a string.

import type { Content } from "#engine";

export type { Content };

/** The file exists, but its bytes were not taken from the user's folder. */
export const UNREAD = false;

/** An unread file of this name stands for all that is in a folder that was not listed. */
export const UNLISTED = "*";

export function isUnlisted(path: string): boolean {
  return path === UNLISTED || path.endsWith(`/${UNLISTED}`);
}

export function contentOf(bytes: Uint8Array): Content {
  const text = new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes);
  return /^\uFEFF|[\uFFFD\0]/.test(text) ? new Uint8Array(bytes) : text;
}

export function bytesOf(content: Content): Uint8Array {
  return content instanceof Uint8Array ? content : new TextEncoder().encode(content || "");
}

/** What an editor shows. As in the engine, a byte order mark chooses the encoding. */
export function textOf(content: Content | undefined): string {
  if (!(content instanceof Uint8Array)) return content || "";
  const utf16 = { "255,254": "utf-16le", "254,255": "utf-16be" }[content.subarray(0, 2).join()];
  return new TextDecoder(utf16).decode(content);
}

/** Whether Terraform itself reads this file, as configuration, values or tests. */
export function isTerraformFile(path: string): boolean {
  return /\.tf(vars)?(\.json)?$|\.tf(test|mock)\.(hcl|json)$/.test(path);
}

/** Whether an editor can show the file without harm. A Terraform file may have any bytes in its comments. */
export function isEditable(path: string, content: Content): boolean {
  if (!(content instanceof Uint8Array)) return content !== UNREAD;
  return isTerraformFile(path) || !/[\uFFFD\0]/.test(textOf(content.subarray(0, 1 << 20)).slice(0, -1));
}

export function sameContent(a: Content | undefined, b: Content | undefined): boolean {
  if (a === b || !(a instanceof Uint8Array && b instanceof Uint8Array)) return a === b;
  return a.length === b.length && a.every((byte, at) => byte === b[at]);
}
