import assert from "node:assert/strict";
import { test } from "node:test";
import { sessionOf } from "./lib/session.js";

const titles = (text) => [
  ...new Set(
    sessionOf({ "main.tf": text })
      .summary()
      .diagnostics.map(({ summary }) => summary),
  ),
];

/** Locals, each made from the one before, which stands for `X`. */
function chain(length, first, next) {
  const later = Array.from({ length }, (_, at) => `l${at + 1} = ${next.replaceAll("X", `local.l${at}`)}`);
  return `locals {\nl0 = ${first}\n${later.join("\n")}\n}`;
}

for (const [what, text] of Object.entries({
  "a string that doubles": chain(40, '"ab"', '"${X}${X}"'),
  "a tuple that doubles": chain(40, "[1]", "[X, X]"),
  "a number that squares": chain(40, "3", "X * X"),
  "an object that deepens": chain(200, "1", "{ a = X }"),
  "the type of a null that doubles": chain(60, "[1]", "true ? null : [X, X]"),
  "the type of an unknown that deepens": chain(200, "[1]", 'uuid() == "" ? [X] : [X]'),
  "arithmetic on vast numbers": "locals { a = [for a in range(999) : [for b in range(999) : 1e9000 * a > b]] }",
})) {
  test(`${what} reaches a limit`, () => assert.deepEqual(titles(text), ["Playground limit reached"]));
}

test("try does not hide a limit", () => {
  assert.deepEqual(titles(chain(40, '"ab"', 'try("${X}${X}", "")')), ["Playground limit reached"]);
});

test("a mistake in nested loops is not reported a million times", () => {
  const text = "locals { a = [for a in range(1000) : [for b in range(1000) : b.name]] }";
  assert.equal(sessionOf({ "main.tf": text }).summary().errors, 100);
});

test("each of 2,000 instances can filter a list of all of them", () => {
  const text = `locals { all = flatten([for a in range(40) : [for b in range(50) : { team = a * 50 + b }]]) }
resource "terraform_data" "a" {
  count = 2000
  input = [for each in local.all : each.team if each.team == count.index]
}`;
  assert.deepEqual(titles(text), []);
});

test("a regular expression reads 880 kB", () => {
  const text = `locals {
  line  = "2026-01-01T10:20:30Z web-01 GET /index.html 200\\n"
  log   = join("", [for a in range(20) : join("", [for b in range(917) : local.line])])
  found = regexall("(\\\\d{4}-\\\\d{2}-\\\\d{2})T[0-9:]+Z ([a-z0-9-]+) (GET|POST) (\\\\S+) (\\\\d{3})", local.log)
}`;
  assert.deepEqual(titles(text), []);
});

test("picking from 10,000 elements, 10,000 times, stays far within the budget of steps", () => {
  const picks = [
    "local.names[i]",
    "element(local.objects[*].id, i)",
    "(i % 2 == 0 ? local.names : [])",
    "{ for name in local.names : name => 1 }[name]",
    "(true ? { all = local.names } : null).all[i]",
  ];
  const text = `locals {
    names   = flatten([for a in range(100) : [for b in range(100) : "n\${a}-\${b}"]])
    objects = [for name in local.names : { id = name }]
    picked  = [for i, name in local.names : length([${picks.join(", ")}])]
  }`;
  assert.deepEqual(titles(text), []);
});

test("a loop that is evaluated again sees what changed", () => {
  const text = `locals {
    many = range(50)
    sums = [for n in [1, 2, 1] : sum([for m in local.many : n])]
  }`;
  const [{ value }] = sessionOf({ "main.tf": text }).values("sums", 1, []).rows;
  assert.equal(value.text.replace(/\s/g, ""), "[50,100,50,]");
});
