// Runs an exported zip's commands in a real shell. With TERRAFORM_BIN naming the folder of a real `terraform` that can
// find the local provider, that one runs them; otherwise the engine does.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { bytesOf, example, shellWord, withFile, withoutPath } from "../../www/src/model/index.ts";
import { exportedFiles, exportedScenario, importFolder } from "../../www/src/share/index.ts";
import { zipFiles, zipFolder } from "../../www/src/share/zip.ts";
import { countTrap } from "./lib/scenarios.js";
import { afterTyping, applied, scenarioOf, share } from "./lib/sharing.js";

const STAND_IN = fileURLToPath(new URL("lib/terraform-stand-in.js", import.meta.url));

function runExport(t, { scenario, reproduction }) {
  const home = mkdtempSync(join(tmpdir(), "planground-"));
  t.after(() => rmSync(home, { recursive: true }));
  const cwd = join(home, "unzipped");
  for (const [path, content] of exportedFiles(scenario, reproduction)) {
    mkdirSync(dirname(join(cwd, path)), { recursive: true });
    writeFileSync(join(cwd, path), bytesOf(content));
  }
  writeFileSync(
    join(home, "terraform"),
    `#!/usr/bin/env -S ${shellWord(process.execPath)} --\nimport(${JSON.stringify(STAND_IN)});`,
    { mode: 0o755 },
  );
  const PATH = `${process.env.TERRAFORM_BIN ?? home}:${process.env.PATH}`;
  const env = { ...process.env, PATH, TF_CLI_ARGS: "-no-color", TF_CLI_ARGS_apply: "-auto-approve" };
  const { status, stdout, stderr } = spawnSync("sh", ["planground.sh"], { cwd, env, encoding: "utf8" });
  assert.equal(status, 0, stderr);
  return { cwd, plan: stdout.split("Apply complete!").at(-1) };
}

const actions = (plan) => plan.match(/^ {2}# \S+ (will|must|is|has) .*|^Plan: .*|^No changes\./gm);
const list = (scenario, text) => withFile(scenario, "terraform.tfvars", `nodes = ${text}\n`);
const FILES = `variable "nodes" {}
resource "local_file" "f" {
  for_each = toset(var.nodes)
  filename = "\${path.module}/out/\${each.key}"
  content  = each.key
}`;
const written = applied(list(scenarioOf({ "main.tf": FILES }), '["a", "b", "c"]'));
const SIZE = 'variable "my-size" {}\nresource "terraform_data" "a" { count = var.my-size }';
const home = example("count");
const nested = {
  "envs/it's/main.tf": 'module "m" { source = "../../m" }',
  "m/main.tf": 'resource "terraform_data" "a" {}',
  "m/-old file.tf": 'resource "terraform_data" "b" {}',
};

const SCREENS = {
  "the home example": home,
  "a pending edit": countTrap,
  "files that resources wrote": list(written, '["b", "c"]'),
  "a written file that was deleted": afterTyping(written, "rm out/a"),
  "taint and state rm": afterTyping(
    home,
    "terraform taint terraform_data.node[0]",
    "terraform state rm terraform_data.node[1]",
  ),
  "state mv": afterTyping(home, "terraform state mv terraform_data.node[0] terraform_data.node[7]"),
  "an edit after destroy": list(afterTyping(home, "terraform destroy -auto-approve"), '["oak"]'),
  "a name that a shell can't assign": scenarioOf({ "main.tf": SIZE }, { env: { "TF_VAR_my-size": "2" } }),
  "a root module in a folder": withFile(
    withoutPath(applied(scenarioOf(nested, { chdir: "envs/it's" })), "m/-old file.tf"),
    "m/new.tf",
    'resource "terraform_data" "c" {}',
  ),
};

for (const [name, screen] of Object.entries(SCREENS)) {
  test(`the commands give the plan on screen: ${name}`, async (t) => {
    const shared = share(screen);
    assert.equal(shared.reproduction.isExact, true);
    assert.deepEqual(actions(runExport(t, shared).plan), actions(shared.text));

    const zip = await zipFiles(exportedFiles(shared.scenario, shared.reproduction));
    const { files } = await importFolder(await zipFolder(new File([zip], "a.zip")));
    assert.deepEqual(share(exportedScenario(files)).text, shared.text);
  });
}

test("a state that no command makes is said to be so", () => {
  const moves = [
    [0, 9],
    [1, 0],
    [9, 1],
  ].map(([from, to]) => `terraform state mv terraform_data.node[${from}] terraform_data.node[${to}]`);
  assert.equal(share(afterTyping(home, ...moves)).reproduction.isExact, false);
});

test("nothing from a link runs as a command", (t) => {
  const env = { "touch ran; TF_VAR_a": "1", "-Stouch ran ": "", TF_VAR_b: "$(touch ran)'`touch ran`", PATH: "." };
  const before = scenarioOf(
    { "main.tf": 'variable "b" {}\noutput "b" { value = var.b }', "$(touch ran).tf": "" },
    { env },
  );
  const { cwd } = runExport(t, share(withoutPath(applied(before), "$(touch ran).tf")));
  assert.equal(existsSync(join(cwd, "ran")), false);
});
