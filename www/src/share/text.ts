/** Why bytes are not text that we can read. */
export type NotText = { problem: "binary" } | { problem: "encoding" | "nul"; line: number };

/** Whether Terraform itself reads this file, as configuration or as values. */
export function isTerraformFile(path: string): boolean {
  return /\.tf(vars)?(\.json)?$/.test(path);
}

/**
 * Reads UTF-8, or the UTF-16 that Windows tools write. Other encodings can't be told apart, so they are not guessed.
 * A byte order mark stays in other UTF-8 files than Terraform's own, since `file()` returns it.
 */
export function decodeText(path: string, bytes: Uint8Array): string | NotText {
  const encoding = encodingOf(bytes);
  const ignoreBOM = encoding === "utf-8" && !isTerraformFile(path);
  const loose = new TextDecoder(encoding, { ignoreBOM }).decode(bytes);
  if (loose.includes("\0"))
    return isTerraformFile(path) ? { problem: "nul", line: lineOf("\0", loose) } : { problem: "binary" };
  if (!loose.includes("\uFFFD")) return loose;
  try {
    // The replacement character may really be in the file.
    return new TextDecoder(encoding, { ignoreBOM, fatal: true }).decode(bytes);
  } catch {
    return { problem: "encoding", line: lineOf("\uFFFD", loose) };
  }
}

function lineOf(character: string, text: string): number {
  return text.slice(0, text.indexOf(character)).split("\n").length;
}

/** UTF-16 shows in its byte order mark, or else in the zero half of a first ASCII character. */
function encodingOf([first, second]: Uint8Array): string {
  if ((first === 0xff && second === 0xfe) || (first && second === 0)) return "utf-16le";
  if ((first === 0xfe && second === 0xff) || (first === 0 && second)) return "utf-16be";
  return "utf-8";
}
