// The page's session, on the built wasm.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Session } from "./lib/session.js";

const COUNTED = `variable "nodes" {}
resource "terraform_data" "node" {
  count            = length(var.nodes)
  triggers_replace = var.nodes[count.index]
}
`;

function project(config, values = "") {
  const files = new Map(Object.entries({ "main.tf": config, "terraform.tfvars": values }));
  return { files, options: { env: [], args: [] } };
}

function session(current, baseline) {
  const opened = new Session();
  opened.setBaseline(baseline);
  opened.setProject(current);
  return opened;
}

const nodes = (...names) => project(COUNTED, `nodes = ${JSON.stringify(names)}\n`);

test("a baseline carries the state only when applying it afresh would not give that state", () => {
  const first = session(nodes("a", "b")).apply().baseline;
  assert.equal(first.snapshot, undefined);
  assert.equal(session(nodes("a", "b"), first).apply().baseline.snapshot, undefined);

  const second = session(nodes("b"), first).apply().baseline;
  const id = JSON.parse(second.snapshot.state).resources[0].instances[0].attributes.id;
  assert.equal(session(nodes("b"), second).summary().headline, "No changes.");
  assert.ok(session(nodes(), second).text().includes(id));
});

test("applying a project that keeps nothing of the last one carries no state", () => {
  const other = project('resource "terraform_data" "other" {}');
  const { baseline } = session(other, session(nodes("a", "b")).apply().baseline).apply();
  assert.equal(baseline.snapshot, undefined);
  assert.equal(session(other, baseline).summary().headline, "No changes.");
});

test("files that resources wrote belong to the baseline", () => {
  const writing = (text) =>
    project(`resource "local_file" "note" {\n  filename = "out/note.txt"\n  content  = "${text}"\n}\n`);
  const first = session(writing("one")).apply().baseline;
  assert.equal(session(writing("one"), first).summary().headline, "No changes.");
  const second = session(writing("two"), first).apply().baseline;
  assert.deepEqual([...second.snapshot.written], [["out/note.txt", "two"]]);
  assert.equal(session(writing("two"), second).summary().headline, "No changes.");
});

test("a baseline that can't be restored is reported, and the plan starts from nothing", () => {
  for (const baseline of [project("resource {"), { ...nodes("a"), snapshot: { state: "{", written: new Map() } }]) {
    const { counts, diagnostics } = session(nodes("a"), baseline).summary();
    assert.deepEqual([counts.add, diagnostics.map(({ summary }) => summary)], [1, ["Applied state not restored"]]);
  }
});

test("a values file that doesn't parse leaves the last plan, not that of the default", () => {
  const config = COUNTED.replace("{}", '{ default = ["x", "y", "z"] }');
  const opened = session(project(config, 'nodes = ["a"]'));
  opened.replan();
  opened.setProject(project(config, 'nodes = ["a'));
  const { stale, ok, counts, errors } = opened.summary();
  assert.deepEqual({ stale, ok, add: counts.add, errors }, { stale: true, ok: false, add: 1, errors: 1 });
  opened.setBaseline(nodes("a"));
  assert.equal(opened.summary().headline, undefined, "a plan against another state is no plan of this one");
});

test("windows of the plan add up to its text", () => {
  const opened = session(nodes("b", "c", "d"), nodes("a", "b", "c", "d"));
  const expected = opened.text().trimEnd().split("\n");
  for (let start = 0; start + 7 <= expected.length; start++) {
    const { total, lines } = opened.planLines(start, 7);
    assert.deepEqual([total, lines.map(({ text }) => text)], [expected.length, expected.slice(start, start + 7)]);
  }
});

test("a list edit applies first only when the plan is about something else", () => {
  const applies = (current, baseline) => {
    const opened = session(current, baseline);
    const [{ id }] = opened.lists([]).rows[0].items;
    return opened.editList({ list: "nodes", kind: "remove", id, mayApply: true }).baseline !== undefined;
  };
  const applied = nodes("a", "b");
  const values = applied.files.get("terraform.tfvars");
  const renamed = COUNTED.replace('"node"', '"server"');
  const moved = "moved {\n  from = terraform_data.node\n  to   = terraform_data.server\n}\n";
  assert.equal(applies(applied, undefined), true, "nothing is applied");
  assert.equal(applies(nodes("x", "y"), applied), false, "every item edited");
  assert.equal(applies(project(renamed, values), applied), true, "another configuration");
  assert.equal(applies(nodes("a", "b", "c"), applied), false, "an edit under way");
  assert.equal(applies(project(renamed + moved, values), applied), false, "a refactoring");
});
