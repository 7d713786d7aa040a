// What other tools read. Terraform 1.15.5 wrote the fixture's answers, by `plan -json -out=p`, `show -json p`,
// `providers` and `apply -json p`.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Workspace } from "planground";

const fixture = (path) => readFileSync(new URL(`../fixtures/machine-readable/${path}`, import.meta.url), "utf8");

function terraform(files = Object.fromEntries(["main.tf", "child/main.tf"].map((path) => [path, fixture(path)]))) {
  const workspace = new Workspace();
  for (const [path, text] of Object.entries(files)) workspace.writeFile(path, text);
  return (line, stdin) => workspace.run(line.split(" "), { stdin });
}

/** Without times, ids and explanations, and in no order, since Terraform works on several objects at once. */
function events(text) {
  const isOwn = (key) => /^(@timestamp|id_value|elapsed_seconds|detail|snippet|range|address|ui)$/.test(key);
  const sorted = (value) =>
    value?.constructor === Object
      ? Object.fromEntries(
          Object.entries(value)
            .filter(([key]) => !isOwn(key))
            .sort(),
        )
      : value;
  const all = text
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  const kept = all.filter(({ type }) => !type.startsWith("provision_"));
  return kept
    .map((event) => JSON.stringify(event, (_, value) => sorted(value)).replace(/ after \w+ \[id=[^\]]*\]/, ""))
    .sort();
}

test("plan -json and apply -json give Terraform's events", () => {
  const run = terraform();
  assert.deepEqual(events(run("plan -json -out=p").stdout), events(fixture("plan.jsonl")));
  assert.deepEqual(events(run("apply -json p").stdout), events(fixture("apply.jsonl")));
});

for (const part of ["variables", "planned_values", "prior_state", "configuration", "checks", "applyable", "complete"]) {
  test(`show -json has Terraform's ${part}`, () => {
    const run = terraform();
    run("plan -out=p");
    assert.deepEqual(JSON.parse(run("show -json p").stdout)[part], JSON.parse(fixture("show.json"))[part]);
  });
}

test("providers draws Terraform's tree", () => {
  const lines = (text) =>
    text
      .split("\n")
      .map((line) => line.replace(/^[│├└─\s]+/u, ""))
      .sort();
  assert.deepEqual(lines(terraform()("providers").stdout), lines(fixture("providers.txt")));
});

test("init and version name the providers that are simulated", () => {
  const run = terraform();
  assert.match(run("init").stdout, /hashicorp\/random v3\.9\.0/);
  assert.match(run("version").stdout, /^Terraform v1\.15\.5/);
  assert.equal(JSON.parse(run("version -json").stdout).terraform_version, "1.15.5");
});

test("console -plan sees planned values, and graph -draw-cycles draws what plan refuses", () => {
  assert.equal(terraform()("console -plan", "terraform_data.server[1].input.zone\n").stdout.trim(), '"b"');
  const run = terraform({ "main.tf": "locals {\n  a = local.b\n  b = local.a\n}\n" });
  assert.equal(run("plan").exitCode, 1);
  const { exitCode, stdout } = run("graph -draw-cycles -type=plan");
  assert.equal(exitCode, 0);
  assert.match(stdout, /local\.a.* -> .*local\.b.*\n.*local\.b.* -> .*local\.a/);
});
