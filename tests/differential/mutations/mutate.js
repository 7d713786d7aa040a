// Makes up to three small edits to a recorded case, which brings features together that no case combines.

import { readdirSync, readFileSync } from "node:fs";
import { parseCase } from "../../conformance/lib/case.mjs";

const CASES = new URL("../../conformance/cases/", import.meta.url);
const MOST_COMMANDS = 6;

const ORIGINALS = readdirSync(CASES, { recursive: true })
  .filter((name) => name.endsWith(".case") && !name.startsWith("syntax"))
  .sort()
  .map((name) => ({ name, text: readFileSync(new URL(name, CASES), "utf8") }))
  .filter(({ text }) => /^-- .*\.tf --$/m.test(text) && !/aws_|terraform console/.test(text))
  .filter(({ text }) => text.match(/^-- \$/gm).length <= MOST_COMMANDS);

/** `@` is the old expression. */
const WRAPPERS = [
  ...["sensitive(@)", "sensitive(@)", '(timestamp() == "" ? @ : @)', '(timestamp() == "" ? @ : @)'],
  ...["[@]", "{ k = @ }", '"${@}x"', "@[0]", "@[*]", "try(@, null)", "(true ? null : @)", "null", "[]", "{}", '""'],
  ...["toset", "tolist", "tomap", "jsonencode", "length", "keys", "values"].map((name) => `${name}(@)`),
];
const REPETITIONS = ["count = 0", "count = 1", "count = 2", 'for_each = toset(["a"])'];
const LIFECYCLES = [
  ...["create_before_destroy = true", "create_before_destroy = true", "prevent_destroy = true"],
  ...["all", "[input]", "[triggers_replace]"].map((ignored) => `ignore_changes = ${ignored}`),
];
const FLAGS = ["sensitive = true", "sensitive = true", "ephemeral = true", 'deprecated = "Old."'];

const ARGUMENT = /^(\s+(?!type|source|from|to\b|description|default|error_message)\w+\s*= )([^#<]+)$/;
const isBalanced = (line) =>
  ["()", "[]", "{}"].every(([open, close]) => line.split(open).length === line.split(close).length);
const isArgument = (line) => ARGUMENT.test(line) && isBalanced(line);

function addedToBlock(header, random, resource) {
  const waits = resource ? [`depends_on = [${resource}]`] : [];
  const lifecycles = [...LIFECYCLES, ...(resource ? [`replace_triggered_by = [${resource}]`] : [])];
  const choices = {
    variable: [...FLAGS, "nullable = false"],
    output: [...FLAGS, "type = any", "type = string", "type = list(string)"],
    resource: [...REPETITIONS, ...waits, ...lifecycles.map((line) => `lifecycle { ${line} }`)],
  };
  return random.pick(choices[header.split(" ")[0]] ?? [...REPETITIONS, ...waits]);
}

/** Which lines each applies to, and what it makes of one. */
const EDITS = {
  wrap: [
    isArgument,
    (line, random) => [
      line.replace(ARGUMENT, (_, name, old) => name + random.pick(WRAPPERS).replaceAll("@", () => old)),
    ],
  ],
  add: [
    (line) => /^(resource|data|module|variable|output) .*\{$/.test(line),
    (line, random, resource) => [line, `  ${addedToBlock(line, random, resource)}`],
  ],
  remove: [isArgument, () => []],
};

function mutate(sections, random) {
  const files = sections.filter(({ path }) => path?.endsWith(".tf"));
  const file = random.pick(files);
  const resources = file.lines.flatMap((line) => /^resource "(\w+)" "(\w+)"/.exec(line)?.slice(1).join(".") ?? []);
  const resource = random.pick(resources);
  if (random.chance(0.13)) {
    const run = random.pick(sections.filter(({ command }) => /^terraform (plan|apply -auto-approve)/.test(command)));
    const aimed = resource ? [`-target=${resource}`, `-target=${resource}[0]`, `-replace=${resource}`] : [];
    return run && (run.command += ` ${random.pick(["-refresh=false", "-destroy", "-refresh-only", ...aimed])}`);
  }
  const [applies, edit] = EDITS[random.pick(["wrap", "wrap", "wrap", "wrap", "add", "add", "add", "remove"])];
  const old = random.pick(file.lines.filter(applies));
  if (old === undefined) return undefined;
  const replacement = edit(old, random, resource);
  // An edit to every version of a file is there from the first apply; an edit to one shows in the plan.
  for (const { lines } of random.chance(0.5) ? [file] : files.filter(({ path }) => path === file.path)) {
    if (lines.includes(old)) lines.splice(lines.indexOf(old), 1, ...replacement);
  }
  return `${old.trim()}  =>  ${replacement.join(" ").trim()}`;
}

export function mutatedCase(random) {
  const { name, text } = random.pick(ORIGINALS);
  const { sections, compare } = parseCase(text);
  const edits = Array.from({ length: 1 + random.below(3) }, () => mutate(sections, random)).filter(Boolean);
  return edits.length > 0 ? { heading: [name, ...edits, ""], compare, sections } : mutatedCase(random);
}
