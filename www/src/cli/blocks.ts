import { readFileSync } from "node:fs";
import { parseArgs } from "node:util";
import type { Difference, OpenedBlock } from "planground";
import { blocksIn } from "../blocks/html";
import { fencedBlocks, type FencedBlock } from "../blocks/markdown";
import { explanationSegments } from "../i18n";
import { textOf } from "../model";
import { Mistake } from "./mistake";

interface Report {
  readonly file: string;
  readonly line: number;
  readonly status: OpenedBlock["status"];
  readonly reason: string | null;
  /** The author has marked it as meant to fail. */
  readonly expected?: true;
  readonly differences?: readonly Difference[];
}

export async function blocks(args: string[]): Promise<number> {
  const options = { json: { type: "boolean" }, strict: { type: "boolean" } } as const;
  const { values, positionals: files } = parseArgs({ args, options, allowPositionals: true });
  if (files.length === 0)
    throw new Mistake("`blocks` takes Markdown or HTML pages, as in `planground blocks docs/*.md`.");
  const { Session } = await import("planground");
  const session = new Session();
  const reports: Report[] = [];
  for (const file of files) {
    const page = await read(file);
    for (const [index, { line, language }] of page.entries()) {
      if (language === "other") continue;
      const opened = session.openBlock({ blocks: page.slice(0, index + 1), edits: new Map(), supplied: [] });
      reports.push({ file, line, ...verdict(opened) });
    }
  }
  session.free();
  console.log(values.json ? JSON.stringify(reports, null, 2) : [...reports.map(describe), total(reports)].join("\n"));
  const isFault = ({ status, expected, differences }: Report) =>
    (status === "fails" && !expected) || (values.strict && differences);
  return reports.some(isFault) ? 1 : 0;
}

async function read(file: string): Promise<FencedBlock[]> {
  const text = textOf(readFileSync(file));
  if (!/\.x?html?$/i.test(file)) return fencedBlocks(text);
  const { parseHTML } = await import("linkedom");
  // The parser keeps no places, so each block is given its line beforehand.
  const numbered = text
    .split(/\r\n?|\n/)
    .map((line, at) => line.replace(/<pre(?=[\s>]|$)/gi, `<pre data-source-line=${at + 1}`));
  return blocksIn(parseHTML(numbered.join("\n")).document).map(({ pre, language, text, title, marks }) => ({
    language,
    text,
    title,
    marks,
    line: Number(pre.getAttribute("data-source-line")),
  }));
}

function verdict({ status, reason, isMeantToFail, differences }: OpenedBlock): Omit<Report, "file" | "line"> {
  const words = reason && explanationSegments(reason, "en").map(({ text, code }) => (code ? `\`${text}\`` : text));
  const differs = differences.length > 0;
  return {
    status,
    reason: words?.join("") ?? (differs ? "Output differs from the page" : null),
    ...(status === "fails" && isMeantToFail && { expected: true }),
    ...(differs && { differences }),
  };
}

function describe({ file, line, status, reason, expected, differences = [] }: Report): string {
  const quoted = (label: string, text: string) =>
    `    ${label} ${text.replaceAll("\n", `\n${" ".repeat(label.length + 5)}`)}`;
  const details = differences.flatMap(({ command, page, actual }) => [
    quoted("after: ", command),
    quoted("page:  ", page),
    quoted("actual:", actual),
  ]);
  return [
    `${file}:${line}: ${status}${expected ? " as it is meant to" : ""}${reason ? `: ${reason}` : ""}`,
    ...details,
  ].join("\n");
}

function total(reports: readonly Report[]): string {
  const count = (status: Report["status"]) => reports.filter((report) => report.status === status).length;
  return `${count("runs")} run, ${count("completed")} completed, ${count("fails")} fail, ${count("skipped")} skipped.`;
}
