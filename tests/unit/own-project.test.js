// Root modules, modules from elsewhere, and states that real Terraform wrote.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { diskFolder } from "../../www/src/cli/folder.ts";
import {
  createScenario,
  offeredValues,
  withFile,
  withRoot,
  withSamples,
  withValuesChosen,
} from "../../www/src/model/index.ts";
import { importFolder, toWire } from "../../www/src/share/index.ts";
import { english, Session, sessionBetween, sessionOf } from "./lib/session.js";
import { headline, share } from "./lib/sharing.js";

const fixture = (path) => fileURLToPath(new URL(`../fixtures/${path}`, import.meta.url));
const state = (name) => readFileSync(fixture(`repository-states/${name}`), "utf8");
const { files } = await importFolder(diskFolder(fixture("repository")));
const repository = createScenario({ files });
const prod = withValuesChosen(withRoot(repository, "envs/prod"), "envs/prod/prod.tfvars");
const cloud = withRoot(repository, "envs/cloud");
const LOGS = readFileSync(fixture("logs-module/main.tf"), "utf8");

function withState(scenario, text) {
  const { baseline, problem } = sessionBetween(null, scenario).importState(text);
  assert.equal(problem && english(problem), undefined);
  return { ...scenario, applied: baseline, ownState: { name: "state", saved: false } };
}

const edited = (scenario, path, from, to) => withFile(scenario, path, scenario.files.get(path).replace(from, to));

test("root modules are found, with the likeliest first, and each keeps its own state", () => {
  assert.deepEqual(new Session().rootsOf(repository), ["envs/dev", "envs/cloud", "envs/prod"]);
  assert.deepEqual(offeredValues(prod), ["envs/prod/prod.tfvars"]);
  assert.deepEqual(offeredValues(cloud), []);
  const away = withRoot(withState(prod, state("prod.tfstate")), "envs/dev");
  assert.equal(away.applied, null);
  assert.equal(headline(withRoot(away, "envs/prod")), "No changes.");
});

test("missing values get samples that pass their validations", () => {
  const dev = withRoot(repository, "envs/dev");
  const session = sessionBetween(null, dev);
  assert.ok(session.summary().lacksValues);
  assert.equal(
    headline(withSamples(dev, session.valuesText(session.missingValues()))),
    "Plan: 6 to add, 0 to change, 0 to destroy.",
  );
  assert.equal(session.valuesText([{ name: "a", isText: true, value: '"${x}' }]), 'a = "\\"$${x}"\n');
});

for (const form of ["tfstate", "show.json"]) {
  test(`an unchanged project has no changes against its ${form}, with its module or without`, () => {
    assert.equal(headline(withState(prod, state(`prod.${form}`))), "No changes.");
    assert.equal(headline(withState(cloud, state(`cloud.${form}`))), "No changes.");
    assert.equal(
      headline(withState(withFile(cloud, "planground-modules/example-logs-aws/main.tf", LOGS), state(`cloud.${form}`))),
      "No changes.",
    );
  });
}

test("an absent module's real objects go only when their instance does", () => {
  const fewer = edited(withState(cloud, state("cloud.tfstate")), "envs/cloud/main.tf", "count  = 2", "count  = 1");
  const destroyed = sessionBetween(fewer.applied, fewer)
    .text()
    .match(/\S+(?= will be destroyed)/g);
  assert.deepEqual(destroyed, ["module.logs[1].aws_sqs_queue.logs", "module.logs[1].terraform_data.black_box"]);
});

test("an absent module is a marked black box, whose outputs suit their use", () => {
  const session = sessionOf({
    "main.tf": `module "net" {
  source   = "git::https://example.org/net.git//vpc?ref=v1"
  for_each = toset(["a", "b"])
  subnets  = ["x", "y"]
}
resource "terraform_data" "host" {
  count = length(module.net["a"].subnets)
  input = [cidrhost(module.net["b"].range, count.index), module.net["a"].gateway.ports[4] + 1]
}`,
  });
  const { headline, absentModules } = session.summary();
  assert.equal(headline, "Plan: 4 to add, 0 to change, 0 to destroy.");
  assert.deepEqual(
    absentModules.map(({ folder }) => folder),
    ["planground-modules/example-org-net"],
  );
  assert.match(session.text(), /module\.net\["b"\]\.terraform_data\.black_box will be created/);
});

test("modules that terraform init left are used, unless their source has changed", () => {
  const installed = (Source) => ({
    "main.tf": 'module "logs" {\n  source = "example/logs/aws"\n  version = "1.0.0"\n  name = "a"\n}\n',
    ".terraform/modules/modules.json": JSON.stringify({
      Modules: [
        { Key: "", Source: "", Dir: "." },
        { Key: "logs", Source, Dir: ".terraform\\modules\\logs" },
      ],
    }),
    ".terraform/modules/logs/main.tf": LOGS,
  });
  assert.match(
    sessionOf(installed("registry.terraform.io/example/logs/aws")).text(),
    /module\.logs\.aws_sqs_queue\.logs/,
  );
  assert.equal(sessionOf(installed("registry.terraform.io/example/other/aws")).summary().absentModules.length, 1);
});

test("nothing of an imported state is saved or shared unasked", () => {
  const scenario = edited(withState(prod, state("prod.tfstate")), "envs/prod/prod.tfvars", '"ann", ', "");
  const stored = JSON.parse(state("prod.tfstate")).resources.flatMap(({ instances }) =>
    instances.map(({ attributes }) => attributes.result ?? attributes.id),
  );
  const shared = share(scenario);
  const outputs = JSON.stringify([
    toWire(scenario),
    toWire(withRoot(scenario, "envs/dev")),
    toWire(shared.scenario),
    shared.text,
  ]);
  assert.deepEqual(
    stored.filter((value) => outputs.includes(JSON.stringify(value).slice(1, -1))),
    [],
  );
  assert.ok(JSON.stringify(toWire({ ...scenario, ownState: { name: "state", saved: true } })).includes(stored.at(-1)));
});

test("a file that is no usable state gets a message that names the cause", () => {
  const whole = state("prod.tfstate");
  for (const [text, cause] of [
    ["", /empty/],
    [whole.slice(0, 900), /ends in the middle/],
    ["PK\u0003\u0004", /stops being JSON at line 1/],
    ['{"version": 3, "modules": []}', /format version 3/],
    ['{"version": 3, "backend": {"type": "s3"}}', /where the state is kept/],
    ['{"format_version": "1.0"}', /state is empty/],
    ['{"name": "package"}', /no `version`/],
    [whole.replace('"index_key": 1', '"index_key": 0'), /twice/],
  ]) {
    const { baseline, problem } = sessionBetween(null, prod).importState(text);
    assert.equal(baseline, undefined);
    assert.match(english(problem), cause);
  }
});

test("a name leads to its declaration, across modules", () => {
  const session = sessionBetween(null, prod);
  const from = (path, text) => {
    const { path: found, line } = session.definition(path, files.get(path).lastIndexOf(text) + 1);
    return `${found}:${line}`;
  };
  assert.equal(from("envs/prod/main.tf", "var.members"), "envs/prod/main.tf:1");
  assert.equal(from("envs/prod/main.tf", "members ="), "modules/team/main.tf:1");
  assert.equal(from("envs/prod/main.tf", "size\n"), "modules/team/main.tf:17");
  assert.equal(from("envs/prod/prod.tfvars", "members"), "envs/prod/main.tf:1");
});
