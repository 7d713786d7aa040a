// Run through scripts/verify-catalogue. Each question is a written state, and a block in which one argument differs.

import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { Workspace } from "planground";
import { Random } from "../../tests/differential/random.js";
import { learnDefaults } from "./defaults.js";
import { learnId } from "./ids.js";
import { askedAttributes, complete } from "./objects.js";
import { readProvider } from "./output.js";
import { Plugin } from "./plugin.js";
import { PROVIDERS } from "./providers.js";
import { installed, openSandbox, readSchemas, withProject } from "./sandbox.js";
import { factsOnly } from "./schema.js";
import { Subject } from "./subject.js";

const QUESTIONS_PER_TYPE = 4;

const options = { seed: { type: "string", default: "1" }, count: { type: "string", default: "200" } };
const { values, positionals } = parseArgs({ options, allowPositionals: true });
const [prefix] = positionals;
const random = new Random(Number(values.seed));
const { stub, env } = await openSandbox();

const resources = Object.keys(PROVIDERS).flatMap((provider) =>
  Object.entries(readProvider(provider).types)
    .filter(([kind]) => !kind.includes("."))
    .map(([kind, { block }]) => ({ provider, kind, block })),
);
const asked = resources.flatMap(({ block }) => askedAttributes(block, ""));
const known = asked.filter(([, { forces_replacement }]) => forces_replacement !== "unknown");
console.log(
  `${resources.length} resource types; replacement is known for ${known.length} of ${asked.length} arguments`,
);

const isInstalled = new Set(Object.keys(PROVIDERS).filter((name) => installed(prefix, name)));
const drawn = random
  .shuffled(resources.filter(({ provider }) => isInstalled.has(provider)))
  .slice(0, Number(values.count));
const tally = { types: new Set(), same: 0, different: 0, "said to be unknown": 0, "refused by the provider": 0 };
for (const name of new Set(drawn.map(({ provider }) => provider))) {
  const provider = installed(prefix, name);
  const schemas = readSchemas(prefix, provider, env);
  const settings = PROVIDERS[name].settings?.(stub) ?? {};
  const plugin = new Plugin(provider, env, complete(factsOnly(schemas.provider.block), settings));
  await plugin.start();
  const questions = [];
  for (const { kind } of drawn.filter((type) => type.provider === name)) {
    questions.push(...(await questionsAbout(plugin, kind, schemas.resource_schemas[kind])));
  }
  plugin.stop();
  const answers = terraformAnswers(provider, settings, questions);
  for (const question of questions)
    judge(question, answers.get(question.address), ourAnswer(provider, settings, question));
}
console.log({ ...tally, types: tally.types.size });

async function questionsAbout(plugin, kind, { block, version }) {
  const subject = new Subject(plugin, kind, factsOnly(block));
  await learnId(subject);
  await subject.improveSamples(subject.members.map(([path]) => path));
  await subject.findFooting();
  await learnDefaults(subject);
  const candidates = subject.inside("").filter(([, { type }]) => type && !JSON.stringify(type).includes("dynamic"));
  return random
    .shuffled(candidates)
    .slice(0, QUESTIONS_PER_TYPE)
    .map(([name]) => {
      const given = (side) => new Map([...subject.given([...subject.companions], 0), ...subject.given([name], side)]);
      const stored = { schema_version: version, attributes: subject.stored(given(0)) };
      return { kind, name, address: `${kind}.of_${name}`, stored, body: subject.body(given(1)) };
    });
}

function filesOf(provider, settings, questions) {
  const resources = questions.map(({ kind, name, stored }) => {
    return {
      mode: "managed",
      type: kind,
      name: `of_${name}`,
      provider: `provider["${provider.source}"]`,
      instances: [stored],
    };
  });
  const files = [
    ["provider.tf.json", { provider: { [provider.name]: settings } }],
    ["terraform.tfstate", { version: 4, terraform_version: "1.15.5", serial: 1, lineage: "asked", resources }],
    ...questions.map(({ kind, name, address, body }) => [
      `${address}.tf.json`,
      { resource: { [kind]: { [`of_${name}`]: body } } },
    ]),
  ];
  return files.map(([path, json]) => [path, JSON.stringify(json)]);
}

function verdict({ change: { actions }, may_replace }) {
  if (may_replace) return "unknown";
  return actions.length > 1 ? "replace" : "in place";
}

/** One refusal stops a plan, so the refused questions are dropped until the rest can be planned. */
function terraformAnswers(provider, settings, all) {
  return withProject(prefix, provider, env, (folder, terraform) => {
    for (let questions = all; ;) {
      for (const [path, text] of filesOf(provider, settings, questions)) writeFileSync(join(folder, path), text);
      try {
        terraform("plan", "-refresh=false", "-json", "-out=plan");
        const { resource_changes = [] } = JSON.parse(terraform("show", "-json", "plan"));
        return new Map(resource_changes.map((change) => [change.address, verdict(change)]));
      } catch (error) {
        const errors = error.stdout.split("\n").filter((line) => line.includes('"@level":"error"'));
        const refused = questions.filter(({ address }) =>
          errors.some((line) => new RegExp(`${address}\\b`).test(line)),
        );
        if (refused.length === 0) throw new Error(`Terraform failed:\n${errors.join("\n")}`, { cause: error });
        for (const { address } of refused) rmSync(join(folder, `${address}.tf.json`));
        questions = questions.filter((question) => !refused.includes(question));
      }
    }
  });
}

function ourAnswer(provider, settings, question) {
  const workspace = new Workspace();
  for (const [path, text] of filesOf(provider, settings, [question])) workspace.writeFile(path, text);
  const { exitCode, diagnostics } = workspace.run(["plan", "-refresh=false", "-out=plan"]);
  const shown = exitCode === 0 && JSON.parse(workspace.run(["show", "-json", "plan"]).stdout);
  workspace.free();
  return shown ? verdict(shown.resource_changes[0]) : diagnostics.find(({ severity }) => severity === "error").summary;
}

function judge({ kind, name }, theirs, ours) {
  if (theirs === undefined) return void tally["refused by the provider"]++;
  tally.types.add(kind);
  if (ours === "unknown") return void tally["said to be unknown"]++;
  if (ours !== theirs) console.log(`${kind}.${name}: Terraform says ${theirs}, and the engine ${ours}`);
  tally[ours === theirs ? "same" : "different"]++;
}
