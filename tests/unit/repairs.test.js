import assert from "node:assert/strict";
import { test } from "node:test";
import { Workspace } from "../../dist/engine/planground.js";
import { english, sessionAfter } from "./lib/session.js";

const NODE = "terraform_data.node";
const resource = (name, ...lines) => `resource "terraform_data" "${name}" {\n${lines.join("\n")}\n}\n`;
const counted = (...more) =>
  resource("node", "count = length(var.nodes)", "triggers_replace = var.nodes[count.index]", ...more);
const nodes = (...items) => ({ "terraform.tfvars": `nodes = ${JSON.stringify(items)}\n` });
const project = (main, values = nodes("a", "b", "c"), declaration = "") => ({
  "main.tf": main,
  "variables.tf": `variable "nodes" {${declaration}}\n`,
  ...values,
});
const movesIn = (offer) =>
  [...offer.files.get("main.tf").matchAll(/from = (.*)\n {2}to {3}= (.*)/g)].map(([, from, to]) => [from, to]);

const OBSTACLES = {
  "a name given twice": [project(counted(), nodes("a", "b", "a")), /holds `a` twice/],
  "objects that nothing tells apart": [
    project(counted(), nodes({ size: 1 }, { size: 1 })),
    /No attribute is different/,
    {},
  ],
  "a sensitive list": [project(counted(), undefined, "sensitive = true"), /`var.nodes` is sensitive/],
  "a count that is only a number": [
    project(resource("node", "count = 2", "input = count.index")),
    /does not come from a list/,
  ],
  "a dependent of the second instance": [
    project(counted() + resource("all", `triggers_replace = ${NODE}[1].id`)),
    /`terraform_data.all` would still be replaced, because its `triggers_replace` changes/,
    {},
  ],
  prevent_destroy: [project(counted("lifecycle { prevent_destroy = true }")), /Instance cannot be destroyed/],
  "a syntax error": [project(counted()), /Mend the errors first/, { "terraform.tfvars": "nodes = [" }],
  "names that are unknown until apply": [
    project(counted()),
    /not known until apply/,
    { "main.tf": resource("seed") + counted().replaceAll("var.nodes", "[terraform_data.seed.id]") },
  ],
  "a block that was just renamed": [
    project(counted().replace('"node"', '"old"')),
    /Add its `moved` block first/,
    { "main.tf": counted() },
  ],
  JSON: [
    { "main.tf.json": JSON.stringify({ resource: { terraform_data: { node: { count: '${length(["a"])}' } } } }) },
    /written in JSON/,
    {},
  ],
};

for (const [name, [files, reason, edits = nodes("b", "c")]] of Object.entries(OBSTACLES)) {
  test(`no conversion is offered for ${name}`, () => {
    const offer = sessionAfter(files, edits).conversion(NODE);
    assert.match(english(offer.obstacle), reason);
    assert.equal(offer.files.size, 0);
  });
}

test("the indexes come from the state, even when they are not those of the applied list", () => {
  const files = project(counted().replace("var.nodes[count.index]", '"web-${var.nodes[count.index]}"'));
  const workspace = new Workspace();
  for (const [path, text] of Object.entries({ ...files, ...nodes("c", "a", "b") })) workspace.writeFile(path, text);
  workspace.run(["apply", "-auto-approve"], {});
  const snapshot = { state: workspace.readFile("terraform.tfstate"), written: new Map() };
  const offer = sessionAfter(files, nodes("b", "c"), snapshot).conversion(NODE);
  assert.deepEqual(movesIn(offer), [
    [`${NODE}[0]`, `${NODE}["c"]`],
    [`${NODE}[2]`, `${NODE}["b"]`],
  ]);
  assert.deepEqual(offer.destroyed, [`${NODE}[1]`]);
});

test("a block that is renamed and moved is converted through its moved block", () => {
  const moved = `${counted()}moved {\nfrom = terraform_data.old\nto = ${NODE}\n}\n`;
  const session = sessionAfter(project(counted().replace('"node"', '"old"')), { "main.tf": moved, ...nodes("b", "c") });
  assert.equal(session.conversion(NODE).after, "Plan: 0 to add, 0 to change, 1 to destroy.");
});

test("an offer names what is replaced because it reads the whole list", () => {
  const files = project(counted() + resource("all", `triggers_replace = ${NODE}[*].id`));
  const { destroyed } = sessionAfter(files, nodes("b", "c")).conversion(NODE);
  assert.deepEqual(destroyed, ["terraform_data.all", `${NODE}["a"]`]);
});

test("the diff shows the changed lines among their neighbours", () => {
  const main = `${counted()}\n# 1\n# 2\n# 3\n# 4\n`;
  const { diff } = sessionAfter(project(main, nodes("a"))).conversion(NODE);
  assert.deepEqual(
    diff.map(({ lines }) => lines.map(({ sign, text }) => sign + text)),
    [
      [
        ' resource "terraform_data" "node" {',
        "-count = length(var.nodes)",
        "-triggers_replace = var.nodes[count.index]",
        "+for_each = toset(var.nodes)",
        "+triggers_replace = each.value",
        " }",
        " ",
      ],
      [" # 3", " # 4", "+", "+moved {", `+  from = ${NODE}[0]`, `+  to   = ${NODE}["a"]`, "+}"],
    ],
  );
});

test("a moved block is not offered when the new key forces a replacement anyway", () => {
  const files = project(resource("node", "for_each = toset(var.nodes)", "triggers_replace = each.key"));
  const { renamed, renameObstacle } = sessionAfter(files, nodes("a", "b", "d")).repairs();
  assert.equal(renamed, 0);
  assert.match(english(renameObstacle), /would save nothing.*`triggers_replace` changes/);
});

test("a block that went into a module, or gained for_each, is followed there", () => {
  const files = project(resource("node", 'input = "a"'));
  const intoModule = { "main.tf": 'module "m" {\nsource = "./m"\n}\n', "m/main.tf": files["main.tf"] };
  assert.deepEqual(movesIn(sessionAfter(files, intoModule).renameRepair()), [[NODE, `module.m.${NODE}`]]);
  const repeated = { "main.tf": resource("node", "for_each = toset(var.nodes)", "input = each.key") };
  assert.deepEqual(movesIn(sessionAfter(files, repeated).renameRepair()), [[NODE, `${NODE}["a"]`]]);
});

test("only a from that matches nothing, and so costs an object, gets a warning", () => {
  const moved = (from) => ({ "main.tf": `${resource("host")}moved {\nfrom = ${from}\nto = terraform_data.host\n}\n` });
  const warnings = (applied, edits) =>
    sessionAfter(applied, edits)
      .summary()
      .diagnostics.map(({ detail }) => english(detail));
  const files = project(resource("node"));
  assert.match(
    warnings(files, moved("terraform_data.nod")).join(),
    /`terraform_data.nod`.*Did you mean `terraform_data.node`/,
  );
  assert.deepEqual(warnings(files, moved(NODE)), []);
  assert.deepEqual(warnings({ ...files, ...moved("terraform_data.long_gone") }), []);
});
