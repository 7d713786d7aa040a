import { isEditable, textOf, commandLine, pathsOn, sameProject, type Files, type Scenario } from "../model";
import { APPLIED_FOLDER } from "./import";

/** Paths in reading order: the configuration, then the values. */
export function orderedFiles(files: Files): [path: string, text: string][] {
  return [...pathsOn("config", files), ...pathsOn("values", files)]
    .filter((path) => isEditable(path, files.get(path) ?? ""))
    .map((path) => [path, textOf(files.get(path))]);
}

/** The baseline, when the editors differ from it. */
function pendingBaseline(scenario: Scenario) {
  return scenario.applied && !sameProject(scenario.applied, scenario) ? scenario.applied : undefined;
}

/**
 * What an exported zip holds. The simulated state stays out: its made-up objects could share a name with real ones,
 * which real Terraform would then change or destroy. The applied files go in, to make a real state from.
 */
export function exportedFiles(scenario: Scenario): Files {
  const applied = [...(pendingBaseline(scenario)?.files ?? [])];
  return new Map([...scenario.files, ...applied.map(([path, text]) => [APPLIED_FOLDER + path, text] as const)]);
}

/** The shell commands that give the same plan in the unzipped folder. */
export function exportedCommands(scenario: Scenario): string {
  const baseline = pendingBaseline(scenario);
  const before = baseline && [
    `(cd ${APPLIED_FOLDER} && terraform init && ${commandLine(baseline.options, "apply")})`,
    `mv ${APPLIED_FOLDER}terraform.tfstate .`,
  ];
  return [...(before ?? []), "terraform init", commandLine(scenario.options)].join("\n");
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
    ...before.filter(([path, text]) => scenario.files.get(path) !== text).map(file(` ${labels.applied}`)),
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
