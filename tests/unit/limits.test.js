// Past a limit the engine itself answers; just below one it still plans. A trap or a hang fails the test.

import assert from "node:assert/strict";
import { test } from "node:test";
import { freshEngine } from "./lib/engine.js";

const LIMIT = "Playground limit reached";
const lines = (count, line) => Array.from({ length: count }, (_, at) => line(at)).join("\n");
const locals = (text) => `locals {\n${text}\n}\n`;
const output = (value) => `output "o" {\n  value = ${value}\n}\n`;
const data = (body, name = "r") => `resource "terraform_data" "${name}" {\n${body}\n}\n`;
const chain = (count, first, next) =>
  locals(`l0 = ${first}\n${lines(count, (at) => `l${at + 1} = ${next(`local.l${at}`)}`)}`);
const nested = (depth, open, inner, close) => open.repeat(depth) + inner + close.repeat(depth);
const call = (name, source, more = "") => `module "${name}" {\n  source = "${source}"\n${more}\n}\n`;
const moduleChain = (depth, body) =>
  Object.fromEntries([
    ["main.tf", body("./m0")],
    ...Array.from({ length: depth }, (_, at) => [`m${at}/main.tf`, at + 1 < depth ? body(`../m${at + 1}`) : data("")]),
  ]);

async function run(project, args = ["plan"]) {
  const workspace = new (await freshEngine()).Workspace();
  const files = typeof project === "string" ? { "main.tf": project } : project;
  for (const [path, text] of Object.entries(files)) workspace.writeFile(path, text);
  return workspace.run(args, {});
}

const PAST = {
  "a huge count": data("count = 1e9"),
  "counts that add up": lines(20, (at) => data("count = 20000", `r${at}`)),
  "counted modules inside one another": moduleChain(4, (source) => call("m", source, "count = 100")),
  "modules that fan out": moduleChain(25, (source) => call("a", source) + call("b", source)),
  "a long chain of modules": moduleChain(60, (source) => call("m", source)),
  "nested ranges": output("[for a in range(1000) : [for b in range(1000) : [for c in range(1000) : a]]]"),
  "nested loops that keep nothing": output(
    "[for a in range(1000) : length([for b in range(1000) : length([for c in range(1000) : 1 if false])])]",
  ),
  "a huge product": output("setproduct(range(1000), range(1000), range(1000))"),
  "a string that doubles": chain(40, '"ab"', (last) => `"\${${last}}\${${last}}"`),
  "a tuple that doubles": chain(60, "1", (last) => `[${last}, ${last}]`),
  "a list that doubles": chain(40, "[1]", (last) => `concat(${last}, ${last})`),
  "a value that deepens": chain(2000, "1", (last) => `[${last}]`),
  "a number that squares": chain(40, "1e100", (last) => `${last} * ${last}`),
  "a huge exponent": output("1e999999999"),

  "a huge width": output('format("%999999999d", 1)'),
  "a huge indent": output('indent(999999999, "a\\nb")'),
  "a big value in every instance":
    locals("big = setproduct(range(300), range(300))") + data("count = 5000\ninput = local.big"),
  "a big value in many outputs":
    locals("big = setproduct(range(400), range(400))") + lines(2000, (at) => `output "o${at}" { value = local.big }`),
  "a big value compared again and again":
    locals("a = setproduct(range(400), range(400))\nb = setproduct(range(400), range(400))") +
    output("[for i in range(1000) : [for j in range(100) : local.a == local.b]]"),
  "a big value converted for every module": {
    "main.tf":
      locals("big = [for a in range(300) : [for b in range(300) : b]]") +
      call("m", "./m", "count = 10000\nv = local.big"),
    "m/main.tf": 'variable "v" { type = list(list(string)) }',
  },
  "a module that includes itself": call("m", "./"),
  "deep JSON": output(`jsondecode("${nested(100_000, "[", "", "]")}")`),
  "deep YAML": output(`yamldecode("${nested(100_000, "[", "", "]")}")`),
  "a YAML alias bomb": {
    "main.tf": output('yamldecode(file("y"))'),
    y: `a0: &a0 [1]\n${lines(30, (at) => `a${at + 1}: &a${at + 1} [${Array(9).fill(`*a${at}`).join(", ")}]`)}`,
  },
  "a deep values file": {
    "main.tf": 'variable "v" {}',
    "terraform.tfvars.json": `{"v": ${nested(100_000, "[", "", "]")}}`,
  },
  "half-typed deep nesting": `locals {\n  a = ${"1+1+(".repeat(10_000)}"`,
  "deep blocks": "a {\n".repeat(10_000),
  "a long chain of operators": output(Array(50_000).fill("1").join(" + ")),
  "a huge file": `# ${"x".repeat(9 << 20)}\n`,
  "a huge project": Object.fromEntries(
    Array.from({ length: 33 }, (_, at) => [`f${at}.tf`, `# ${"x".repeat(1 << 20)}\n`]),
  ),
};

for (const [name, project] of Object.entries(PAST)) {
  test(`refuses ${name}`, async () => {
    const { exitCode, diagnostics } = await run(project, ["apply", "-auto-approve"]);
    assert.equal(exitCode, 1);
    assert.equal(diagnostics[0].summary, LIMIT);
  });
}

test("refuses a template that includes itself, as Terraform does", async () => {
  const { diagnostics } = await run({ "main.tf": output('templatefile("t", {})'), t: '${templatefile("t", {})}' });
  assert.equal(diagnostics[0].summary, "Error in function call");
});

const BELOW = {
  "10,000 chained locals": [chain(10_000, "0", (last) => `${last} + 1`) + output("local.l10000"), "o = 10000"],
  "2,000 chained resources": [
    data("", "r0") + lines(2000, (at) => data(`input = terraform_data.r${at}.id`, `r${at + 1}`)),
    "2001 added",
  ],
  "10,000 outputs": [lines(10_000, (at) => `output "o${at}" { value = ${at} }`), "o9999 = 9999"],
  "5,000 variables": [
    lines(5000, (at) => `variable "v${at}" { default = ${at} }`) + `\n${output("var.v4999")}`,
    "o = 4999",
  ],
  "5,000 moved blocks": [
    data("count = 1") +
      lines(5000, (at) => `moved {\nfrom = terraform_data.old[${at}]\nto = terraform_data.new["k${at}"]\n}`),
    "1 added",
  ],
  "the most instances": [data("count = 49000"), "49000 added"],
  "the deepest value": [
    chain(95, "1", (last) => `{ a = ${last} }`) +
      data("input = local.l95") +
      output("jsonencode(terraform_data.r.output)"),
    "1 added",
  ],
  "deep brackets": [output(nested(60, "[", "1", "]")), "0 added"],
  "deep calls": [output(nested(60, "try(", "7", ")")), "o = 7"],
  "deep modules": [moduleChain(30, (source) => call("m", source)), "1 added"],
};

for (const [name, [project, expected]] of Object.entries(BELOW)) {
  test(`applies ${name}`, async () => {
    const { stdout, diagnostics } = await run(project, ["apply", "-auto-approve"]);
    assert.deepEqual(diagnostics, []);
    assert.ok(stdout.includes(expected), stdout.slice(-300));
  });
}
