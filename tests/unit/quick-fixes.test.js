import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { parseCase } from "../conformance/lib/case.mjs";
import { english, sessionOf } from "./lib/session.js";

const titles = (files) =>
  sessionOf(files)
    .summary()
    .diagnostics.map(({ summary }) => summary);

/** The fixes of every problem, as their titles and the files that they give. */
function offers(files) {
  const session = sessionOf(files);
  return session
    .summary()
    .diagnostics.flatMap((_, index) => session.quickFixes(index).fixes)
    .map(({ title, text, location }) => ({ title: english(title), files: { ...files, [location.path]: text } }));
}

/** Takes the first fix for as long as there is one, and gives the text, which must then plan. */
function fixed(text, others = {}, path = "main.tf") {
  let files = { ...others, [path]: text };
  for (let offer = offers(files)[0], left = 10; offer && left > 0; offer = offers(files)[0], left--)
    files = offer.files;
  assert.deepEqual(titles(files), [], files[path]);
  return files[path];
}

const block = (body, name = "a") => `resource "terraform_data" "${name}" {\n  ${body}\n}\n`;
const output = (value, name = "o") => `output "${name}" {\n  value = ${value}\n}\n`;

test("the failures from the field get these fixes and no others, and each of them plans", () => {
  const folder = new URL("../conformance/cases/field/", import.meta.url);
  const found = [];
  for (const name of readdirSync(folder).sort()) {
    const files = {};
    for (const { path, command, lines } of parseCase(readFileSync(new URL(name, folder), "utf8")).sections) {
      if (path) files[path] = `${lines.join("\n")}\n`;
      if (command !== "terraform plan" || !lines.includes("[exit 1]")) continue;
      for (const offer of offers({ ...files })) {
        found.push(`${name.replace(".case", "")}: ${offer.title}`);
        assert.deepEqual(titles(offer.files), [], name);
      }
    }
  }
  assert.deepEqual(found, [
    "attribute-of-a-counted-block: Write `terraform_data.a[*].id`",
    "count-reference-without-index: Write `one(terraform_data.key[*].input)`",
    "count-zero-indexed-output: Write `one(terraform_data.bastion[*].input)`",
    "first-of-a-switched-off-resource: Write `one(terraform_data.a[*].id)`",
    "for-each-over-list: Write `toset(var.regions)`",
    "for-each-over-numbers: Write `{ for item in var.ports : tostring(item) => item }`",
    "for-each-over-objects: Write `{ for item in local.routes : item.name => item }`",
    "for-each-over-objects: Write `{ for item in local.routes : item.name => item }`",
    "for-each-set-of-unknown-ids: Write `{ for key, subnet in terraform_data.subnet : key => subnet.id }`",
    "for-each-splat-on-map: Write `values(terraform_data.bucket)[*].input`",
    "ids-as-keys-through-a-local: Use positions as keys (they shift when the list changes)",
    "module-depends-on-defers-data: Use positions as keys (they shift when the list changes)",
    "module-for-each-output: Write `values(module.site)[*].url`",
    "module-for-each-output: Write `values(module.site)[*].url`",
    "secret-through-a-template: Add `sensitive = true`",
    "splat-on-keyed-resource: Write `values(terraform_data.a)[*].id`",
  ]);
});

test("a keyed for takes the attributes that tell the items apart", () => {
  const list = '[{ name = "x", port = 1 }, { name = "x", port = 2 }]';
  assert.equal(
    fixed(block(`for_each = ${list}`)),
    block(`for_each = { for item in ${list} : "\${item.name}-\${item.port}" => item }`),
  );
});

test("a missing key becomes the reader's own, the only one, or all", () => {
  const [one, three, keyed] = [block("count = 1"), block("count = 3"), block('for_each = toset(["x"])')];
  const id = "terraform_data.a.id";
  assert.equal(fixed(one + output(id)), one + output("one(terraform_data.a[*].id)"));
  assert.equal(fixed(three + output(id)), three + output("terraform_data.a[*].id"));
  assert.equal(
    fixed(keyed + output(id) + output(id, "p")),
    keyed + output("values(terraform_data.a)[*].id") + output("values(terraform_data.a)[*].id", "p"),
  );
  const reader = (input) => block(`count = 3\n  input = ${input}`, "b");
  assert.equal(fixed(three + reader(id)), three + reader("terraform_data.a[count.index].id"));
});

test("a fix that would leave an error in its place is not offered", () => {
  for (const text of [
    block("for_each = 3"),
    block("for_each = null"),
    block("count = 0") + output('"id: ${terraform_data.a[0].id}"'),
    block('for_each = toset(["x"])') + output("terraform_data.a[*].nothing"),
  ]) {
    assert.equal(titles({ "main.tf": text }).length, 1, text);
    assert.deepEqual(offers({ "main.tf": text }), [], text);
  }
});

test("an output becomes sensitive, however it is laid out", () => {
  const wanted = 'output "o" {\n  value     = sensitive(1)\n  sensitive = true\n}\n';
  assert.equal(fixed(output("sensitive(1)")), wanted);
  assert.equal(fixed('output "o" { value = sensitive(1) }\n'), wanted);
  assert.equal(fixed(wanted.replace("true", "false")), wanted);
  assert.equal(fixed(output("sensitive(1)").replaceAll("\n", "\r\n")), wanted.replaceAll("\n", "\r\n"));
  assert.equal(fixed(output("sensitive(1) # é")), output("sensitive(1) # é\n  sensitive = true"));
  assert.match(fixed(output('<<E\n${sensitive("x")}\nE')), /\nE\n {2}sensitive = true\n}/);
});

test("misspelt names are corrected, in the configuration and in values files", () => {
  const variable = 'variable "names" {}\n';
  const values = { "terraform.tfvars": 'names = ["a"]\n' };
  assert.equal(
    fixed(variable + block("inptu = lenght(var.nmaes)"), values),
    variable + block("input = length(var.names)"),
  );
  assert.equal(fixed("nmaes = 1\n", { "main.tf": variable }, "terraform.tfvars"), "names = 1\n");
});

test("a pasted snippet gets its variables, with defaults that suit their use", () => {
  const snippet = block(
    'count = var.on ? length(var.users) : 0\n  input = ["${var.env_name}", var.size.disk + 1, merge(var.tags)]',
  );
  const defaults = [...fixed(snippet).matchAll(/variable "(\w+)" {\n {2}default = (.*)\n}/g)];
  assert.deepEqual(Object.fromEntries(defaults.map(([, name, value]) => [name, value])), {
    on: "true",
    users: '["a", "b"]',
    env_name: '"env-name"',
    size: "{ disk = 2 }",
    tags: '{ a = "a", b = "b" }',
  });
});

test("a variable that a values file sets is declared without a default", () => {
  const text = fixed(output("var.size"), { "terraform.tfvars": "size = 1\n" });
  assert.equal(text, `${output("var.size")}\nvariable "size" {}\n`);
});

test("one fix mends every pasted quote and space, but none inside a string", () => {
  const pasted = "resource “terraform_data” “a” {\n\u00a0\u00a0input\u3000= [‘x’, 'y', \"a\u00a0“z”\"]\n}\n";
  assert.deepEqual(offers({ "main.tf": pasted }), [
    {
      title: "Use plain quotes, spaces and signs",
      files: { "main.tf": block('input = ["x", "y", "a\u00a0“z”"]') },
    },
  ]);
});

test("a long chain of indexes gets a default of bounded size", () => {
  const text = output(`[for i in [] : var.deep${"[i]".repeat(50)}]`);
  assert.ok(fixed(text).length < text.length + 300);
});
