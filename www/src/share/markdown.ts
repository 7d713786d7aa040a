import { commandLine, isEditable, pathsOn, textOf, type Files, type Scenario } from "../model";

/** The text files in reading order: the configuration, then the values. */
export function orderedFiles(files: Files): [path: string, text: string][] {
  return [...pathsOn("config", files), ...pathsOn("values", files)]
    .filter((path) => isEditable(path, files.get(path) ?? ""))
    .map((path) => [path, textOf(files.get(path))]);
}

export interface Post {
  readonly scenario: Scenario;
  /** The plan as Terraform prints it, or its errors. */
  readonly output: string;
  readonly link?: string;
  readonly labels: { readonly applied: string; readonly open: string };
}

/** Markdown for a forum: the files, what they were when applied, the plan, and the link. */
export function markdown({ scenario, output, link, labels }: Post): string {
  const file = (note: string) => (entry: [string, string]) =>
    `${codeSpan(entry[0])}${note}\n\n${codeBlock(languageOf(entry[0]), entry[1])}`;
  const before = orderedFiles(scenario.applied?.files ?? new Map<string, string>());
  const parts = [
    ...orderedFiles(scenario.files).map(file("")),
    ...before.filter(([path, text]) => textOf(scenario.files.get(path)) !== text).map(file(` ${labels.applied}`)),
    codeBlock("console", `$ ${commandLine(scenario.options)}\n${output}`),
    ...(link ? [`[${labels.open}](<${link}>)`] : []),
  ];
  return `${parts.join("\n\n")}\n`;
}

function languageOf(path: string): string {
  return /\.(tf|tfvars|hcl)$/.test(path) ? "hcl" : (/\.(json|yaml|yml)$/.exec(path)?.[1] ?? "text");
}

/** More backticks than the text has in a row, so that nothing in it can end the code. */
function fenceFor(text: string, least: number): string {
  return "`".repeat((text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length + 1), least));
}

function codeSpan(text: string): string {
  const fence = fenceFor(text, 1);
  return fence.length > 1 ? `${fence} ${text} ${fence}` : fence + text + fence;
}

function codeBlock(language: string, text: string): string {
  const fence = fenceFor(text, 3);
  return `${fence}${language}\n${text.replace(/\n$/, "")}\n${fence}`;
}
