/**
 * A file's text from a `<pre>` block, without what only served to lay out the HTML around it:
 * blank lines at either end, and the indentation that all lines share.
 */
export function blockText(text: string): string {
  const lines = text.split(/\r\n?|\n/);
  const isFilled = (line: string) => line.trim() !== "";
  const kept = lines.slice(lines.findIndex(isFilled), lines.findLastIndex(isFilled) + 1);
  const indent = kept.filter(isFilled).reduce((least, line) => Math.min(least, line.search(/[^ \t]/)), Infinity);
  return kept.map((line) => `${line.slice(indent)}\n`).join("");
}
