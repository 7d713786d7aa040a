// Run through scripts/generate-catalogue.

import { parseArgs } from "node:util";
import { learnDefaults, learnTidying } from "./defaults.js";
import { learnId } from "./ids.js";
import { complete } from "./objects.js";
import { readProvider, writeProvider } from "./output.js";
import { Plugin } from "./plugin.js";
import { PROVIDERS } from "./providers.js";
import { learnReplacement } from "./replacement.js";
import { installed, openSandbox, readSchemas } from "./sandbox.js";
import { factsOnly, mapValues, noteRemoved, pick, signature } from "./schema.js";
import { Subject } from "./subject.js";

/** Each kind of type, and what its keys start with. */
const KINDS = {
  resource_schemas: "",
  data_source_schemas: "data.",
  ephemeral_resource_schemas: "ephemeral.",
  action_schemas: "action.",
};

const options = { older: { type: "string", multiple: true, default: [] }, only: { type: "string" } };
const { values, positionals } = parseArgs({ options, allowPositionals: true });
const [prefix, ...names] = positionals;
if (!prefix) throw new Error("name the conda environment that holds terraform and the providers");
const { stub, env } = await openSandbox();

for (const name of names.length > 0 ? names : Object.keys(PROVIDERS)) {
  const provider = installed(prefix, name);
  if (!provider) throw new Error(`${prefix} has no provider called ${name}`);
  const schemas = readSchemas(prefix, provider, env);
  const types = typesOf(schemas);
  const settings = complete(factsOnly(schemas.provider.block), PROVIDERS[name].settings?.(stub) ?? {});
  // With --only, the types that don't match keep the answers that the catalogue has.
  const asked = Object.keys(schemas.resource_schemas ?? {}).filter((kind) => new RegExp(values.only).test(kind));
  if (values.only) Object.assign(types, readProvider(name).types, pick(types, asked));
  await question(new Plugin(provider, env, settings), asked, types);
  const heading = {
    source: `${PROVIDERS[name].namespace ?? "hashicorp"}/${name}`,
    version: provider.version,
    functions: mapValues(schemas.functions, signature),
    removed: noteHistory(name, types, values.only ? readProvider(name).index.removed : {}),
  };
  writeProvider(name, heading, types);
}

function typesOf(schemas) {
  const entry = ({ version, block }) => ({ ...(version && { version }), block: factsOnly(block) });
  const ofKind = ([kind, start]) => Object.entries(schemas[kind] ?? {}).map(([name, of]) => [start + name, entry(of)]);
  return Object.fromEntries(Object.entries(KINDS).flatMap(ofKind));
}

async function question(plugin, kinds, types) {
  await plugin.start();
  const started = Date.now();
  for (const kind of kinds) {
    const subject = new Subject(plugin, kind, types[kind].block);
    await learnId(subject);
    await subject.improveSamples(subject.members.map(([path]) => path));
    await subject.findFooting();
    await learnDefaults(subject);
    await learnReplacement(subject);
    await learnTidying(subject);
    if (!subject.isSdk) types[kind].framework = true;
  }
  plugin.stop();
  const seconds = Math.round((Date.now() - started) / 1000);
  console.error(`${plugin.provider.name}: ${kinds.length} resource types, ${plugin.crashes} restarts, ${seconds} s`);
}

/** Notes the arguments that older versions had. Gives the types that they had, each with its last major version. */
function noteHistory(name, types, removed) {
  for (const older of values.older.map((folder) => installed(folder, name)).filter(Boolean)) {
    const major = parseInt(older.version);
    for (const [key, { block }] of Object.entries(typesOf(readSchemas(prefix, older, env)))) {
      if (types[key]) noteRemoved(types[key].block, block, major);
      else removed[key] = Math.max(major, removed[key] ?? 0);
    }
  }
  return removed;
}
