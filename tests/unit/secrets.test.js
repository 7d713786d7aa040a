// Marked strings are planted in every place where a secret can be, and looked for in every output.

import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { test } from "node:test";
import { withFile, withoutPath } from "../../www/src/model/index.ts";
import { decodeFragment, encodeFragment, exportedFiles, toWire } from "../../www/src/share/index.ts";
import { markdown } from "../../www/src/share/markdown.ts";
import { frameSnippet, scriptSnippet } from "../../www/src/share/snippets.ts";
import { seeded } from "./lib/scenarios.js";
import { afterTyping, allText, applied, headline, scenarioOf, share } from "./lib/sharing.js";

async function outputs({ scenario, text, reproduction }) {
  const fragment = await encodeFragment(scenario);
  const embedding = { scenario, fragment, site: "/", attributes: {} };
  return [
    JSON.stringify(toWire(await decodeFragment(fragment))),
    markdown({ scenario, output: text, labels: {} }),
    scriptSnippet(embedding).replace(fragment, ""),
    frameSnippet(embedding, "", false).replace(fragment, ""),
    allText(exportedFiles(scenario, reproduction)),
  ].join("\n");
}

const variable = (more = "") => `variable "v" {\n  sensitive = true\n  ${more}\n}\n`;
const USE = `resource "terraform_data" "use" {
  triggers_replace = var.v
  input = [sha256(jsonencode(var.v)), base64encode(jsonencode(var.v))]
}
`;
const main = (text) => ({ "main.tf": text });
const child = { "m/main.tf": variable() + USE };
const call = (value) => `module "m" {\n  source = "./m"\n  v = ${value}\n}\n`;

/** Each gives the files and the run options that hold the secret `s`. */
const PLACES = {
  "a values file": (s) => [{ ...main(variable() + USE), "terraform.tfvars": `v = "${s}"\n` }],
  "a JSON values file": (s) => [{ ...main(variable() + USE), "a.auto.tfvars.json": `{"v": {"k": ["${s}"]}}` }],
  "a heredoc": (s) => [{ ...main(variable() + USE), "terraform.tfvars": `v = <<-T\n  ${s}\n  T\n\n` }],
  "a file that is not loaded": (s) => [{ ...main(variable("default = 1")), "envs/prod.tfvars": `v = "${s}"` }],
  "a comment": (s) => [{ ...main(variable("default = 1")), "terraform.tfvars": `# v = "${s}"\n` }],
  "a default": (s) => [main(variable(`default = "${s}"`) + USE)],
  "a JSON configuration": (s) => [{ "a.tf.json": `{"variable": {"v": {"sensitive": true, "default": "${s}"}}}` }],
  "an ephemeral variable": (s) => [main('variable "v" { ephemeral = true }'), { args: [["var", `v=${s}`]] }],
  "-var": (s) => [main(variable("type = list(string)") + USE), { args: [["var", `v=["${s}"]`]] }],
  TF_VAR: (s) => [main(variable() + USE), { env: { TF_VAR_v: s } }],
  TF_CLI_ARGS: (s) => [main(variable("default = 1")), { env: { TF_CLI_ARGS_plan: `-var 'v=${s}'` } }],
  "the environment": (s) => [main(""), { env: { AWS_SECRET_ACCESS_KEY: s, ARM_CLIENT_SECRET: `${s}2` } }],
  "a module's argument": (s) => [{ ...child, ...main(call(`"${s}"`)) }],
  "a plain variable on its way to a module": (s) => [
    { ...child, ...main(`variable "db" {}\n${call("var.db.word")}`), "terraform.tfvars": `db = { word = "${s}" }` },
  ],
  "a local and each.value": (s) => [
    { ...child, ...main(`locals { all = { a = { w = "${s}" } } }\n${call("each.value.w\n  for_each = local.all")}`) },
  ],
  "a template": (s) => [{ ...child, ...main(call(`"db://me:${s}@\${path.module}/x"`)) }],
  "a file that is read": (s) => [{ ...child, ...main(call('file("${path.module}/w.txt")')), "w.txt": `${s}\n` }],
  "a YAML file": (s) => [{ ...child, ...main(call('yamldecode(file("w.yaml")).w')), "w.yaml": `w: ${s}\n` }],
  "sensitive()": (s) => [main(`resource "terraform_data" "a" { input = { k = sensitive(upper("${s}")) } }`)],
  "a sensitive argument": (s) => [
    main(`resource "local_sensitive_file" "a" {\n  filename = "out/a"\n  content = "${s}"\n}`),
  ],
  "a sensitive output": (s) => [main(`output "a" {\n  sensitive = true\n  value = "${s}"\n}`)],
  "a provider": (s) => [
    main(`provider "aws" {\n  region = "eu-west-1"\n  access_key = "${s}"\n  secret_key = "${s}2"\n}`),
  ],
  "a backend": (s) => [main(`terraform {\n  backend "http" {\n    password = "${s}"\n  }\n}`)],
  "a private key": (s) => [
    {
      ...main('resource "terraform_data" "a" { input = file("k") }'),
      k: `-----BEGIN RSA PRIVATE KEY-----\n${s}\n-----END RSA PRIVATE KEY-----\n`,
    },
  ],
};

const random = seeded(7);
const mark = () => `Zq${Array.from({ length: 4 + random(12) }, () => "abcxyzKLM0189"[random(13)]).join("")}`;

function assertAbsent(text, secret) {
  const json = JSON.stringify(secret);
  const forms = [secret, secret.toUpperCase(), btoa(json), createHash("sha256").update(json).digest("hex")];
  for (const form of forms) assert.ok(!text.includes(form), `${form} in\n${text}`);
}

const EXTRA = 'resource "terraform_data" "extra" {}\n';

for (const [name, plant] of Object.entries(PLACES)) {
  test(`a secret in ${name} does not leave, even once applied and replaced`, async () => {
    const [old, next] = [mark(), mark()];
    const start = (secret) => withFile(scenarioOf(...plant(secret)), "extra.tf", EXTRA);
    const options = start(old).options.args.map(({ flag, value }) => `-${flag} '${value}'`);
    const once = afterTyping(start(old), `terraform apply -auto-approve ${options.join(" ")}`);
    const tainted = afterTyping(once, "terraform taint terraform_data.extra");
    for (const scenario of [start(old), once, tainted, { ...start(next), applied: tainted.applied }]) {
      const shared = share(scenario);
      const text = await outputs(shared);
      for (const secret of [old, next]) assertAbsent(text, secret);
      assert.ok(shared.keepsShape && shared.secrets.length > 0, shared.text);
      assert.equal(headline(shared.scenario), headline(scenario));
    }
    assert.ok((await outputs(share(tainted, { reveal: true }))).includes(old));
  });
}

test("a secret in text with a mistake does not leave", async () => {
  for (const contents of [
    { ...main(variable()), "terraform.tfvars": 'a = 1\nv = "Zq8secret\nb = 2\n' },
    { ...main(variable()), "terraform.tfvars": "v = Zq8secret!\n" },
    { ...main(variable()), "terraform.tfvars.json": '{"v": "Zq8secret",}' },
    { ...main(`${variable()}\nresource {{`), "terraform.tfvars": 'v = "Zq8secret"' },
    { ...main('variable "v" {\n  sensitive = true\n  default = "Zq8secret"\n') },
    { ...main('variable "v" {\n  sensitive = true\n  type = \n}'), "terraform.tfvars": 'v = "Zq8secret"' },
  ]) {
    assertAbsent(await outputs(share(scenarioOf(contents))), "Zq8secret");
  }
});

test("a stand-in has the secret's type, and passes its validation", () => {
  const rule = (condition) => `validation {\n    condition = ${condition}\n    error_message = "No."\n  }`;
  for (const [more, value] of [
    ["type = number", "48213"],
    [rule('length(var.v) >= 14 && can(regex("[A-Z]", var.v)) && can(regex("[0-9]!", var.v))'), '"Correct7!horse"'],
    [rule('startswith(var.v, "sk-")'), '"sk-48213live"'],
    [rule("can(jsondecode(var.v).word)"), '"{\\"word\\":\\"48213x\\"}"'],
    [rule("can(base64decode(var.v))"), '"NDgyMTN4eXo="'],
  ]) {
    const shared = share(scenarioOf({ ...main(variable(more) + USE), "terraform.tfvars": `v = ${value}` }));
    assert.match(shared.text, /Plan: 1 to add/);
    assert.doesNotMatch(allText(shared.scenario.files), /48213|horse|NDgy/);
  }
});

test("a secret that decides the plan is replaced all the same, and that is said", () => {
  const config = `${variable()}resource "terraform_data" "a" { count = md5(var.v) == "${createHash("md5").update("Zq8").digest("hex")}" ? 1 : 0 }`;
  const shared = share(scenarioOf({ ...main(config), "terraform.tfvars": 'v = "Zq8"' }));
  assert.deepEqual([shared.keepsShape, shared.scenario.files.get("terraform.tfvars")], [false, 'v = "secret-1"']);
});

test("what only goes into a secret stays if the plan depends on it", () => {
  const config = `variable "stage" { default = "prod" }
resource "terraform_data" "a" {
  for_each = toset([var.stage])
  input    = sensitive("\${var.stage}:Zq8secret")
}`;
  const shared = share(scenarioOf(main(config)));
  assert.match(shared.text, /terraform_data\.a\["prod"]/);
  assert.doesNotMatch(allText(shared.scenario.files), /Zq8/);
  assert.deepEqual(
    shared.secrets.map(({ place, isKept }) => [place, isKept]),
    [
      ["main.tf:1", true],
      ["main.tf:4", false],
    ],
  );
});

test("of an opened folder, only what the run reads goes, and nothing that was deleted", () => {
  const contents = {
    ...main('output "a" { value = [file("read.txt"), fileset("site", "*")] }'),
    "read.txt": "a",
    "site/logo.png": Uint8Array.of(0x89, 0),
    "notes.txt": "private",
    "old/main.tf": "",
    ".env": "A=1",
  };
  const opened = applied({ ...scenarioOf(contents), opened: new Set(Object.keys(contents)) });
  const edited = withFile(withoutPath(opened, "notes.txt"), "typed.txt", "typed");
  const { scenario } = share(edited);
  const needed = { "main.tf": contents["main.tf"], "read.txt": "a", "site/logo.png": false };
  assert.deepEqual(Object.fromEntries(scenario.files), { ...needed, "typed.txt": "typed" });
  assert.deepEqual(Object.fromEntries(scenario.applied.files), needed);
  assert.equal(headline(scenario), "No changes.");

  const chosen = share(edited, {
    choices: new Map([
      ["old/main.tf", true],
      ["read.txt", false],
    ]),
  });
  assert.deepEqual([chosen.scenario.files.get("old/main.tf"), chosen.scenario.files.get("read.txt")], ["", false]);
  assert.equal(chosen.keepsShape, false);
});

test("a lesson's made-up secret stays, and one that the learner typed does not", () => {
  const lesson = scenarioOf({ ...main(variable()), "terraform.tfvars": 'v = "made-up"' });
  assert.deepEqual(share(lesson, { madeUp: [lesson] }).scenario.files, lesson.files);
  const own = withFile(lesson, "terraform.tfvars", 'v = "my own"');
  assert.equal(share(own, { madeUp: [lesson] }).scenario.files.get("terraform.tfvars"), 'v = "secret-1"');
});

test("an imported state leaves only by choice, and then without its secrets", async () => {
  const config = 'resource "random_password" "a" { length = 20 }\nresource "terraform_data" "b" { input = 1 }';
  const { snapshot, ...project } = afterTyping(
    applied(scenarioOf(main(config))),
    "terraform taint terraform_data.b",
  ).applied;
  const state = snapshot.state
    .replace(/"result": ".*"/, '"result": "Zq8secret"')
    .replace(/"id": "[-0-9a-f]{36}"/, '"id": "real-id"');
  const scenario = {
    ...scenarioOf(main(config)),
    applied: { ...project, snapshot: { ...snapshot, state } },
    ownState: { name: "a", saved: false },
  };
  assert.doesNotMatch(JSON.stringify(toWire(scenario)) + (await outputs(share(scenario))), /real-id|Zq8/);
  const chosen = await outputs(share(scenario, { withOwnState: true }));
  assert.ok(chosen.includes("real-id") && !chosen.includes("Zq8"));
});
