// `planground convert` and `planground audit`, as the built command.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { Workspace } from "../../www/package/node.js";

const COMMAND = fileURLToPath(new URL("../../dist/cli/planground.js", import.meta.url));
const home = mkdtempSync(join(tmpdir(), "planground-"));
after(() => rmSync(home, { recursive: true }));

const planground = (...args) => spawnSync(process.execPath, [COMMAND, ...args], { env: {} });
const block = (name, count, argument) =>
  `resource "terraform_data" "${name}" {\n  count = ${count}\n  ${argument}\n}\n`;
const MAIN = `variable "nodes" { type = list(string) }\n${block("node", "length(var.nodes)", "triggers_replace = var.nodes[count.index]")}`;
const FILES = { "main.tf": MAIN, "terraform.tfvars": 'nodes = ["a", "b", "c"]\n' };

function repository(files) {
  const top = mkdtempSync(join(home, "repository-"));
  execFileSync("git", ["init", "--quiet"], { cwd: top });
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(top, path)), { recursive: true });
    writeFileSync(join(top, path), content);
  }
  return top;
}

function stateOf(files) {
  const workspace = new Workspace();
  for (const [path, text] of Object.entries(files)) workspace.writeFile(path, text);
  workspace.run(["apply", "-auto-approve"], {});
  return workspace.readFile("terraform.tfstate");
}

function convertIn(cwd, ...args) {
  const { status, stdout, stderr } = planground("convert", ...args);
  assert.equal(status, 0, String(stderr));
  execFileSync("git", ["apply"], { cwd, input: stdout, stdio: "pipe" });
  return String(stderr);
}

test("convert takes each index from the state, although the list was edited since", () => {
  const top = repository({ ...FILES, "terraform.tfstate": stateOf(FILES) });
  convertIn(top, top, "terraform_data.node", "-var", 'nodes=["b","c"]');
  assert.match(
    String(planground("plan", top, "-var", 'nodes=["b","c"]').stdout),
    /0 to add, 0 to change, 1 to destroy/,
  );
});

test("without a state it says so, and without an address it lists the blocks that stay", () => {
  const top = repository({
    "env/main.tf": MAIN + block("numbered", 3, "input = count.index"),
    "env/a.auto.tfvars": FILES["terraform.tfvars"],
  });
  const said = convertIn(join(top, "env"), join(top, "env"));
  assert.match(said, /there is no state/);
  assert.match(said, /terraform_data.numbered is not converted/);
  assert.match(readFileSync(join(top, "env/main.tf"), "utf8"), /to += terraform_data.node\["c"\]/);
});

test("a patch keeps line ends, a byte order mark and bytes of another encoding", () => {
  const comment = Buffer.from("# caf\xe9\r\n", "latin1");
  const top = repository({
    ...FILES,
    "main.tf": Buffer.concat([Buffer.from(`\ufeff${MAIN.replaceAll("\n", "\r\n")}`), comment]),
  });
  convertIn(top, top);
  const written = readFileSync(join(top, "main.tf"));
  assert.ok(written.includes(comment) && written.includes("\ufeffvariable") && written.includes("for_each"));
  assert.doesNotMatch(written.toString("latin1"), /[^\r]\n/);
});

test("a patch that reaches a module outside the folder starts at the repository's top", () => {
  const call = 'module "app" {\n  source = "../../modules/app"\n  nodes  = ["a", "b"]\n}\n';
  const top = repository({ "envs/prod/main.tf": call, "modules/app/main.tf": MAIN });
  convertIn(top, join(top, "envs/prod"));
  assert.match(readFileSync(join(top, "modules/app/main.tf"), "utf8"), /for_each/);
  assert.match(readFileSync(join(top, "envs/prod/main.tf"), "utf8"), /from = module.app.terraform_data.node\[0\]/);
});

test("an obstacle is named on standard error", () => {
  const json = {
    resource: { terraform_data: { node: { count: "${length(var.nodes)}", input: "${var.nodes[count.index]}" } } },
  };
  for (const [files, words] of [
    [{ "terraform.tfvars": 'nodes = ["a", "a"]' }, /holds `a` twice/],
    [{ "main.tf": 'variable "nodes" {}', "node.tf.json": JSON.stringify(json) }, /is written in JSON/],
    [{ "terraform.tfstate": "{" }, /state/],
  ]) {
    const { status, stdout, stderr } = planground("convert", repository({ ...FILES, ...files }), "terraform_data.node");
    assert.deepEqual([status, String(stdout)], [1, ""]);
    assert.match(String(stderr), words);
  }
});

test("audit fails while there is a trap, and passes once it is converted", () => {
  const top = repository({ ...FILES, "switch.tf": block("bastion", "length(var.nodes) > 0 ? 1 : 0", "input = 1") });
  const found = planground("audit", top, "--json");
  assert.equal(found.status, 1);
  assert.deepEqual(JSON.parse(found.stdout), [
    { address: "terraform_data.node", file: "main.tf", line: 2, list: "var.nodes", worst: { replaced: 2, changed: 0 } },
  ]);
  convertIn(top, top);
  const later = planground("audit", top, "--json");
  assert.deepEqual([later.status, JSON.parse(later.stdout)], [0, []]);
});
