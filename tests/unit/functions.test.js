import assert from "node:assert/strict";
import { test } from "node:test";
import { Workspace } from "../../dist/engine/planground.js";
import { FILES, generateExpression } from "../differential/expressions/generate.js";
import { CALLS } from "../differential/expressions/signatures.js";
import { TEXTS } from "../differential/expressions/texts.js";
import { Random } from "../differential/random.js";
import "./lib/session.js";

const LIMIT = "Playground limit reached";
const ROUNDS = Number(process.env.FUZZ_ROUNDS ?? 1500);

function workspaceWith(files) {
  const workspace = new Workspace();
  for (const [path, text] of Object.entries(files)) workspace.writeFile(path, text);
  return workspace;
}

const ask = (workspace, line) => workspace.run(["console"], { env: {}, stdin: `${line}\n` });
const titles = ({ diagnostics }) => diagnostics.map(({ summary }) => summary);

/** Each expression must end in a value or in an error that says something. */
function fuzz(seed, generate) {
  const [workspace, random] = [workspaceWith(FILES), new Random(seed)];
  for (let round = 0; round < ROUNDS; round++) {
    const line = generate(random, workspace);
    let result;
    assert.doesNotThrow(() => (result = ask(workspace, line)), line);
    assert.ok(result.exitCode === 0 || result.diagnostics.some(({ detail }) => detail !== ""), line);
  }
}

function mangled(random, text, signs) {
  const characters = [...text];
  for (let edits = random.below(4); edits > 0; edits--) {
    characters.splice(random.below(characters.length + 1), random.below(3), random.pick(signs));
  }
  return characters.slice(0, random.chance(0.3) ? random.below(characters.length) : undefined).join("");
}

test("no generated expression panics, whole or mistyped", () => {
  fuzz(1, (random) => mangled(random, generateExpression(random).text, [...'"$%{}[]().,:?*-é0', "...", "null"]) || "0");
});

test("no function panics on extreme arguments", () => {
  const calls = Object.values(CALLS).flatMap((text) => text.match(/\w+\([^)]*\)/g));
  const extremes = [
    ...'0 -0 -1 0.5 1/0 -1/0 4294967296 9223372036854775807 -9223372036854775808 1e400 1e-400 "" "é" "%" "/" "\\u0000"'.split(
      " ",
    ),
    ...'null true [] {} [null] [[]] tolist([]) toset([null]) tomap({}) {a=null} [var.any] var.any toset([var.string,"a"])'.split(
      " ",
    ),
    ...'sensitive(null) sensitive([]) [sensitive("a")] "10.0.0.0/8" "::/0" "2025-03-04T05:06:07Z" "%9999999999.9999999999f"'.split(
      " ",
    ),
  ];
  fuzz(2, (random) => random.pick(calls).replace(/(?<=[(,])\w+/g, () => random.pick(extremes)));
});

test("no function panics on damaged text", () => {
  const readers = {
    yaml: "yamldecode(_)",
    json: "jsondecode(_)",
    csv: "csvdecode(_)",
    regex: 'regexall(_, "aé 1")',
    glob: 'fileset("data", _)',
    cidr: "cidrsubnets(_, 1)",
    timestamp: 'timeadd(_, "1h")',
    duration: 'timeadd("2025-03-04T05:06:07Z", _)',
    layout: 'formatdate(_, "2025-03-04T05:06:07Z")',
    namespace: "uuidv5(_, 1)",
    prose: "yamlencode(_)",
  };
  const signs = [..."!&*|>%@`\"'\\[]{}(),:?#- \t\n\r\u0085\u2028\ufeffé😀9", "!!", "!a,", "---", "\\x", "\\p"];
  fuzz(3, (random, workspace) => {
    const kind = random.pick(["yaml", "yaml", "regex", ...Object.keys(readers)]);
    workspace.writeFile("input", mangled(random, TEXTS[kind](random), signs));
    return readers[kind].replace("_", 'file("input")');
  });
});

const aliases = Array.from({ length: 40 }, (_, at) => `a${at + 1}: &a${at + 1} [*a${at}, *a${at}]`);
const LARGE = workspaceWith({ "bomb.yaml": ["a0: &a0 x", ...aliases].join("\n") });
const repeated = (text, count) => `replace(format("%${count}s", ""), " ", "${text}")`;

for (const [name, expression] of Object.entries({
  "a wide format": 'format("%999999999d", 1)',
  "a long fraction": 'format("%.999999999f", 1)',
  "many wide formats": 'formatlist("%999999d", range(1000))',
  "a wide indent": 'indent(999999999, "a\\nb")',
  "a product of ranges": "setproduct(range(1000), range(1000), range(1000))",
  "a join that squares a string": `join(${repeated("a", 100_000)}, range(1000))`,
  "a replacement that squares a string": `replace(${repeated("a", 100_000)}, "a", ${repeated("b", 100_000)})`,
  "a costly pattern": `regexall("(?:a?){900}b", ${repeated("a", 500_000)})`,
  "a pattern that reads the text again at each match": `regexall("a*b|a", ${repeated("a", 400_000)})`,
  "many numbers that are slow to write out": "jsonencode([for i in range(1000) : i * 1e-9999])",
  "a deep pattern": `regex(${repeated("(", 5000)}, "")`,
  "deep JSON": `jsondecode(${repeated("[", 100_000)})`,
  "deep YAML": `yamldecode(${repeated("[", 100_000)})`,
  "deep YAML blocks": `yamldecode(${repeated("- ", 100_000)})`,
  "a YAML alias bomb": 'yamldecode(file("bomb.yaml"))',
  "a huge exponent in JSON": 'jsondecode("1e999999999")',
  "JSON of many huge numbers": "jsonencode([for i in range(1000) : [1e9999, 1e9999]])",
  "a costly bcrypt": 'bcrypt("a", 31)',
})) {
  test(`${name} meets a limit, which try does not hide`, () => {
    assert.deepEqual(titles(ask(LARGE, `try(${expression}, 0)`)), [LIMIT]);
  });
}

test("calls on one large collection fit the budget, though every instance makes them", () => {
  const names = Array.from({ length: 10_000 }, (_, at) => `n${at}`);
  const workspace = workspaceWith({
    "names.json": JSON.stringify(names),
    "main.tf": `locals {
      list = jsondecode(file("names.json"))
      map  = { for name in local.list : name => name }
      same = [for at, name in local.list : alltrue([
        element(local.list, at) == name, lookup(local.map, name, "") == name, index(local.list, name) == at,
        contains(keys(local.map), name), values(local.map)[at] == sort(toset(local.list))[at], length(local.map) > at,
        jsondecode(file("names.json"))[at] == name,
      ])]
    }`,
  });
  const result = ask(workspace, "alltrue(local.same)");
  assert.deepEqual([titles(result), result.stdout], [[], "true\n"]);
});

test("an error does not quote a sensitive argument", () => {
  const calls = [
    "parseint(_, 2)",
    "cidrhost(_, 1)",
    "file(_)",
    "lookup({}, _)",
    "timeadd(_, 1)",
    "tonumber(_)",
    "sum([_])",
  ];
  for (const call of calls) {
    const { diagnostics } = ask(LARGE, call.replace("_", 'sensitive(lower("HUNTER"))'));
    assert.equal(diagnostics.length, 1, call);
    assert.doesNotMatch(diagnostics[0].detail, /hunter/, call);
  }
});
