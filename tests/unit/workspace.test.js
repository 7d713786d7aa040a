import assert from "node:assert/strict";
import { test } from "node:test";
import { Workspace } from "../../dist/engine/planground.js";
import "./lib/session.js";

function workspace(files) {
  const made = new Workspace();
  for (const [path, text] of Object.entries(files)) made.writeFile(path, text);
  return Object.assign(made, { terraform: (line, options = {}) => made.run(line.split(" "), options) });
}

const titles = ({ diagnostics }) => diagnostics.map(({ summary }) => summary);
const ONE = { "main.tf": 'resource "terraform_data" "a" {\n  input = timestamp()\n}\n' };

test("apply goes on only after a yes", () => {
  const { terraform } = workspace(ONE);
  assert.equal(terraform("apply", { stdin: "y\n" }).exitCode, 1);
  assert.match(terraform("state list").stderr, /no state yet/);
  assert.equal(terraform("apply", { stdin: "yes\n" }).exitCode, 0);
  assert.equal(terraform("state list").stdout, "terraform_data.a\n");
});

test("the clock and the seed are inputs with fixed defaults", () => {
  const stored = (options) => {
    const { terraform } = workspace(ONE);
    terraform("apply -auto-approve", options);
    return JSON.parse(terraform("show -json").stdout).values.root_module.resources[0].values;
  };
  assert.deepEqual(stored(), stored());
  assert.equal(stored({ now: 86_400 }).input, "1970-01-02T00:00:00Z");
  assert.notEqual(stored({ seed: 7 }).id, stored().id);
});

test("terraform.tfstate can be copied, broken and removed", () => {
  const files = { "main.tf": 'resource "terraform_data" "a" {\n  count = 2\n}\n' };
  const first = workspace(files);
  first.terraform("apply -auto-approve");
  const state = first.readFile("terraform.tfstate");
  assert.equal(first.terraform("state pull").stdout, state);

  const second = workspace({ ...files, "./terraform.tfstate": state, "backup.json": state });
  assert.match(second.terraform("plan").stdout, /^No changes/m);
  second.writeFile("terraform.tfstate", "{ broken");
  assert.equal(second.terraform("apply -auto-approve").exitCode, 1);
  assert.equal(second.readFile("terraform.tfstate"), "{ broken");
  second.removeFile("terraform.tfstate");
  assert.match(second.terraform("plan").stdout, /Plan: 2 to add/);
  assert.equal(second.terraform("state push backup.json").exitCode, 0);
  assert.match(second.terraform("plan").stdout, /^No changes/m);
});

test("a saved plan never overwrites a file", () => {
  const made = workspace(ONE);
  assert.deepEqual(titles(made.terraform("plan -out=main.tf")), ["Failed to write plan file"]);
  assert.equal(made.readFile("main.tf"), ONE["main.tf"]);
});

test("validate -json places each diagnostic", () => {
  const { exitCode, stdout } = workspace({ "main.tf": '# é\noutput "a" { value = var.b }\n' }).terraform(
    "validate -json",
  );
  const { valid, error_count, diagnostics } = JSON.parse(stdout);
  assert.deepEqual([exitCode, valid, error_count], [1, false, 1]);
  const [{ range, snippet }] = diagnostics;
  assert.deepEqual(range.start, { line: 2, column: 22, byte: 26 });
  assert.equal(snippet.code.slice(snippet.highlight_start_offset, snippet.highlight_end_offset), "var.b");
});

test("what is not simulated says so", () => {
  for (const line of ["login", "providers lock", "force-unlock 1", "graph -type=apply"]) {
    const result = workspace(ONE).terraform(line);
    assert.deepEqual([result.exitCode, ...titles(result)], [1, "Not simulated"], line);
  }
  const backend = workspace({ "main.tf": 'terraform {\n  backend "s3" {}\n}' }).terraform("plan");
  assert.deepEqual([backend.exitCode, ...titles(backend)], [0, "Not simulated"]);
});

test("state show says why it misses a const variable's value", () => {
  const { terraform } = workspace({ "main.tf": 'variable "a" {\n  const = true\n}\n', "terraform.tfvars": "a = 1\n" });
  assert.match(terraform("state show terraform_data.a").stderr, /No value for required variable.*reads no values/s);
});

test("a module tree without end, or too wide, is refused at once", () => {
  const calls = (source) => ["a", "b", "c"].map((name) => `module "${name}" { source = "${source}" }\n`).join("");
  const wide = Object.fromEntries([...Array(25).keys()].map((n) => [`m${n}/main.tf`, calls(`../m${n + 1}`)]));
  const constant = 'variable "c" {\n  const   = true\n  default = 1\n}\n';
  for (const files of [
    { "main.tf": calls("./") },
    { "main.tf": calls("./a"), "a/main.tf": calls("../b"), "b/main.tf": calls("../a") },
    { ...wide, "main.tf": calls("./m0"), "m25/main.tf": "" },
    {
      ...wide,
      ...Object.fromEntries([...Array(26).keys()].map((n) => [`m${n}/c.tf`, constant])),
      "main.tf": calls("./m0"),
    },
  ]) {
    assert.deepEqual([...new Set(titles(workspace(files).terraform("plan")))], ["Playground limit reached"]);
  }
});

test("a targeted apply says so where Terraform may leave a planned change undone", () => {
  const notSimulated = (input, target = "terraform_data.reader") => {
    const { terraform } = workspace({
      "main.tf": `resource "terraform_data" "node" { count = 2 }\nresource "terraform_data" "reader" { input = ${input} }`,
    });
    const { diagnostics } = terraform(`apply -auto-approve -target=${target}`);
    return diagnostics.flatMap(({ summary, detail }) => (summary === "Not simulated" ? /`(.*?)`/.exec(detail)[1] : []));
  };
  assert.deepEqual(notSimulated("terraform_data.node[0].id"), ["terraform_data.node[1]"]);
  assert.deepEqual(notSimulated("terraform_data.node[*].id"), []);
  assert.deepEqual(notSimulated("[terraform_data.node[0].id, terraform_data.node[1].id]"), []);
  assert.deepEqual(notSimulated("terraform_data.node[0].id", "terraform_data.node"), []);
});
