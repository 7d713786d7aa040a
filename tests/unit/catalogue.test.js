// The catalogue as a whole, and how a host supplies it. scripts/verify-catalogue compares it with the providers.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { askedAttributes } from "../../scripts/catalogue/objects.js";
import { readProvider } from "../../scripts/catalogue/output.js";
import { PROVIDERS } from "../../scripts/catalogue/providers.js";
import { freshEngine } from "./lib/engine.js";

const { Session, Workspace } = await freshEngine();

function applied(text) {
  const workspace = new Workspace();
  workspace.writeFile("main.tf", text);
  const { exitCode, stderr } = workspace.run(["apply", "-auto-approve"]);
  assert.equal(exitCode, 0, stderr);
  return workspace;
}
const outputs = (text) =>
  Object.values(JSON.parse(applied(text).run(["output", "-json"]).stdout)).map(({ value }) => value);
const counted = (type, more) => `variable "names" {
  type    = list(string)
  default = ["alder", "birch", "cedar"]
}
resource "${type}" "a" {
  count = length(var.names)
  name  = var.names[count.index]
  ${more}
}`;

test("replacement is known for 97% of the resource types' top-level arguments", () => {
  const types = Object.keys(PROVIDERS).flatMap((name) => Object.entries(readProvider(name).types));
  const asked = types.filter(([kind]) => !kind.includes(".")).flatMap(([, { block }]) => askedAttributes(block, ""));
  const known = asked.filter(([, { forces_replacement }]) => forces_replacement !== "unknown");
  assert.ok(known.length / asked.length >= 0.97, `${known.length} of ${asked.length}`);
});

for (const [type, more] of [
  ["azurerm_resource_group", 'location = "westeurope"'],
  ["google_storage_bucket", 'location = "EU"'],
  ["aws_ssm_parameter", 'type = "String"\nvalue = "a"'],
  ["docker_network", ""],
]) {
  test(`${type} settles after an apply, and shows the count trap`, () => {
    const workspace = applied(counted(type, more));
    assert.equal(workspace.run(["plan", "-detailed-exitcode"]).exitCode, 0);
    const { stdout } = workspace.run(["plan", "-var", 'names=["birch", "cedar"]']);
    assert.match(stdout, /Plan: 2 to add, 0 to change, 3 to destroy/);
  });
}

test("a misspelt type or argument is corrected", () => {
  for (const [text, meant] of [
    ['resource "aws_instanse" "a" {}', "aws_instance"],
    ['resource "google_pubsub_topic" "a" {\nname = "a"\nlables = {}\n}', "labels"],
  ]) {
    const workspace = new Workspace();
    workspace.writeFile("main.tf", text);
    assert.match(workspace.run(["validate"]).diagnostics[0].detail, new RegExp(`Did you mean \`${meant}\``));
  }
});

test("a made-up value passes our own checks, and has the shape that it is read in", () => {
  const [ipv6, user, yaml, zones] = outputs(`
    data "aws_vpc" "v" { default = true }
    data "aws_iam_policy" "p" { name = "ReadOnlyAccess" }
    data "aws_secretsmanager_secret_version" "s" { secret_id = "a" }
    data "aws_s3_object" "o" {
      bucket = "a"
      key    = "b"
    }
    resource "aws_vpc" "a" {
      cidr_block                       = data.aws_vpc.v.cidr_block
      assign_generated_ipv6_cidr_block = true
    }
    resource "aws_iam_role_policy_attachment" "a" {
      role       = "a"
      policy_arn = data.aws_iam_policy.p.arn
    }
    resource "aws_autoscaling_group" "a" {
      min_size             = 1
      max_size             = 2
      launch_configuration = "a"
      vpc_zone_identifier  = ["subnet-1", "subnet-2"]
    }
    output "a" { value = cidrsubnet(aws_vpc.a.ipv6_cidr_block, 8, 1) }
    output "b" { value = nonsensitive(jsondecode(data.aws_secretsmanager_secret_version.s.secret_string).user) }
    output "c" { value = yamldecode(data.aws_s3_object.o.body).user }
    output "d" { value = length(aws_autoscaling_group.a.availability_zones) }`);
  assert.match(ipv6, /::\/64$/);
  assert.match(`${user} ${yaml}`, /^\S+user-placeholder\S+ \S+user-placeholder\S+$/);
  assert.equal(zones, 2);
});

test("lookups follow the provider's region, project and subscription", () => {
  const [aws, azure, google] = outputs(`
    provider "aws" { region = "ap-northeast-1" }
    provider "google" {
      project = "shop"
      region  = "asia-northeast1"
    }
    provider "azurerm" {
      subscription_id = "11111111-1111-4111-8111-111111111111"
      features {}
    }
    data "aws_availability_zones" "a" {}
    data "azurerm_resource_group" "a" { name = "shop" }
    data "google_compute_zones" "a" {}
    output "a" { value = data.aws_availability_zones.a.names[0] }
    output "b" { value = data.azurerm_resource_group.a.id }
    output "c" { value = data.google_compute_zones.a.names[0] }`);
  assert.match(`${aws} ${google}`, /^ap-northeast-1[a-d] asia-northeast1-[a-d]$/);
  assert.equal(azure, "/subscriptions/11111111-1111-4111-8111-111111111111/resourceGroups/shop");
});

test("a region has its own zones, and a subnet in each", () => {
  const [zones, inSubnets, tokyo, iowa] = outputs(`
    provider "aws" { region = "us-east-1" }
    provider "google" { region = "us-central1" }
    data "aws_availability_zones" "a" {}
    data "aws_availability_zones" "b" { region = "ap-northeast-1" }
    data "aws_subnets" "a" {}
    data "aws_subnet" "a" {
      count = length(data.aws_subnets.a.ids)
      id    = data.aws_subnets.a.ids[count.index]
    }
    data "google_compute_zones" "a" {}
    output "a" { value = data.aws_availability_zones.a.names }
    output "b" { value = data.aws_subnet.a[*].availability_zone }
    output "c" { value = data.aws_availability_zones.b.names }
    output "d" { value = data.google_compute_zones.a.names }`);
  assert.deepEqual(inSubnets, zones);
  const letters = (names) => names.map((name) => name.at(-1)).join("");
  assert.deepEqual([zones, tokyo, iowa].map(letters), ["abcdef", "acd", "abcf"]);
});

test("a host that has to wait for the catalogue's files runs the command again", async () => {
  const engine = await freshEngine();
  const [files, wanted] = [new Map(), new Set()];
  engine.setCatalogue((file) => files.get(file) ?? void wanted.add(file));
  const workspace = new engine.Workspace();
  workspace.writeFile("main.tf", counted("docker_network", ""));
  const titles = [];
  do {
    for (const file of wanted)
      files.set(file, await readFile(new URL(`../../dist/catalogue/${file}`, import.meta.url), "utf8"));
    wanted.clear();
    const { diagnostics, stdout } = workspace.run(["apply", "-auto-approve"]);
    titles.push(diagnostics[0]?.summary ?? /\d+ added/.exec(stdout)[0]);
  } while (wanted.size > 0);
  assert.deepEqual(titles, ["Provider schema not loaded", "Provider schema not loaded", "3 added"]);
});

test("what courses ask of a lookup is there", () => {
  const answers = outputs(`
    data "aws_ec2_instance_type" "a" {
      for_each      = toset(["m5.large", "t2.micro"])
      instance_type = each.key
    }
    data "aws_ip_ranges" "a" { services = ["ec2"] }
    data "http" "json" { url = "https://example.org/a.json" }
    output "a" { value = values(data.aws_ec2_instance_type.a)[*].free_tier_eligible }
    output "b" { value = length(slice(data.aws_ip_ranges.a.cidr_blocks, 0, 50)) }
    output "c" { value = can(jsondecode(data.http.json.response_body).ip) }
    data "aws_vpcs" "a" {}
    output "d" { value = startswith(one(data.aws_vpcs.a.ids), "") }`);
  assert.deepEqual(answers, [[false, true], 50, true, true]);
});

test("an argument of an older provider is planned, with a warning", () => {
  const workspace = applied(`resource "google_storage_bucket" "a" {
    name               = "a"
    location           = "EU"
    bucket_policy_only = true
  }`);
  assert.match(workspace.run(["plan"]).diagnostics[0].detail, /from version 3 of the google provider/);
});

test("so is one inside an attribute that is written as blocks, if another version is asked for", () => {
  const workspace = applied(`terraform {
    required_providers {
      azurerm = { source = "hashicorp/azurerm", version = "~> 3.0" }
    }
  }
  resource "azurerm_virtual_network" "a" {
    name                = "a"
    location            = "westeurope"
    resource_group_name = "a"
    address_space       = ["10.0.0.0/16"]
    subnet {
      name           = "a"
      address_prefix = "10.0.1.0/24"
    }
  }`);
  const { exitCode, stderr } = workspace.run(["plan", "-detailed-exitcode"]);
  assert.equal(exitCode, 0);
  assert.match(stderr, /knows no `address_prefix`/);
});

test("hover and completion know a catalogued type", () => {
  const session = new Session();
  const type = (text) => session.setProject({ files: new Map([["main.tf", text]]), options: { env: [], args: [] } });
  const group = 'resource "azurerm_resource_group" "a" {\n  name     = "a"\n  location = "westeurope"\n}\n';
  type(group);
  const { facts, documentation } = session.hover("main.tf", group.indexOf("name"), false);
  assert.equal(facts, "string, required, forces replacement");
  assert.match(documentation, /azurerm\/4\.74\.0\/docs\/resources\/resource_group$/);
  const typed = `${group}resource "google_stor`;
  type(typed);
  const { options } = session.suggestions("main.tf", typed.length, true);
  assert.ok(options.some(({ label }) => label === "google_storage_bucket"));
});
