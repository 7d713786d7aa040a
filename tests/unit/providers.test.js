// What real Terraform can't judge: types whose provider doesn't run here, inferred types, and their declarations.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Session, Workspace } from "../../www/package/node.js";
import { project, TREES } from "./lib/list-edits.js";
import { SCALEWAY_RULES, VENDOR_SERVERS } from "./lib/providers.js";

/** A folder with these files, whose commands must succeed. */
function folder(files) {
  const workspace = new Workspace();
  const write = (more) => Object.entries(more).forEach(([path, text]) => workspace.writeFile(path, text));
  const attempt = (...args) => workspace.run(args, { env: {}, stdin: "" });
  const run = (...args) => {
    const result = attempt(...args);
    assert.equal(result.exitCode, 0, result.stderr);
    return result;
  };
  const changes = (...args) => {
    run("plan", "-out=saved", ...args);
    return JSON.parse(run("show", "-json", "saved").stdout).resource_changes;
  };
  const actions = (...args) =>
    Object.fromEntries(changes(...args).map(({ address, change }) => [address, change.actions.join()]));
  const apply = (...args) => {
    run("apply", "-auto-approve", ...args);
    const outputs = Object.entries(JSON.parse(run("output", "-json").stdout));
    return Object.fromEntries(outputs.map(([name, { value }]) => [name, value]));
  };
  const assertSettled = (...args) => assert.match(run("plan", ...args).stdout, /No changes\./);
  write(typeof files === "string" ? { "main.tf": files } : files);
  return { write, attempt, run, changes, actions, apply, assertSettled, read: (path) => workspace.readFile(path) };
}

const nodes = (...items) => `-var=nodes=${JSON.stringify(items)}`;
const overNodes = (blocks) => project(blocks, []).files.get("main.tf");
const titles = ({ diagnostics }) => diagnostics.map(({ summary, range }) => `${range.start.line}: ${summary}`);

test("a Scaleway rule inserted first shifts every other rule, and the group stays", () => {
  const group = folder(overNodes(SCALEWAY_RULES));
  group.apply(nodes(80, 443));
  group.assertSettled(nodes(80, 443));
  const { stdout } = group.run("plan", nodes(22, 80, 443));
  assert.match(stdout, /scaleway_instance_security_group\.web will be updated in-place/);
  const lines = stdout.split("\n").filter((line) => /inbound_rule|port +=/.test(line));
  assert.deepEqual(
    lines.map((line) => line.trim().replace(/ +/g, " ")),
    [
      "~ inbound_rule {",
      "~ port = 80 -> 22",
      "~ inbound_rule {",
      "~ port = 443 -> 80",
      "+ inbound_rule {",
      "+ port = 443",
    ],
  );
});

const SERVERS = `
variable "servers" { type = map(object({ public = bool, type = optional(string, "DEV1-S") })) }
provider "scaleway" { zone = "nl-ams-1" }
resource "scaleway_instance_ip" "public" {
  for_each = { for name, server in var.servers : name => server if server.public }
}
resource "scaleway_instance_server" "node" {
  for_each               = var.servers
  name                   = each.key
  type                   = each.value.type
  image                  = "ubuntu_jammy"
  replace_on_type_change = each.key == "web"
  ip_id                  = each.value.public ? scaleway_instance_ip.public[each.key].id : null
}
output "ips" { value = { for name, server in scaleway_instance_server.node : name => server.ip_id } }`;
const servers = (all) => `-var=servers=${JSON.stringify(all)}`;

test("Scaleway servers and their conditional addresses share for_each keys", () => {
  const cloud = folder(SERVERS);
  const applied = { db: { public: false }, proxy: { public: true }, web: { public: true } };
  const { ips } = cloud.apply(servers(applied));
  assert.equal(ips.db, null);
  assert.match(ips.web, /^nl-ams-1\/[0-9a-f-]{36}$/);
  assert.notEqual(ips.web, ips.proxy);
  cloud.assertSettled(servers(applied));
  assert.deepEqual(cloud.actions(servers({ db: { public: true }, web: { public: true } })), {
    'scaleway_instance_ip.public["db"]': "create",
    'scaleway_instance_ip.public["proxy"]': "delete",
    'scaleway_instance_ip.public["web"]': "no-op",
    'scaleway_instance_server.node["db"]': "update",
    'scaleway_instance_server.node["proxy"]': "delete",
    'scaleway_instance_server.node["web"]': "no-op",
  });
});

test("a new type replaces a Scaleway server only if it asks for that", () => {
  const cloud = folder(SERVERS);
  cloud.apply(servers({ db: { public: false }, web: { public: false } }));
  const larger = { public: false, type: "GP1-S" };
  assert.deepEqual(Object.values(cloud.actions(servers({ db: larger, web: larger }))), ["update", "delete,create"]);
});

test("the count trap on a type in no catalogue marks the shifted instances, until it is declared", () => {
  const cloud = folder(overNodes(VENDOR_SERVERS));
  cloud.apply(nodes(...TREES));
  cloud.assertSettled(nodes(...TREES));
  const shifted = nodes(...TREES.slice(1));
  const outcome = () =>
    cloud.changes(shifted).map((found) => [found.index, found.change.actions.join(), found.may_replace === true]);
  assert.deepEqual(outcome(), [
    [0, "update", true],
    [1, "update", true],
    [2, "delete", false],
  ]);
  assert.equal(cloud.run("plan", shifted).stdout.match(/may replace this/g).length, 2);

  const declare = (names) =>
    cloud.write({ "main.tf": overNodes(`# planground: forces_replacement = [${names}]\n${VENDOR_SERVERS}`) });
  declare("zone, name");
  assert.deepEqual(outcome(), [
    [0, "delete,create", false],
    [1, "delete,create", false],
    [2, "delete", false],
  ]);
  assert.match(cloud.run("plan", shifted).stdout, /name += "alder" -> "birch" # forces replacement/);
  declare("");
  assert.deepEqual(outcome()[0], [0, "update", false]);
});

test("a declaration may name a block, or one argument inside it", () => {
  const disk = (declared, image, size) => ({
    "main.tf": `resource "vendor_linux_virtual_machine" "vm" {
      // planground: forces_replacement = [
      //   ${declared},
      // ]
      os_disk {
        image = "${image}"
        size  = ${size}
      }
    }`,
  });
  const cloud = folder(disk("os_disk", "old", 10));
  cloud.apply();
  const action = (...edit) => (cloud.write(disk(...edit)), Object.values(cloud.actions())[0]);
  assert.equal(action("os_disk", "old", 20), "delete,create");
  assert.equal(action("os_disk.image", "old", 20), "update");
  assert.equal(action('"os_disk.image"', "new", 10), "delete,create");
  assert.equal(action("os_disk", "old", '"10"'), "no-op");
});

test("an ignored key of an inferred type's braces leaves the other keys to change, as in a real map", () => {
  const files = (tags) => ({
    "main.tf": `
      resource "vendor_resource_group" "inferred" {
        tags = ${tags}
        lifecycle { ignore_changes = [tags["Name"]] }
      }
      resource "terraform_data" "exact" {
        input = true ? ${tags} : tomap({ Name = "" })
        lifecycle { ignore_changes = [input["Name"]] }
      }`,
  });
  const edits = ['{ Name = "b", Env = "b" }', '{ Name = "b", Env = "a" }', '{ Env = "a" }', "{}", "null"];
  for (const before of ['{ Name = "a", Env = "a" }', '{ Env = "a" }']) {
    const cloud = folder(files(before));
    cloud.apply();
    for (const after of edits) {
      cloud.write(files(after));
      const [inferred, exact] = cloud.changes().map(({ change }) => change);
      assert.deepEqual([inferred.actions, inferred.after.tags], [exact.actions, exact.after.input], after);
    }
  }
});

test("whatever is read from an inferred object is unknown, then a placeholder of the shape that is needed", () => {
  const cloud = folder({
    "main.tf": `
      module "net" {
        source   = "./net"
        for_each = toset(["a"])
      }
      resource "vendor_compute_instance" "vm" {
        for_each   = module.net
        subnetwork = each.value.subnet.self_link
        network_interface {
          access_config {}
        }
        lifecycle { ignore_changes = [metadata] }
      }
      locals { vms = flatten([values(vendor_compute_instance.vm)]) }
      output "ip" { value = [for vm in local.vms : vm.network_interface[0].access_config[0].nat_ip][0] }
      output "disk" { value = one(local.vms[*].disks[4].size) + 1 }
      output "range" { value = cidrsubnet(module.net["a"].subnet.range, 8, 1) }
      output "owner" { value = lookup(vendor_compute_instance.vm["a"], "owner") }`,
    "net/main.tf": `
      resource "vendor_compute_subnetwork" "this" { name = "net" }
      output "subnet" { value = vendor_compute_subnetwork.this }`,
  });
  assert.equal(
    cloud
      .run("plan")
      .stdout.split("Changes to Outputs:")[1]
      .match(/known after apply/g).length,
    4,
  );
  const { ip, disk, range, owner } = cloud.apply();
  assert.match(`${ip} ${owner}`, /^nat_ip-placeholder-\w+ owner-placeholder-\w+$/);
  assert.deepEqual([disk, range], [2, "10.0.1.0/24"]);
  cloud.assertSettled();

  cloud.write({ "more.tf": 'output "later" { value = vendor_compute_instance.vm["a"].zones[0] }' });
  assert.deepEqual(new Set(Object.values(cloud.actions())), new Set(["no-op"]));
  assert.match(cloud.apply().later, /^zones-0-placeholder-/);
  cloud.write({ "more.tf": "" });
  assert.deepEqual(new Set(Object.values(cloud.actions())), new Set(["no-op"]));
});

test("an inferred object shows what is taken out of it, survives the state file, and is destroyed without its block", () => {
  const group = (body) => `resource "vendor_resource_group" "main" {\nname = "main"\n${body}\n}`;
  const first = folder(group('tags = { a = "b" }\ntimeouts {\ncreate = "1m"\n}'));
  first.apply();
  const cloud = folder({ "main.tf": first.read("main.tf"), "terraform.tfstate": first.read("terraform.tfstate") });
  cloud.assertSettled();
  cloud.write({ "main.tf": group("") });
  assert.match(cloud.run("plan").stdout, /- tags += \{[^]*- timeouts/);
  cloud.write({ "main.tf": "" });
  assert.deepEqual(cloud.actions(), { "vendor_resource_group.main": "delete" });
});

test("an inferred data source returns what is declared, or else placeholders and a warning", () => {
  const cloud = folder(`data "vendor_ami" "ubuntu" { most_recent = true }
    data "vendor_zones" "all" {
      # planground: returns = {
      #   names = ["a]", "b"]
      # }
      # An ordinary comment.
      state = "available"
    }
    resource "aws_instance" "web" {
      count             = length(data.vendor_zones.all.names)
      availability_zone = data.vendor_zones.all.names[count.index]
      ami               = data.vendor_ami.ubuntu.id
      instance_type     = "t3.micro"
    }
    output "zones" { value = aws_instance.web[*].availability_zone }`);
  assert.deepEqual(titles(cloud.run("plan")), ["1: Data source not simulated"]);
  assert.deepEqual(cloud.apply().zones, ["a]", "b"]);
  cloud.assertSettled();
  cloud.write({ "more.tf": 'output "undeclared" { value = data.vendor_zones.all.zone_ids }' });
  assert.match(cloud.run("plan").diagnostics.at(-1).detail, /`zone_ids` is a placeholder/);
});

test("a declaration that can't be used gets a warning, and a heredoc holds none", () => {
  const cloud = folder(`resource "vendor_a" "a" {
      # planground: forces_replacement = name
      # planground: returns = {}
      script = <<-EOT
        # planground: nonsense
      EOT
    }
    # planground: forces_replacement = [
    resource "vendor_b" "b" {}
    data "vendor_c" "c" {
      # planground: returns = { id = var.id }
    }
    resource "aws_vpc" "d" {
      # planground: forces_replacement = [tags]
    }`);
  assert.deepEqual(
    titles(cloud.run("plan")),
    [2, 3, 8, 11].map((line) => `${line}: Declaration ignored`),
  );
});

test("a misspelt exact type is corrected, and a policy must be JSON", () => {
  const [misspelt] = folder('resource "random_pets" "a" {}').attempt("plan").diagnostics;
  assert.match(misspelt.detail, /Did you mean `random_pet`/);
  const policy = folder('resource "aws_iam_policy" "a" { policy = "{" }').attempt("plan");
  assert.deepEqual(titles(policy), ['1: "policy" contains an invalid JSON policy']);
});

test("dynamic blocks take labels, in an inferred type", () => {
  const labelled = (labels) =>
    folder(`resource "vendor_thing" "a" {
      dynamic "rule" {
        for_each = ["x", "y"]
        labels   = ${labels}
        content { at = rule.key }
      }
    }
    output "rules" { value = vendor_thing.a.rule }`);
  assert.deepEqual(labelled("[rule.value]").apply().rules, { x: { at: 0 }, y: { at: 1 } });
  const refusal = (labels) => labelled(labels).attempt("plan").diagnostics[0].summary;
  assert.deepEqual(["[]", "[1, 2]", "[null]", '["same"]'].map(refusal), [
    "Insufficient dynamic block labels",
    "Extraneous dynamic block label",
    "Invalid dynamic block label",
    "Duplicate rule block",
  ]);
});

test("nested dynamic blocks, wide types and random values stop at a limit", () => {
  const nested = (depth) =>
    depth === 0 ? "" : `dynamic "rule" {\nfor_each = local.many\ncontent {\n${nested(depth - 1)}\n}\n}`;
  const blocks = folder(`locals { many = range(1000) }\nresource "vendor_thing" "a" {\n${nested(4)}\n}`);
  assert.equal(blocks.attempt("plan").diagnostics[0].summary, "Playground limit reached");
  const names = Array.from({ length: 20_000 }, (_, at) => `a${at} = 1`).join("\n");
  const wide = folder(`resource "vendor_thing" "a" {\n${names}\n}`);
  assert.equal(wide.attempt("plan").diagnostics[0].summary, "Playground limit reached");
  const text = folder('resource "random_string" "a" { length = 1e12 }');
  assert.equal(text.attempt("apply", "-auto-approve").diagnostics[0].summary, "Playground limit reached");
});

test("apply gives the same ids everywhere, and new ones to a replacement", () => {
  const network = `resource "aws_vpc" "main" {}
    resource "random_pet" "name" {}
    resource "aws_instance" "web" {
      ami           = "ami-1"
      instance_type = "t3.micro"
    }
    output "all" { value = [aws_vpc.main.id, aws_vpc.main.arn, random_pet.name.id, aws_instance.web.root_block_device[0].volume_id] }`;
  const cloud = folder(network);
  const { all } = cloud.apply();
  assert.match(all.join(" "), /^(vpc-\w{17}) arn:aws:ec2:eu-west-1:\d{12}:vpc\/\1 [a-z]+-[a-z]+ vol-\w{17}$/);
  assert.deepEqual(folder(network).apply().all, all);
  assert.notEqual(cloud.apply("-replace=aws_vpc.main").all[0], all[0]);
});

test("written out, dynamic blocks show their values and keys, and nothing sensitive", () => {
  const session = new Session();
  const blocks = `resource "terraform_data" "later" {}
resource "vendor_thing" "a" {
  for_each = toset(var.nodes)
  name     = each.key
  dynamic "rule" {
    for_each = { web = [each.key], none = [] }
    iterator = outer
    content {
      dynamic "port" {
        for_each = outer.value
        content { name = "\${outer.key}-\${port.value}" }
      }
    }
  }
  dynamic "secret" {
    for_each = sensitive({ hidden = "hidden" })
    content { text = secret.value }
  }
  dynamic "late" {
    for_each = split(",", terraform_data.later.id)
    content { text = late.value }
  }
}`;
  session.setProject(project(blocks, ["alder", "birch"]));
  const { instances, lines } = session.writtenOut('vendor_thing.a["birch"]');
  assert.deepEqual(instances, ['vendor_thing.a["alder"]', 'vendor_thing.a["birch"]']);
  const shown = lines.map(({ text, key, note }) => [text, key, note].filter(Boolean).join(" | "));
  assert.equal(
    shown.join("\n"),
    `resource "vendor_thing" "a" {
  name = each.key

  rule { | outer.key = "none"
    # dynamic "port" | empty
  }

  rule { | outer.key = "web"
    port { | port.key = 0
      name = "web-birch"
    }
  }

  secret { | secret.key = (sensitive value)
    text = (sensitive value)
  }

  late { | unknown
    text = (known after apply)
  }
}`,
  );
});
