import assert from "node:assert/strict";
import { test } from "node:test";
import { sessionOf } from "./lib/session.js";

const DECLARED = `variable "users" {
  type    = list(object({ name = string, admin = bool }))
  default = [{ name = "é😀", admin = true }]
}
variable "secret" {
  default   = { hidden = 1 }
  sensitive = true
}
locals { site = { region = "north", disk = { size = 1 } } }
resource "random_pet" "one" {}
resource "terraform_data" "none" { count = 0 }
resource "terraform_data" "keyed" { for_each = toset(["k"]) }
module "web" { source = "./web" }
`;
const FILES = {
  "declared.tf": DECLARED,
  "web/main.tf": 'variable "port" { default = 1 }\noutput "url" { value = 1 }\n',
};
const DATA = ["id", "input", "output", "triggers_replace"];

/** `|` marks the cursor. */
function suggest(text, path = "main.tf") {
  return sessionOf({ ...FILES, [path]: text.replace("|", "") }).suggestions(path, text.indexOf("|"));
}

const labels = (text, path) => suggest(text, path).options.map(({ label }) => label);
const value = (code) => `# é😀\noutput "o" {\n  value = ${code}\n}\n`;
const resource = (body) => `resource "terraform_data" "a" {\n  ${body}\n}\n`;

test("names are suggested while the text does not parse", () => {
  for (const code of [
    "var.|",
    "var.us|",
    "length(var.|",
    '"a ${var.|',
    "[for u in var.|]",
    "{ for u in var.| }",
    "true ? var.|",
  ]) {
    assert.deepEqual(labels(value(code)), ["users", "secret"], code);
  }
  assert.deepEqual(labels(`${value("var.|")}oops {{{`), ["users", "secret"]);
  assert.deepEqual(labels(value("terraform_data.|")), ["none", "keyed"]);
  assert.deepEqual(labels(`variable "own" {}\n${value("var.|")}`, "web/more.tf"), ["port", "own"]);
  assert.equal(suggest(value("1 -var.us|")).typed, 2);
});

test("attributes come from values, types and schemas", () => {
  for (const [code, expected] of [
    ["local.site.|", ["disk", "region"]],
    ['"${local.site.disk.s|}"', ["size"]],
    ["var.users[0].|", ["admin", "name"]],
    ["var.users[*].|", ["admin", "name"]],
    ["one(var.users).|", ["admin", "name"]],
    ["[for user in var.users : user.|]", ["admin", "name"]],
    ["{ for user in var.users : user.| }", ["admin", "name"]],
    ["module.web.|", ["url"]],
    ["random_pet.one.|", ["id", "keepers", "length", "prefix", "separator"]],
    ["terraform_data.none[0].|", DATA],
    ['terraform_data.keyed["k"].|', DATA],
    ["terraform_data.keyed.|", []],
    ["var.secret.|", []],
  ]) {
    assert.deepEqual(labels(value(code)), expected, code);
  }
  const each = "for_each = { for user in var.users : user.name => user }\n  input = each.value.|";
  assert.deepEqual(labels(resource(each)), ["admin", "name"]);
});

test("functions come with their signatures, beside the names in scope", () => {
  const { options } = suggest(value("[for user in var.users : jo|]"));
  assert.equal(options.find(({ label }) => label === "join").detail, "(separator, lists...) → string");
  for (const name of ["user", "var.users", "local.site"])
    assert.ok(
      options.some(({ label }) => label === name),
      name,
    );
  assert.deepEqual(labels(resource("count = 1\n  input = count.|")), ["index"]);
  assert.deepEqual(labels(resource("count = 1\n  input = each.|")), []);
});

test("a block is offered the arguments that it has not set", () => {
  assert.deepEqual(labels(resource("input = 1\n  tr|")), ["triggers_replace", "count", "for_each", "depends_on"]);
  assert.equal(labels('module "m" {\n  source = "./web"\n  p|\n}\n')[0], "port");
  assert.deepEqual(labels("secret = {}\nu|\n", "terraform.tfvars"), ["users"]);
  assert.ok(labels('resource "rand|"').includes("random_pet"));
});

test("text, comments, numbers and keys get nothing", () => {
  for (const code of [
    '"see var.|"',
    '"up|"',
    "1 # var.|",
    "1.|",
    "{ na| }",
    "{ na| = 1 }",
    "<<E\nvar.|\nE",
    "<<E\nup|\nE",
  ]) {
    assert.deepEqual(labels(value(code)), [], code);
  }
  assert.deepEqual(labels("var.|", "notes.txt"), []);
});

test("no place in any beginning of a file fails", () => {
  const text = `${value('[for u in var.users : "${u.name}é" if (u)["a"].b]')}日本.語 ).].`;
  for (let end = 0; end <= text.length; end++) {
    assert.ok(sessionOf({ "main.tf": text.slice(0, end) }).suggestions("main.tf", end).typed <= end);
  }
});
