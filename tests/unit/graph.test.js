import assert from "node:assert/strict";
import { test } from "node:test";
import { prune } from "../../www/src/views/graph/prune.ts";
import { sessionAfter, sessionOf } from "./lib/session.js";

const FILES = {
  "main.tf": `variable "size" { default = 2 }
resource "terraform_data" "net" {}
module "web" {
  source   = "./web"
  for_each = toset(["a", "b"])
  size     = var.size
  net      = terraform_data.net.id
}
output "all" { value = module.web }
`,
  "web/main.tf": `variable "size" {}
variable "net" {}
resource "terraform_data" "node" {
  count = var.size
  input = var.net
}
`,
};
const named = (session, name) => session.dependencyGraph().nodes.find((node) => node.name === name);

function edges(wanted) {
  const { nodes } = sessionOf(FILES).dependencyGraph();
  const name = (id) => nodes[id].name + (nodes[id].kind === "close" ? " (close)" : "");
  return [...prune(nodes, wanted)]
    .flatMap(([id, needs]) => needs.map((other) => `${name(other)} > ${name(id)}`))
    .sort();
}

test("a block lists its instances across its module's, with their actions", () => {
  const session = sessionAfter(FILES, { "terraform.tfvars": "size = 4" });
  const { count, repetition, instances } = named(session, "module.web.terraform_data.node");
  assert.deepEqual([count, repetition], [8, "count"]);
  assert.deepEqual(
    instances.map(({ keys, action }) => `${keys} ${action}`),
    ['["a"][0] keep', '["a"][1] keep', '["a"][2] create', '["a"][3] create', '["b"][0] keep', '["b"][1] keep'],
  );
  assert.equal(named(session, "module.web").count, 2);
});

test("a block under a call that failed to expand has no count, rather than zero", () => {
  const session = sessionOf({ ...FILES, "main.tf": FILES["main.tf"].replace('"b"', "terraform_data.net.id") });
  assert.equal(named(session, "terraform_data.net").count, 1);
  assert.equal(named(session, "module.web.terraform_data.node").count, undefined);
});

test("the picture keeps every reference, and one edge for each chain of a module", () => {
  assert.deepEqual(
    edges(() => true),
    [
      "module.web (close) > output.all",
      "module.web > module.web.var.net",
      "module.web > module.web.var.size",
      "module.web.terraform_data.node > module.web (close)",
      "module.web.var.net > module.web.terraform_data.node",
      "module.web.var.size > module.web.terraform_data.node",
      "terraform_data.net > module.web.var.net",
      "var.size > module.web.var.size",
    ],
  );
  assert.deepEqual(
    edges(({ kind }) => kind === "resource"),
    ["terraform_data.net > module.web.terraform_data.node"],
  );
});

test("the members of a cycle are marked", () => {
  const { nodes } = sessionOf({ "main.tf": "locals {\n a = local.b\n b = local.a\n c = local.a\n}" }).dependencyGraph();
  assert.deepEqual(
    nodes.filter(({ cyclic }) => cyclic).map(({ name }) => name),
    ["local.a", "local.b"],
  );
});
