// Each workload is a configuration over `var.nodes`, applied with `size` names and then planned without the first.

const node = (name, ...lines) => `resource "terraform_data" "${name}" {\n  ${lines.join("\n  ")}\n}\n`;
const variable = (type) => `variable "nodes" {\n  type = ${type}\n}\n`;
const COUNTED = node("node", "count = length(var.nodes)", "triggers_replace = var.nodes[count.index]");

const asList = (names) => `nodes = [\n${names.map((name) => `  "${name}",\n`).join("")}]\n`;
const asMap = (names) => `nodes = {\n${names.map((name) => `  ${name} = "small"\n`).join("")}}\n`;

export const WORKLOADS = {
  "counted list": {
    files: { "main.tf": variable("list(string)") + COUNTED },
    values: asList,
    destroys: (size) => size,
  },
  "for_each over a map": {
    files: { "main.tf": variable("map(string)") + node("node", "for_each = var.nodes", "input = each.value") },
    values: asMap,
    destroys: () => 1,
  },
  "counted module": {
    files: {
      "main.tf": `${variable("list(string)")}module "app" {
  source = "./app"
  count  = length(var.nodes)
  name   = var.nodes[count.index]
}
`,
      "app/main.tf": `variable "name" {}\n${node("node", "triggers_replace = var.name")}output "id" {\n  value = terraform_data.node.id\n}\n`,
    },
    values: asList,
    destroys: (size) => size,
  },
  "one resource reads another by index": {
    files: {
      "main.tf":
        variable("list(string)") +
        COUNTED +
        node("disk", "count = length(var.nodes)", "triggers_replace = terraform_data.node[count.index].id"),
    },
    values: asList,
    destroys: (size) => 2 * size,
  },
};

const repeated = (size, make) => Array.from({ length: size }, (_, at) => make(at)).join("");
const moved = (from, to) => `moved {\n  from = ${from}\n  to   = ${to}\n}\n`;
const call = (name, ...lines) => `module "${name}" {\n  source = "./${name}"\n  ${lines.join("\n  ")}\n}\n`;
const APP = { "app/main.tf": node("node", "input = 1") };

/** Projects that grow in other ways than by a list. Each gives the files that are applied, and those that then change. */
export const SHAPES = {
  "renamed blocks with moved": {
    size: 3000,
    applied: (size) => ({ "main.tf": repeated(size, (at) => node(`old${at}`, "input = 1")) }),
    edited: (size) => ({
      "main.tf": repeated(
        size,
        (at) => node(`new${at}`, "input = 1") + moved(`terraform_data.old${at}`, `terraform_data.new${at}`),
      ),
    }),
  },
  "moved module instances": {
    size: 1500,
    applied: (size) => ({ ...APP, "main.tf": call("app", `count = ${size}`) }),
    edited: (size) => ({
      "main.tf":
        call("app", `for_each = toset(${JSON.stringify(names(size))})`) +
        repeated(size, (at) => moved(`module.app[${at}]`, `module.app["node${at}"]`)),
    }),
  },
  "a module that depends on a module": {
    size: 1000,
    applied: (size) => ({
      ...APP,
      "reader/main.tf": `data "local_file" "a" { filename = "main.tf" }\n${node("node", "input = 1")}`,
      "main.tf": call("app", `count = ${size}`) + call("reader", `count = ${size}`, "depends_on = [module.app]"),
    }),
  },
  "files of aws_instance": {
    size: 500,
    applied: (size) =>
      Object.fromEntries(
        names(size).map((name) => [
          `${name}.tf`,
          `resource "aws_instance" "${name}" {\n  ami = "ami-1"\n  instance_type = "t3.micro"\n}\n`,
        ]),
      ),
  },
};

/** Gives a function that times one plan, which must leave every object as it is. */
export function prepareShape(workspace, { applied, edited }, size) {
  const write = (files) => Object.entries(files).forEach(([path, text]) => workspace.writeFile(path, text));
  write(applied(size));
  workspace.run(["apply", "-auto-approve"], OPTIONS);
  write(edited?.(size) ?? {});
  return () => {
    const start = performance.now();
    const { stdout, stderr } = workspace.run(["plan"], OPTIONS);
    const elapsed = performance.now() - start;
    if (!/No changes|0 to add, 0 to change, 0 to destroy/.test(stdout)) throw new Error(stderr || stdout.slice(-200));
    return elapsed;
  };
}

export const names = (size) => Array.from({ length: size }, (_, at) => `node${at}`);

const OPTIONS = { env: {}, stdin: "" };

/** Applies the workload, and returns a function that times one plan of a text that no earlier plan has seen. */
export function prepare(workspace, { files, values, destroys }, size) {
  for (const [path, text] of Object.entries(files)) workspace.writeFile(path, text);
  const all = names(size);
  workspace.writeFile("terraform.tfvars", values(all));
  const applied = workspace.run(["apply", "-auto-approve"], OPTIONS);
  if (applied.exitCode !== 0) throw new Error(`apply failed: ${applied.diagnostics[0]?.summary}`);
  const edited = values(all.slice(1));
  let edits = 0;
  return () => {
    workspace.writeFile("terraform.tfvars", `${edited}# edit ${edits++}\n`);
    const start = performance.now();
    const { stdout } = workspace.run(["plan", "-refresh=false"], OPTIONS);
    const elapsed = performance.now() - start;
    if (!stdout.includes(` ${destroys(size)} to destroy.`)) throw new Error(`unexpected plan: ${stdout.slice(-200)}`);
    return elapsed;
  };
}

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
