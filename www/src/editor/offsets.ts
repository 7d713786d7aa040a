// The engine counts UTF-16 units in the file as it is. CodeMirror counts a CRLF as one.

export function editorOffset(fileText: string, offset: number): number {
  let shift = 0;
  for (let at = fileText.indexOf("\r\n"); at >= 0 && at < offset; at = fileText.indexOf("\r\n", at + 2)) shift++;
  return Math.min(offset, fileText.length) - shift;
}

export function fileOffset(fileText: string, position: number): number {
  let offset = position;
  for (let at = fileText.indexOf("\r\n"); at >= 0 && at < offset; at = fileText.indexOf("\r\n", at + 2)) offset++;
  return offset;
}

/** The one replacement that turns `before` into `after` and touches least, so that the cursor stays put. */
export function smallestChange(before: string, after: string): { from: number; to: number; insert: string } {
  const shorter = Math.min(before.length, after.length);
  let from = 0;
  while (from < shorter && before[from] === after[from]) from++;
  let kept = 0;
  while (kept < shorter - from && before[before.length - 1 - kept] === after[after.length - 1 - kept]) kept++;
  return { from, to: before.length - kept, insert: after.slice(from, after.length - kept) };
}
