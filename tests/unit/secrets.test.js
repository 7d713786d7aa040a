// What the Share dialog and `planground link` warn about.

import assert from "node:assert/strict";
import { test } from "node:test";
import { sessionAfter, sessionOf } from "./lib/session.js";

const isSensitive = (config) => sessionOf({ "main.tf": config }).summary().sensitive;
const file = (argument) => `resource "local_file" "a" {\n filename = "a"\n ${argument}\n}`;

test("a secret is noticed in a variable, an argument or an output", () => {
  for (const config of [
    'variable "a" {\n ephemeral = true\n default = "x"\n}',
    'resource "terraform_data" "a" { input = { key = sensitive("x") } }',
    file('sensitive_content = "x"'),
    'output "a" {\n sensitive = true\n value = "x"\n}',
  ]) {
    assert.equal(isSensitive(config), true, config);
  }
});

test("a secret is noticed in the baseline, after it has left the editors", () => {
  const applied = { "main.tf": 'variable "a" {\n sensitive = true\n default = "x"\n}' };
  assert.equal(sessionAfter(applied, { "main.tf": "" }).summary().sensitive, true);
});

test("a sensitive attribute that holds nothing is no secret", () => {
  assert.equal(isSensitive('resource "random_password" "a" { length = 8 }'), false);
  assert.equal(sessionAfter({ "main.tf": file('content = "x"') }).summary().sensitive, false);
});
