// A conformance case without answers: a drawn project, then rounds of edits and commands.

import { addressOf, drawProject, editConfiguration, editValues, kindOf } from "./model.js";

const VARIABLES = `variable "names" {
type = list(string)
default = ["fir", "oak"]
}
variable "ports" {
type = map(number)
default = { elm = 22 }
}
variable "hosts" {
type = list(object({ name = string, disks = optional(list(string), []) }))
default = [{ name = "oak" }]
}
variable "size" { default = 1 }
variable "on" { default = true }
variable "rev" { type = string }
variable "extra" { default = null }
variable "secret" {
default = "s0"
sensitive = true
}
locals { label = "\${var.rev}-\${length(var.names)}" }`;

function writeModule({ blocks, outputs, statements }, isChild) {
  const written = blocks.map(({ name, isCall, repetition, lines, lifecycle }) => [
    isCall ? `module "${name}" {\nsource = "./child"` : `resource "terraform_data" "${name}" {`,
    ...[repetition, ...lines].filter(Boolean),
    ...(lifecycle.length > 0 ? ["lifecycle {", ...lifecycle, "}"] : []),
    "}",
  ]);
  const all = isChild ? [{ name: "echo", value: "[var.rev, var.extra]", sensitive: false }, ...outputs] : outputs;
  const declared = all.map(
    ({ name, value, sensitive }) => `output "${name}" {\nvalue = ${value}\nsensitive = ${sensitive}\n}`,
  );
  return [...written.flat(), ...declared, ...statements].join("\n");
}

function drawOptions(random, project) {
  const keyed = (block) => {
    const key = { count: `[${random.below(2)}]`, for_each: `["${random.pick(project.values.names)}"]` }[kindOf(block)];
    return addressOf(block) + (key && random.chance(0.7) ? key : "");
  };
  const block = random.pick(project.root.blocks);
  const resource = block.isCall ? `${keyed(block)}.${keyed(random.pick(project.child.blocks))}` : keyed(block);
  const unusual = [`'-target=${keyed(block)}'`, `'-target=${resource}'`, `'-replace=${resource}'`, "-destroy"];
  return random.chance(0.7)
    ? ""
    : ` ${random.pick([...unusual, `-destroy '-target=${keyed(block)}'`, "-refresh-only"])}`;
}

export function generateProject(random) {
  const project = drawProject(random);
  const sections = [];
  const written = new Map();
  const write = () => {
    const files = {
      "variables.tf": VARIABLES,
      "child/variables.tf": VARIABLES,
      "main.tf": writeModule(project.root, false),
      "child/main.tf": writeModule(project.child, true),
      "terraform.tfvars.json": JSON.stringify(project.values),
    };
    for (const [path, text] of Object.entries(files)) {
      if (written.get(path) !== text) sections.push({ path, lines: text.split("\n") });
      written.set(path, text);
    }
  };
  const run = (command) => sections.push({ command: `terraform ${command}`, lines: [] });

  write();
  run("apply -auto-approve");
  for (let round = 0; round < 2; round++) {
    if (random.chance(0.45)) editConfiguration(random, project);
    do editValues(random, project);
    while (random.chance(0.5));
    write();
    const options = drawOptions(random, project);
    run(`plan -out=p${round}${options}`);
    if (random.chance(0.25)) run(`show -json p${round}`);
    if (round === 0 || random.chance(0.4)) run(`apply -auto-approve${options}`);
  }
  run(random.pick(["state list", "show -json", "output", "show"]));
  return { heading: ["A generated project.", ""], compare: "exact", sections };
}
