import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Workspace } from "../../dist/engine/planground.js";
import "./lib/session.js";

// Terraform 1.15.5 wrote the fixture's terraform.tfstate by applying its configuration.
const fixture = (path) => readFileSync(new URL(`../fixtures/applied/${path}`, import.meta.url), "utf8");
const run = (workspace, ...args) => workspace.run(args, { env: {}, stdin: "" });
const UUID = /[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}/g;
const comparable = (state) => state.replace(UUID, "").replace(/"serial": \d+/, "");

function workspaceOf(...paths) {
  const workspace = new Workspace();
  for (const path of paths) workspace.writeFile(path, fixture(path));
  return workspace;
}

test("an apply writes the file that Terraform writes", () => {
  const workspace = workspaceOf("main.tf", "child/main.tf");
  run(workspace, "apply", "-auto-approve");
  assert.equal(comparable(workspace.readFile("terraform.tfstate")), comparable(fixture("terraform.tfstate")));
});

test("Terraform's file is read with its types and marks", () => {
  const workspace = workspaceOf("main.tf", "child/main.tf", "terraform.tfstate");
  assert.equal(run(workspace, "plan", "-detailed-exitcode").exitCode, 0);
  assert.match(run(workspace, "state", "show", "terraform_data.item[1]").stdout, /secret += \(sensitive value\)/);
});

for (const [name, damage] of [
  ["cut short", (state) => state.slice(0, 900)],
  ["of another version", (state) => state.replace('"version": 4', '"version": 3')],
  ["with a value that is not of its type", (state) => state.replace('"number"', '["list","bool"]')],
]) {
  test(`a file ${name} is refused`, () => {
    const workspace = workspaceOf("main.tf", "child/main.tf");
    workspace.writeFile("terraform.tfstate", damage(fixture("terraform.tfstate")));
    const { exitCode, diagnostics } = run(workspace, "plan");
    assert.deepEqual([exitCode, diagnostics[0].summary], [1, "Error acquiring the state lock"]);
  });
}

test("a plan whose state file would not fit in memory is refused", () => {
  const workspace = new Workspace();
  const shared = "locals {\n  big = [for i in range(100) : range(100)]\n}\n";
  workspace.writeFile("main.tf", `${shared}resource "terraform_data" "a" {\n  count = 500\n  input = local.big\n}\n`);
  assert.equal(run(workspace, "plan").diagnostics[0].summary, "Playground limit reached");
});

test("deposed objects and providers' aliases survive the state file", () => {
  const workspace = new Workspace();
  const configuration = (trigger) => `provider "null" { alias = "other" }
    resource "null_resource" "a" {
      provider = null.other
      triggers = { n = ${trigger} }
      lifecycle { create_before_destroy = true }
    }
    resource "terraform_data" "b" { input = null_resource.a.id }`;
  for (const trigger of [1, 2]) {
    workspace.writeFile("main.tf", configuration(trigger));
    run(workspace, "apply", "-auto-approve", "-target=terraform_data.b");
  }
  const written = workspace.readFile("terraform.tfstate");
  const [{ provider, instances }] = JSON.parse(written).resources;
  assert.equal(provider, 'provider["registry.terraform.io/hashicorp/null"].other');
  assert.match(instances[1].deposed, /^[0-9a-f]{8}$/);
  const other = new Workspace();
  other.writeFile("terraform.tfstate", written);
  assert.equal(other.readFile("terraform.tfstate"), written);
});

test("an infinite number is refused before it reaches the state", () => {
  const workspace = new Workspace();
  workspace.writeFile("main.tf", 'resource "terraform_data" "a" { input = [1 / 0] }');
  const { exitCode, diagnostics } = run(workspace, "apply", "-auto-approve");
  assert.deepEqual([exitCode, diagnostics[0].summary], [1, "Failed to marshal plan to json"]);
  assert.equal(workspace.readFile("terraform.tfstate"), undefined);
});

test("a chain of 5,000 references plans, and is refused before its state grows with the square of that", () => {
  const link = (at) => `resource "terraform_data" "r${at}" { input = ${at ? `terraform_data.r${at - 1}.id` : 1} }\n`;
  const chain = (length) => {
    const workspace = new Workspace();
    workspace.writeFile("main.tf", Array.from({ length }, (_, at) => link(at)).join(""));
    return workspace;
  };
  const [long, short] = [chain(5000), chain(1000)];
  assert.equal(run(long, "plan").exitCode, 0);
  assert.equal(run(long, "apply", "-auto-approve").diagnostics[0].summary, "Playground limit reached");
  assert.equal(run(long, "state", "list").stdout, "");
  assert.equal(run(short, "apply", "-auto-approve").exitCode, 0);
  short.writeFile("terraform.tfstate", short.readFile("terraform.tfstate"));
  assert.equal(run(short, "plan", "-detailed-exitcode").exitCode, 0);
});

test("a deposed object with no current one is written back", () => {
  const state = JSON.parse(fixture("terraform.tfstate"));
  const { instances } = state.resources[0];
  instances[0].deposed = "0a1b2c3d";
  const workspace = workspaceOf("main.tf", "child/main.tf");
  workspace.writeFile("terraform.tfstate", JSON.stringify(state));
  assert.deepEqual(JSON.parse(run(workspace, "state", "pull").stdout).resources[0].instances, instances);
});

test("what a command does not change in a real state comes back as it went in", () => {
  // Terraform wrote this one with the real AWS provider, on a mock cloud.
  const read = (path) => readFileSync(new URL(`../fixtures/applied-in-a-cloud/${path}`, import.meta.url), "utf8");
  const before = JSON.parse(read("terraform.tfstate"));
  before.resources[0].instances[0].attributes.of_a_later_version = ["kept"];
  const foreign = { id: "a", name: "www" };
  before.resources.splice(3, 0, {
    mode: "managed",
    type: "cloudflare_record",
    name: "www",
    provider: 'provider["registry.terraform.io/cloudflare/cloudflare"]',
    instances: [{ schema_version: 3, attributes: foreign, sensitive_attributes: [], private: "bnVsbA==" }],
  });
  const workspace = new Workspace();
  workspace.writeFile("main.tf", `${read("main.tf")}resource "cloudflare_record" "www" { name = "www" }\n`);
  workspace.writeFile("terraform.tfstate", JSON.stringify(before));
  const stored = () => JSON.parse(workspace.readFile("terraform.tfstate"));

  assert.equal(run(workspace, "plan", "-detailed-exitcode").exitCode, 0);
  assert.equal(run(workspace, "apply", "-auto-approve").exitCode, 0);
  assert.deepEqual(stored(), before);

  workspace.writeFile("more.tf", 'resource "terraform_data" "more" {}\n');
  run(workspace, "apply", "-auto-approve");
  const after = stored();
  assert.ok(after.serial > before.serial);
  assert.deepEqual({ ...after, serial: before.serial, resources: after.resources.slice(0, -1) }, before);
});
