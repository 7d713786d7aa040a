import assert from "node:assert/strict";
import { test } from "node:test";
import { counted, data, DEPENDENTS, ITEM, NODE, project, RULES, TREES } from "./lib/list-edits.js";
import { sessionBetween as between } from "./lib/session.js";

const REST = TREES.slice(1);
const KEYED = data("node", "for_each = toset(var.nodes)", "triggers_replace = each.key");

function edit(blocks, before, after, extras) {
  const session = between(project(blocks, before, extras), project(blocks, after, extras));
  assert.deepEqual(
    session.summary().diagnostics.filter(({ severity }) => severity === "error"),
    [],
  );
  return session;
}

/** Only what the story has to say, with lists of names as text. */
function told(session) {
  const apart = ["damage", "blocks", "canCompare", "direction"];
  const said = Object.entries(session.story() ?? {})
    .filter(([key]) => !apart.includes(key))
    .map(([key, value]) => [key, value?.first?.join(" ") ?? value]);
  return Object.fromEntries(said.filter(([, value]) => value));
}

const drawn = ({ rows }) =>
  rows.map(
    ({ address, before, to, after, action }) => `${address} ${before ?? "-"}>${to ?? "x"} ${after ?? "-"} ${action}`,
  );

test("removing the first item tells the request from its collateral", () => {
  const session = edit(NODE, TREES, REST);
  assert.deepEqual(told(session), { removed: "alder", rebuilt: "birch cedar" });
  assert.equal(session.story().direction, "up");
  assert.deepEqual(drawn(session.addresses(0, 9, false)), [
    "terraform_data.node[0] alder>x birch replace",
    "terraform_data.node[1] birch>-1 cedar replace",
    "terraform_data.node[2] cedar>-1 - destroy",
  ]);
  assert.deepEqual(session.addresses(0, 9, false).rows[0].forcedBy, ["triggers_replace"]);
});

for (const [name, after, story] of [
  ["the last item removed", ["alder", "birch"], { removed: "cedar", isContained: true }],
  ["an item inserted", ["alder", "ash", ...REST], { added: "ash", rebuilt: "birch cedar" }],
  ["an item renamed", ["alder", "beech", "cedar"], { renamed: "birch", newNames: "beech", isContained: true }],
  ["an item moved", ["cedar", "alder", "birch"], { reordered: "cedar", rebuilt: "cedar alder birch" }],
  ["every item removed", [], { removed: "alder birch cedar", isContained: true }],
  ["nothing changed", TREES, {}],
]) {
  test(`under count, ${name}`, () => assert.deepEqual(told(edit(NODE, TREES, after)), story));
}

for (const [name, blocks] of [
  ["element()", counted("node", "triggers_replace = element(var.nodes, count.index)")],
  ["a template", counted("node", `triggers_replace = "web-\${upper(${ITEM})}"`)],
  ["a lookup by the item", counted("node", `triggers_replace = { alder = 1, birch = 2, cedar = 3 }[${ITEM}]`)],
  [
    "a local made by a loop",
    "locals {\n  hosts = [for at, name in var.nodes : { host = upper(name), at = at }]\n}\n" +
      counted("node", "triggers_replace = local.hosts[count.index].host"),
  ],
  ["one list among several", counted("node", 'input = element(["a", "b"], count.index)', `triggers_replace = ${ITEM}`)],
]) {
  test(`the item is found through ${name}`, () =>
    assert.deepEqual(told(edit(blocks, TREES, REST)), { removed: "alder", rebuilt: "birch cedar" }));
}

test("instances that never read the list hold no item", () => {
  const session = edit(counted("node", 'input = element(["a", "b", "c", "d"], count.index)'), TREES, REST);
  assert.equal(session.story(), undefined);
});

test("equal items keep their places where they can", () => {
  assert.deepEqual(told(edit(NODE, ["a", "a", "b"], ["a", "b"])), { removed: "a", rebuilt: "b" });
});

test("objects go by name, and an edited one is not collateral", () => {
  const extras = { type: "list(object({ name = string, size = number }))" };
  const sized = (...pairs) => pairs.map(([name, size]) => ({ name, size }));
  const session = edit(NODE, sized(["a", 1], ["b", 1], ["c", 1]), sized(["b", 2], ["c", 1]), extras);
  assert.deepEqual(told(session), { removed: "a", edited: "b", rebuilt: "c" });
});

test("a move is not blamed alone when the forcing value changed too", () => {
  const versioned = (version) => counted("node", `triggers_replace = [${ITEM}, ${version}]`);
  assert.equal(between(project(versioned(1), TREES), project(versioned(2), REST)).story().hasOtherCause, true);
  assert.equal(edit(versioned("count.index"), TREES, REST).story().hasOtherCause, false);
});

test("an update in place gives an object its neighbour's identity", () => {
  const story = told(edit(counted("node", `input = ${ITEM}`), TREES, REST));
  assert.deepEqual(story, { removed: "alder", overwriting: "birch cedar", overwritten: "alder" });
});

test("ignore_changes makes the wrong object go, or come", () => {
  const blocks = counted("node", `input = ${ITEM}`, "lifecycle { ignore_changes = [input] }");
  assert.deepEqual(told(edit(blocks, TREES, REST)), {
    removed: "alder",
    hidden: "birch cedar",
    wronglyDestroyed: "cedar",
  });
  assert.deepEqual(told(edit(blocks, TREES, ["ash", ...TREES])), {
    added: "ash",
    hidden: "alder birch",
    madeTwice: "cedar",
  });
});

for (const [name, forEach, trigger] of [
  ["the loop's index", "{ for at, name in var.nodes : at => name }", "each.value"],
  ["a template of the index", '{ for at, name in var.nodes : "n${at}" => { name = name } }', "each.value.name"],
  ["a range", "toset([for at in range(length(var.nodes)) : tostring(at)])", "var.nodes[each.key]"],
  ["zipmap", "zipmap(range(length(var.nodes)), var.nodes)", "each.value"],
]) {
  test(`for_each keyed by ${name} shifts`, () => {
    const story = told(edit(data("node", `for_each = ${forEach}`, `triggers_replace = ${trigger}`), TREES, REST));
    assert.deepEqual(story, { removed: "alder", rebuilt: "birch cedar", isKeyedByPosition: true });
  });
}

test("names with digits are not positions, and swapped values are not moves", () => {
  const blocks = data("node", "for_each = var.nodes", "triggers_replace = each.value");
  const session = edit(blocks, { n1: "a", n2: "b" }, { n1: "b", n2: "a" }, { type: "map(string)" });
  assert.deepEqual(told(session), { edited: "n1 n2", isContained: true });
});

test("a position left in an argument is pointed out", () => {
  const blocks = data("node", "for_each = toset(var.nodes)", "triggers_replace = index(var.nodes, each.key)");
  const session = edit(blocks, TREES, REST);
  assert.deepEqual(told(session), { removed: "alder" });
  assert.equal(session.story().damage[0].usesPosition, true);
});

test("a renamed key loses its object, unless a moved block keeps it", () => {
  const after = ["ash", ...REST];
  assert.equal(told(edit(KEYED, TREES, after)).losesObjectToNewKey, true);
  const moved = 'moved {\n  from = terraform_data.node["alder"]\n  to = terraform_data.node["ash"]\n}\n';
  const story = told(between(project(KEYED, TREES), project(KEYED + moved, after)));
  assert.deepEqual(story, { renamed: "alder", newNames: "ash", isContained: true });
});

test("switching to for_each without moved blocks rebuilds everything", () => {
  const session = between(project(NODE, TREES), project(KEYED, TREES));
  assert.deepEqual(told(session), { rebuilt: "alder birch cedar" });
  assert.equal(session.story().direction, "keys");
});

test("the damage is followed into dependents, upstream first", () => {
  const session = edit(DEPENDENTS, TREES, REST);
  const damage = session
    .story()
    .damage.map(({ block, replaced, updated, through }) => [block, replaced, updated, ...through.first]);
  assert.deepEqual(damage[0], ["terraform_data.node", 2, 0]);
  assert.deepEqual(damage.slice(1).sort(), [
    ["terraform_data.balancer", 0, 1, "terraform_data.node"],
    ["terraform_data.disk", 2, 0, "terraform_data.node"],
  ]);
  assert.ok(drawn(session.addresses(0, 9, false)).includes("terraform_data.disk[1] birch>-1 cedar replace"));
});

const MODULE = {
  files: {
    "m/main.tf": `variable "name" {}\n${data("a", "triggers_replace = var.name")}${data("b", "count = 2", "input = terraform_data.a.id")}`,
  },
};

test("the resources of a counted module hold the module's item", () => {
  const call = `module "m" {\n  source = "./m"\n  count = length(var.nodes)\n  name = ${ITEM}\n}\n`;
  const session = edit(call, TREES, REST, MODULE);
  assert.deepEqual(told(session), {
    removed: "alder",
    rebuilt: "birch cedar",
    overwriting: "birch cedar",
    overwritten: "alder",
  });
  assert.deepEqual(drawn(session.addresses(1, 4, false)), [
    "module.m[1].terraform_data.a birch>-1 cedar replace",
    "module.m[2].terraform_data.a cedar>-1 - destroy",
    "module.m[0].terraform_data.b[0] alder>x birch update",
    "module.m[0].terraform_data.b[1] alder>x birch update",
  ]);
});

test("a sensitive item is followed but never shown", () => {
  const session = edit(counted("node", "triggers_replace = sensitive(var.nodes)[count.index]"), TREES, REST);
  assert.equal(session.story().rebuilt.total, 2);
  assert.doesNotMatch(JSON.stringify([session.story(), session.addresses(0, 9, false)]), /alder|birch|cedar/);
});

test("a list that feeds a dynamic block shifts the blocks, not the resource", () => {
  const session = edit(RULES, ["80", "443"], ["22", "80", "443"]);
  assert.deepEqual(told(session), { added: "22" });
  const [{ kind, isOrdered, moved }] = session.story().blocks;
  assert.deepEqual([kind, isOrdered, moved.first], ["inbound_rule", true, ["80", "443"]]);
});

test("200 shifted instances fold into a few rows", () => {
  const nodes = Array.from({ length: 200 }, (_, at) => `n${at}`);
  const session = edit(NODE, nodes, nodes.toSpliced(50, 1));
  assert.deepEqual(
    session.addresses(0, 99, false).rows.map(({ count }) => count),
    [1, 1, 46, 1, 1, 1, 1, 1, 144, 1, 1, 1],
  );
  assert.equal(session.addresses(0, 9, true).total, 200);
});

const both = (session) => {
  const { count, forEach } = session.compareRepetitions();
  return [count, forEach].map((side) => Object.values(side.counts).join(" "));
};

test("the comparison gives the plans that the two ways of writing really have", () => {
  const unsorted = ["cedar", "alder", "birch"];
  for (const after of [
    ["alder", "birch"],
    ["cedar", "birch"],
    ["ash", ...unsorted],
    ["cedar", "beech", "birch"],
  ]) {
    const real = [NODE, KEYED].map((blocks) => Object.values(edit(blocks, unsorted, after).summary().counts).join(" "));
    assert.deepEqual(both(edit(NODE, unsorted, after)), real);
    assert.deepEqual(both(edit(KEYED, unsorted, after)), real);
  }
});

test("a module under for_each is compared as if counted", () => {
  const call = 'module "m" {\n  source = "./m"\n  for_each = toset(var.nodes)\n  name = each.key\n}\n';
  const session = edit(call, TREES, REST, MODULE);
  assert.deepEqual(both(session), ["2 4 5", "0 0 3"]);
  assert.equal(
    drawn(session.compareRepetitions().count.addresses)[1],
    "module.m[1].terraform_data.a birch>-1 cedar replace",
  );
});

const costAt = (session, at) => session.removalCost("nodes", session.lists([]).rows[0].items[at].id, true, false);

test("the cost of removing an item is the plan that removing it gives", () => {
  for (const applied of [project(DEPENDENTS, TREES), undefined]) {
    const session = between(applied, project(DEPENDENTS, TREES));
    for (const at of TREES.keys()) {
      const real = edit(DEPENDENTS, TREES, TREES.toSpliced(at, 1)).summary().counts;
      assert.deepEqual(costAt(session, at).counts, real);
    }
  }
});

test("prevent_destroy is reported as the cost, and the shift that trips it is still told", () => {
  const blocks = counted("node", `triggers_replace = ${ITEM}`, "lifecycle { prevent_destroy = true }");
  assert.equal(costAt(edit(blocks, TREES, TREES), 0).error, "Instance cannot be destroyed");
  assert.deepEqual(told(between(project(blocks, TREES), project(blocks, REST))), {
    removed: "alder",
    rebuilt: "birch cedar",
  });
});

test("no edit is made up where the list did not change", () => {
  const unread = counted("node", "triggers_replace = count.index");
  assert.equal(between(project(unread, TREES), project(NODE, TREES)).story(), undefined);
  const otherKeys = data("node", "for_each = { for name in var.nodes : upper(name) => name }");
  assert.equal(between(project(NODE, TREES), project(otherKeys, TREES)).story(), undefined);
});

test("a plan that stopped halfway tells no story", () => {
  const rule = `precondition {\n condition = count.index != 1 || ${ITEM} == "birch"\n error_message = "No."\n}`;
  const blocks = counted("node", `triggers_replace = ${ITEM}`, `lifecycle {\n${rule}\n}`);
  const session = between(project(blocks, TREES), project(blocks, REST));
  assert.equal(session.summary().errors, 1);
  assert.equal(session.story(), undefined);
});

test("an item whose module only gets fewer instances is changed, not removed", () => {
  const files = { "m/main.tf": `variable "n" {}\n${data("a", "count = var.n")}` };
  const call = 'module "m" {\n  source = "./m"\n  for_each = var.nodes\n  n = each.value\n}\n';
  const session = edit(call, { fir: 2, yew: 1 }, { fir: 1 }, { files, type: "map(number)" });
  assert.deepEqual(told(session), { removed: "yew", edited: "fir", isContained: true });
});
