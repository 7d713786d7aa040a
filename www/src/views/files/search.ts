import type { Location } from "#engine";
import { isEditable, textOf, type Files } from "../../model";

export interface Match extends Location {
  /** The line that it is in, cut to what lies near it. */
  readonly text: string;
}

const [BEFORE, AFTER] = [6, 80];

/** The first match of each line, whatever its case, up to `most`. */
export function search(files: Files, paths: readonly string[], query: string, most: number): Match[] {
  const pattern = new RegExp(query.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&"), "iu");
  const matches: Match[] = [];
  for (const path of paths) {
    const content = files.get(path) ?? "";
    const whole = isEditable(path, content) ? textOf(content) : "";
    if (!pattern.test(whole)) continue;
    let start = 0;
    for (const [at, line] of whole.split("\n").entries()) {
      const found = pattern.exec(line);
      if (found) {
        const text = line.slice(Math.max(0, found.index - BEFORE), found.index + AFTER).trim();
        const from = start + found.index;
        if (matches.push({ path, line: at + 1, from, to: from + found[0].length, text }) === most) return matches;
      }
      start += line.length + 1;
    }
  }
  return matches;
}
