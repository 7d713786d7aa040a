import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { Workspace } from "#engine";
import { parseCase } from "../conformance/lib/case.mjs";
import { play } from "../conformance/lib/play.mjs";
import { english, sessionOf } from "./lib/session.js";

/** Hovers the character after `‸`, and gives the expression that answered and its rows. */
function hover(files, { reveal = false } = {}) {
  const [path, marked] = Object.entries(files).find(([, text]) => text.includes("‸"));
  const text = marked.replace("‸", "");
  const answer = sessionOf({ ...files, [path]: text }).hover(path, marked.indexOf("‸"), reveal);
  const row = ({ label, value, untaken }) =>
    [label && `${label}:`, value?.text.replace(/\s+/g, " ") ?? "failed", untaken && "(untaken)"]
      .filter(Boolean)
      .join(" ");
  return (
    answer && {
      ...answer,
      code: text.slice(answer.location.from, answer.location.to),
      rows: answer.rows.map(row),
      type: answer.rows[0]?.value?.type,
    }
  );
}

const inMain = (text, options) => hover({ "main.tf": text }, options);
const chain = (origin) => [
  ...origin.links.map(({ code, location }) => `${code} ${location.line}`),
  `${origin.location.path} ${origin.location.line}`,
];
const NAMES = 'variable "names" {\n  type = list(string)\n  default = ["a", "b"]\n}\n';

test("a hover gives the smallest expression's value for each instance", () => {
  const block = (input) => `${NAMES}resource "terraform_data" "n" {\n  count = 2\n  ${input}\n}\n`;
  const upper = ['terraform_data.n[0]: "A"', 'terraform_data.n[1]: "B"'];
  assert.deepEqual(inMain(block("input = ‸upper(var.names[count.index])")).rows, upper);
  assert.deepEqual(inMain(block("‸input = upper(var.names[count.index])")).rows, upper);
  const list = inMain(block("input = upper(‸var.names[count.index])"));
  assert.deepEqual([list.code, list.type], ["var.names", "list(string)"]);
  assert.equal(inMain(block("input = upper(var.names[count.index‸])")).code, "var.names[count.index]");
  assert.deepEqual(inMain(block("input = var.names[count.‸index]")).rows, [
    "terraform_data.n[0]: 0",
    "terraform_data.n[1]: 1",
  ]);
  assert.equal(inMain(block("‸ input = 1")), undefined);
});

test("a hover gives each turn of a loop, a directive and a dynamic block", () => {
  assert.deepEqual(inMain("locals { a = [for i, n in [5, 6] : n ‸* i] }").rows, ["i = 0, n = 5: 0", "i = 1, n = 6: 6"]);
  assert.deepEqual(inMain('locals { a = "%{for n in [5, 6]}${‸n}%{endfor}" }').rows, ["n = 5: 5", "n = 6: 6"]);
  const rule = 'dynamic "rule" {\n for_each = [80]\n content { port = rule.value ‸+ 1 }\n }';
  assert.deepEqual(inMain(`resource "acme_wall" "w" {\n ${rule}\n}`).rows, ["rule = { key = 0, value = 80 }: 81"]);
  const many = inMain("locals { a = [for n in range(200) : ‸n] }");
  assert.deepEqual([many.rows.length, many.total], [50, 200]);
});

test("a hover tells a failure from an unknown, and marks a result that was not chosen", () => {
  assert.deepEqual(inMain("locals { a = true ? 1 : ‸2 }").rows, ["2 (untaken)"]);
  assert.deepEqual(inMain("locals { a = true ? 1 : [][0‸] }").rows, ["failed (untaken)"]);
  assert.deepEqual(inMain("locals {\n a = [][0]\n b = local.‸a\n}").rows, ["failed"]);
  assert.deepEqual(inMain("locals { a = ‸timestamp() }").rows, ["(known after apply)"]);
});

test("a hover has the variables' values even when validation fails", () => {
  const found = inMain(`${NAMES}resource "terraform_data" "n" { for_each = var.‸names }`);
  assert.deepEqual([found.rows, found.unplanned], [['tolist([ "a", "b", ])'], true]);
});

test("a hover works in modules, on headers, in values files and after wide characters", () => {
  const call = 'module "m" {\n source = "./m"\n for_each = { x = 1, y = 2 }\n size = each.value\n}';
  assert.deepEqual(hover({ "main.tf": call, "m/main.tf": 'variable "‸size" {}' }).rows, [
    'module.m["x"]: 1',
    'module.m["y"]: 2',
  ]);
  const header = hover({ "main.tf": `‸${call}`, "m/main.tf": 'variable "size" {}' });
  assert.deepEqual([header.block, header.total], [true, 2]);
  assert.deepEqual(hover({ "main.tf": NAMES, "terraform.tfvars": '‸names = ["c"]' }).rows, ['[ "c", ]']);
  assert.equal(inMain('# 😀\r\nlocals { a = ["日本😀", 1 ‸+ 2] }').code, "1 + 2");
});

test("a value that is the same every time is shown once", () => {
  const { rows, total, uniform } = inMain("locals { a = [for n in range(200) : n + ‸1] }");
  assert.deepEqual([rows.length, total, uniform], [1, 200, true]);
});

test("a hover works inside a template file, and keeps its secrets", () => {
  const rendering = (ports) => ({
    "main.tf": `locals { a = templatefile("t.tftpl", { ports = ${ports} }) }`,
    "t.tftpl": "%{ for port in ports }listen ${port ‸+ 1};%{ endfor }",
  });
  assert.deepEqual(hover(rendering("[80, 443]")).rows, ["port = 80: 81", "port = 443: 444"]);
  assert.deepEqual(hover(rendering("[sensitive(80)]")).rows, ["(sensitive value)"]);
});

test("a hover hides secrets, and the loop variables taken from them, until asked", () => {
  const secret = 'variable "s" {\n sensitive = true\n default = { key = "hunter2" }\n}\n';
  for (const use of ["var.‸s", "[for k, v in var.s : ‸v]", '[for v in var.s : ‸"${v}!"]', "[for v in [var.s] : ‸v]"]) {
    const text = `${secret}locals { a = ${use} }`;
    assert.doesNotMatch(JSON.stringify(inMain(text)), /hunter2|key/, use);
    assert.match(inMain(text, { reveal: true }).rows[0], /hunter2/, use);
  }
});

test("instances are counted over all the instances of a module", () => {
  const session = sessionOf({
    "main.tf": 'module "m" {\n source = "./m"\n count = 2\n}\nresource "terraform_data" "single" {}',
    "m/main.tf": 'resource "terraform_data" "a" { count = 3 }\nresource "terraform_data" "b" { count = 0 }',
  });
  assert.equal(session.instanceCounts("main.tf").lines.join(" "), "1,2");
  assert.equal(session.instanceCounts("m/main.tf").lines.join(" "), "1,6 2,0");
});

test("values are listed for every module instance, null outputs included", () => {
  const session = sessionOf({
    "main.tf": 'module "m" {\n source = "./m"\n count = 2\n n = count.index\n}\noutput "none" { value = null }',
    "m/main.tf": 'variable "n" {}\nlocals { text = "n:\\t${var.n}\\n" }\noutput "key" { value = sensitive("k") }',
  });
  const listed = (...query) =>
    session.values(...query).rows.map(({ module, name, value }) => `${module} ${name} ${value.type} ${value.text}`);
  assert.deepEqual(listed("", 4, []), [
    " output.none any null",
    "module.m[0] var.n number 0",
    "module.m[0] local.text string n:\t0\n",
    "module.m[0] output.key string (sensitive value)",
  ]);
  assert.equal(session.values("", 4, []).total, 7);
  assert.deepEqual(listed("KEY", 9, ["module.m[1].output.key"]), [
    "module.m[0] output.key string (sensitive value)",
    'module.m[1] output.key string "k"',
  ]);
});

test("an origin follows the part that is to blame, not the first unknown in sight", () => {
  const session = sessionOf({
    "main.tf": `resource "terraform_data" "bystander" {}
      resource "terraform_data" "culprit" { count = 2 }
      module "m" {
        source = "./m"
        rows   = [{ extra = terraform_data.bystander.id, key = terraform_data.culprit[1].id }]
      }
      locals { keyed = { for row in module.m.rows : row.key => row.extra } }
      resource "terraform_data" "user" { for_each = local.keyed }`,
    "m/main.tf": 'variable "rows" {}\noutput "rows" { value = var.rows }',
  });
  const origin = session.cause(0);
  assert.deepEqual(chain(origin), [
    "local.keyed 8",
    "module.m.rows 7",
    "var.rows 2",
    "terraform_data.culprit[1].id 5",
    "main.tf 2",
  ]);
  assert.match(english(origin.links[1].spread), /part of a key/);
});

test("a sensitive output is traced through each.value and an argument to its source", () => {
  const session = sessionOf({
    "main.tf": `resource "random_password" "p" { length = 8 }
      resource "terraform_data" "d" {
        for_each = { a = { open = 1, secret = random_password.p.result } }
        input    = each.value
      }
      output "o" { value = values(terraform_data.d)[*].input }`,
  });
  assert.equal(session.summary().diagnostics[0].summary, "Output refers to sensitive values");
  assert.deepEqual(chain(session.cause(0)), [
    "terraform_data.d 6",
    "each.value 4",
    "random_password.p.result 3",
    "main.tf 1",
  ]);
});

test("a chain through thousands of locals is shown by its ends", () => {
  const locals = Array.from({ length: 3000 }, (_, at) => `l${at + 1} = local.l${at}`);
  const origin = sessionOf({ "main.tf": `locals {\nl0 = uuid()\n${locals.join("\n")}\n}` }).valueOrigin("local.l3000");
  assert.deepEqual([origin.links.length + origin.skipped, origin.location.line], [3000, 2]);
});

test("a failed rule says which phase caught it", () => {
  const rule = (kind, condition) => `${kind} {\n condition = ${condition}\n error_message = "No."\n }`;
  const output = (condition) =>
    `resource "terraform_data" "d" {}\noutput "o" {\n value = 1\n ${rule("precondition", condition)}\n}`;
  const caught = ({ diagnostics }) => diagnostics.map((problem) => problem.caught);
  assert.deepEqual(caught(sessionOf({ "main.tf": `locals { on = false }\n${output("local.on")}` }).summary()), [
    "validate",
  ]);
  assert.deepEqual(caught(sessionOf({ "main.tf": NAMES + output("length(var.names) > 5") }).summary()), ["plan"]);
  assert.deepEqual(caught(sessionOf({ "main.tf": output('terraform_data.d.id == ""') }).apply()), ["apply"]);
  assert.deepEqual(caught(sessionOf({ "main.tf": "locals { a = [][0] }" }).summary()), [undefined]);
});

const ON = 'variable "on" { default = true }\nresource "terraform_data" "a" { count = var.on ? 1 : 0 }\n';
const KEYED = 'resource "terraform_data" "a" { for_each = { x = 1 } }\n';
const typed = (value) => `variable "v" {\n type = list(object({ name = optional(string) }))\n default = ${value}\n}`;
const counted = (list) =>
  `locals { l = ${list} }\nresource "terraform_data" "a" {\n count = length(local.l)\n input = local.l[count.index]\n}`;
const sized = (setting) => ({
  "main.tf": `variable "size" {\n default = 2\n ${setting}\n}`,
  "terraform.tfvars": "size = null",
});

/** For each trap: what its note says, then projects that fall into it, then some that don't. */
const TRAPS = [
  [
    /number `80` came out as the string `"80"`/,
    ['locals { a = true ? 80 : "none" }', 'locals { a = true ? { port = 80, name = "x" } : {} }'],
    ['locals { a = false ? 80 : "none" }', "locals { a = true ? 80 : null }"],
  ],
  [/`var.size` is given `null`/, [sized("")], [sized("nullable = false")]],
  [
    /no attribute `nmae`.*Did you mean `name`/,
    [typed('[{ nmae = "a" }]'), { "main.tf": typed("[]"), "terraform.tfvars": "v = [{ nmae = 1 }]" }],
    [typed('[{ name = "a" }]')],
  ],
  [
    /`values\(terraform_data.a\)\[\*\]`/,
    [`${KEYED}locals { n = length(terraform_data.a[*]) }`],
    [`${KEYED}locals { n = values(terraform_data.a)[*].id }`],
  ],
  [
    /`count` of `terraform_data.a` can be 0/,
    [`${ON}locals { id = terraform_data.a[0].id }`],
    [
      `${ON}locals { id = try(terraform_data.a[0].id, null) }`,
      `${ON}resource "terraform_data" "b" {\n count = var.on ? 1 : 0\n input = terraform_data.a[0].id\n}`,
    ],
  ],
  [/items of `local.l` have names/, [counted('["x"]'), counted('[{ name = "x" }]')], [counted("[1, 2]")]],
  [
    /only a value named `sensitive`/,
    ["locals { sensitive = true }", 'locals { key = { value = "k", sensitive = true } }'],
    ['locals { key = sensitive("k") }'],
  ],
];

for (const [words, falling, avoiding] of TRAPS) {
  test(`a note, and no diagnostic, says ${words}`, () => {
    const notes = (project) => {
      const session = sessionOf(typeof project === "string" ? { "main.tf": project } : project);
      assert.deepEqual(session.summary().diagnostics, []);
      return session.notes().notes.map(({ detail }) => english(detail));
    };
    for (const project of falling) {
      assert.equal(notes(project).length, 1, JSON.stringify(project));
      assert.match(notes(project)[0], words);
    }
    for (const project of avoiding) assert.deepEqual(notes(project), []);
  });
}

/** For each case from the field that fails, the cause that each of its errors must name. */
const CAUSES = {
  "attribute-of-a-counted-block": [/`terraform_data.a` has `count`/],
  "conditional-mixed-objects-or-empty": [/differ too much in type.*A filter needs no common type/],
  "conditional-splat-or-string": [/index after `\[\*\]` applies to each element/],
  "count-null-check-on-known-not-null": [
    /`local.document`.*`output` of `terraform_data.bucket` is known only after apply/,
  ],
  "count-reference-without-index": [/`terraform_data.key` has `count`/, /only in .* a block that sets `count`/],
  "count-refers-to-previous-instance": [/can't read itself/],
  "count-unknown-empty-string-check": [/`terraform_data.network.id`.*A condition tests it/],
  "count-unknown-null-check": [/`var.topic`.*A condition tests it.*`terraform_data.topic.output`/],
  "count-zero-indexed-output": [/empty.*`count` may be 0.*`one\(/],
  "first-of-a-switched-off-resource": [/empty.*`count` may be 0.*`one\(/],
  "flatten-with-merge-expansion": [/write `...` after it/],
  "for-each-duplicate-key": [/Two elements give the key `"shop"`/],
  "for-each-filter-on-unknown-value": [/The `if` tests it.*`terraform_data.build.output`/],
  "for-each-over-list": [/a list has only positions.*`toset/],
  "for-each-over-numbers": [/must be strings.*`number`/],
  "for-each-over-objects": [/a list has only positions.*as the key/, /must be strings.*`object`/],
  "for-each-set-of-unknown-ids": [/member of the set.*chooses `id`.*`terraform_data.subnet\["a"\]`/],
  "for-each-splat-on-map": [/`\[\*\]` does not go over a map/],
  "for-each-unknown-condition": [/`terraform_data.policy.output`.*A condition tests it/],
  "for-each-unknown-key-in-module": [/`terraform_data.host.id`.*part of a key/],
  "ids-as-keys-through-a-local": [/`local.ids`.*`terraform_data.a\[0\]`/],
  "module-depends-on-defers-data": [/main.tf:3: This `depends_on` makes `data.local_file.names` wait/],
  "module-for-each-output": [/`url` belongs to its elements/, /`\[\*\]` does not go over a map/],
  "module-with-provider-block-refuses-count": [/configures the provider `random` itself/],
  "null-argument-overrides-default": [/`var.size` is given `null`.*its default is not used/],
  "optional-nested-default-needs-parent": [/`backup` is `optional\(...\)` without a default/],
  "secret-through-a-template": [/`p` says `sensitive = true`/],
  "sensitive-condition-taints-for-each": [/A condition tests it.*`secret` says `sensitive = true`/],
  "splat-on-keyed-resource": [/`\[\*\]` does not go over a map/],
  "tfvars-do-not-reach-child-module": [/Values files reach only the root module/],
};

test("each failure from the field has an explanation that names its cause", () => {
  const folder = new URL("../conformance/cases/field/", import.meta.url);
  for (const file of readdirSync(folder)) {
    const [workspace, errors] = [new Workspace(), []];
    const run = workspace.run.bind(workspace);
    workspace.run = (...command) => {
      const result = run(...command);
      errors.push(...result.diagnostics.filter(({ severity }) => severity === "error"));
      return result;
    };
    play(parseCase(readFileSync(new URL(file, folder), "utf8")), workspace);
    const causes = CAUSES[file.replace(".case", "")] ?? [];
    assert.equal(errors.length, causes.length, file);
    errors.forEach(({ detail }, at) => assert.match(detail.replace(/\s+/g, " "), causes[at], file));
  }
});
