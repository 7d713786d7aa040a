// The fenced code blocks of a Markdown page. A fence counts at any indentation, as in MkDocs's tabs and admonitions.

import type { CodeBlock } from "#engine";
import { languageOf, marksIn } from "./kinds";

export interface FencedBlock extends CodeBlock {
  /** Of the opening fence, from 1. */
  readonly line: number;
}

const OPENING = /^((?:\s*(?:>|[-*+] |\d+[.)] ))*\s*)(`{3,}(?=[^`]*$)|~{3,})(.*)$/;
const COMMENT = /^[\s>]*(?:<!--(.*)-->|\{\/\*(.*)\*\/\})\s*$/;
const ATTRIBUTE = /data-planground=(?:"([^"]*)"|'([^']*)'|([^\s}>]+))/;
const TITLE = /\b(?:title|file|filename)=(?:"([^"]*)"|'([^']*)'|([^\s}]+))|\[([^\]]+)\]|^\w+:(\S+)/;

const captured = (pattern: RegExp, text: string) =>
  pattern
    .exec(text)
    ?.slice(1)
    .find((part?: string) => part !== undefined);

export function fencedBlocks(page: string): FencedBlock[] {
  const lines = page.split(/\r\n?|\n/);
  const blocks: FencedBlock[] = [];
  /** The marks of each `<div>` that is open, and of a comment since the last prose. */
  const divisions: string[][] = [];
  let comment: string[] = [];
  let isCommentedOut = false;
  for (let at = 0; at < lines.length; at++) {
    const line = lines[at] ?? "";
    const [, margin, fence, info = ""] = (isCommentedOut ? undefined : OPENING.exec(line)) ?? [];
    if (margin === undefined || fence === undefined) {
      if (line.trim() !== "") comment = marksIn(captured(COMMENT, line), true);
      if (/^\s*<!--|-->/.test(line)) isCommentedOut = !line.includes("-->");
      for (const [tag] of line.matchAll(/<div\b[^>]*>|<\/div>/g)) {
        if (tag === "</div>") divisions.pop();
        else divisions.push(marksIn(captured(ATTRIBUTE, tag)));
      }
      continue;
    }
    const closing = new RegExp(`^[\\s>]*${fence}+\\s*$`);
    const indent = new RegExp(`^[\\s${margin.includes(">") ? ">" : ""}]{0,${margin.length}}`);
    const [start, code] = [at, [] as string[]];
    while (++at < lines.length && !closing.test(lines[at] ?? "")) code.push((lines[at] ?? "").replace(indent, ""));
    const text = `${code.join("\n")}\n`;
    const name = /^\s*(?:\{\s*\.?)?([\w-]+)(?![\w-]*=)/.exec(info)?.[1];
    const marks = [...comment, ...marksIn(captured(ATTRIBUTE, info)), ...divisions.flat().reverse()];
    blocks.push({
      line: start + 1,
      language: languageOf(name ?? "", text),
      text,
      title: captured(TITLE, info.trim()) ?? "",
      marks,
    });
    comment = [];
  }
  return blocks;
}
