// Asks the provider for what its schema leaves out, in one plan that has one resource for each question:
//   defaults     a new resource sets only what it must, so whatever else is known is a default
//   change       in an existing resource one argument becomes unknown, which passes every validator
//   add          an existing resource gains a block
// A replacement that depends on the values comes out as a plain yes or no. aws-rules.txt settles those.

import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";

export const PROVIDER = "registry.terraform.io/hashicorp/aws";
const REGION = "eu-west-1";
/** Of unknown type too, so that it fits any argument. */
const UNKNOWN = "jsondecode(timestamp())";

/** Gives, for each type, a map from dotted paths to `{ replaces, computed, default }`. */
export function probe(types, workspace) {
  const questions = types.flatMap((type) =>
    [...questionsAbout(type.schema.block, [])].map((question, index) => ({
      ...question,
      type,
      name: `q${index}`,
      wanted: [question.path],
    })),
  );
  const changes = plan(questions, workspace);
  const facts = new Map(types.map((type) => [type, new Map()]));
  for (const question of questions) {
    const known = facts.get(question.type);
    const learn = (path, fact) => known.set(path.join("."), { ...known.get(path.join(".")), ...fact });
    const change = changes.get(addressOf(question));
    if (!change || change.actions[0] === "no-op") {
      console.error(`no answer: ${question.type.type} ${question.ask} ${question.path.join(".")}`);
    } else if (question.ask === "defaults") learnDefaults(question, change, learn);
    else learnReplacement(question, change, learn);
  }
  return facts;
}

const addressOf = ({ type, name }) => `${type.type}.${name}`;
const nestedBlocks = (block) => Object.entries(block.block_types ?? {}).filter(([name]) => name !== "timeouts");
const startsWith = (path, start) => start.every((step, index) => path[index] === step);

function settable(block) {
  const isSettable = ([name, { required, optional, write_only }]) =>
    (required || optional) && !write_only && name !== "tags_all";
  return Object.entries(block.attributes ?? {}).filter(isSettable);
}

function* questionsAbout(block, path) {
  yield { ask: "defaults", path };
  if (path.length === 1) yield { ask: "add", path };
  for (const [name] of path.length < 2 ? settable(block) : []) {
    if (path.length > 0 || (name !== "id" && name !== "region")) yield { ask: "change", path: [...path, name] };
  }
  for (const [name, nested] of nestedBlocks(block)) yield* questionsAbout(nested.block, [...path, name]);
}

/** Plans until validation passes, giving each refused resource the arguments that its errors ask for, or dropping it. */
function plan(questions, { folder, terraform }) {
  const pending = new Map(questions.map((question) => [addressOf(question), question]));
  for (;;) {
    writeProject([...pending.values()], folder);
    const messages = terraform("plan", "-refresh=false", "-json", "-out=plan").trim().split("\n").map(JSON.parse);
    const errors = messages.filter((message) => message["@level"] === "error").map(({ diagnostic }) => diagnostic);
    if (errors.some(({ summary }) => summary === "Plugin did not respond")) throw new Error("the provider crashed");
    // The plan is saved even if some resources fail, but not if validation does.
    if (existsSync(join(folder, "plan"))) {
      const { resource_changes } = JSON.parse(terraform("show", "-json", "plan"));
      return new Map(resource_changes.map(({ address, change }) => [address, change]));
    }
    if (errors.length === 0 || errors.some(({ address }) => !address)) throw new Error(JSON.stringify(errors));
    for (const address of new Set(errors.map((error) => error.address))) {
      const found = errors.filter((error) => error.address === address);
      const { wanted } = pending.get(address);
      const missing = found.flatMap(companions).filter((path) => !wanted.some((known) => startsWith(known, path)));
      if (missing.length > 0) wanted.push(...missing);
      else pending.delete(address);
    }
  }
}

function companions({ detail }) {
  const [, how, list] = /(all|one) of `([^`]+)` must be specified/.exec(detail) ?? [];
  const names = list?.split(",") ?? [];
  return (how === "all" ? names : names.slice(0, 1)).map((name) => name.split(".0."));
}

function writeProject(questions, folder) {
  const config = [`provider "aws" { region = "${REGION}" }`];
  const resources = [];
  for (const {
    type: { type, schema },
    name,
    ask,
    path,
    wanted,
  } of questions) {
    const { lines, stored } = build(schema.block, wanted);
    if (ask !== "defaults") {
      const others = Object.keys(stored).filter((key) => key !== path[0]);
      lines.push("lifecycle {", `ignore_changes = [${others.join(", ")}]`, "}");
      if (ask === "add") stored[path[0]] = [];
      const region = "region" in schema.block.attributes ? { region: REGION } : {};
      const attributes = { ...emptyObject(schema.block), id: "old", ...stored, ...region };
      const instances = [{ schema_version: schema.version, attributes }];
      resources.push({ mode: "managed", type, name, provider: `provider["${PROVIDER}"]`, instances });
    }
    config.push(`resource "${type}" "${name}" {`, ...lines, "}");
  }
  writeFileSync(join(folder, "main.tf"), `${config.join("\n")}\n`);
  const state = { version: 4, serial: 1, lineage: "probe", resources };
  writeFileSync(join(folder, "terraform.tfstate"), JSON.stringify(state));
}

/** A body with what is required and with the `wanted` paths, and the old object that it changes. */
function build(block, wanted) {
  const lines = [];
  const stored = {};
  const below = (name) => wanted.filter(([first]) => first === name).map((path) => path.slice(1));
  for (const [name, { required, computed, type }] of settable(block)) {
    if (!required && below(name).length === 0) continue;
    // The provider sees no change when a computed set becomes unknown, so that takes a real value.
    lines.push(`${name} = ${computed && String(type) === "set,string" ? '["new"]' : UNKNOWN}`);
    stored[name] = oldValue(type);
  }
  for (const [name, nested] of nestedBlocks(block)) {
    if (!nested.min_items && below(name).length === 0) continue;
    const inner = build(nested.block, below(name));
    lines.push(`${name} {`, ...inner.lines, "}");
    stored[name] = nested.nesting_mode === "single" ? inner.stored : [inner.stored];
  }
  return { lines, stored };
}

function oldValue(type) {
  if (typeof type === "string") return { string: "old", number: 7, bool: true }[type];
  const [kind, inner] = type;
  if (kind === "object") return Object.fromEntries(Object.entries(inner).map(([name, of]) => [name, oldValue(of)]));
  return kind === "map" ? { key: oldValue(inner) } : [oldValue(inner)];
}

/** What a state must hold, or else the provider plans to fill it in, and replaces. */
function emptyObject(block) {
  const zeros = { string: "", number: 0, bool: false, map: {}, object: null, list: [], set: [] };
  const computed = Object.entries(block.attributes).filter(([, attribute]) => attribute.computed);
  const repeated = nestedBlocks(block).filter(([, nested]) => nested.nesting_mode !== "single");
  return Object.fromEntries([
    ...computed.map(([name, { type }]) => [name, zeros[[type].flat()[0]]]),
    ...repeated.map(([name]) => [name, []]),
  ]);
}

function learnDefaults({ type, path }, change, learn) {
  const enter = (value) => path.reduce((outer, step) => [outer?.[step]].flat()[0], value) ?? {};
  const block = path.reduce((outer, step) => outer.block_types[step].block, type.schema.block);
  const [after, unknown] = [enter(change.after), enter(change.after_unknown)];
  for (const [name] of nestedBlocks(block)) if (unknown[name] === true) learn([...path, name], { computed: true });
  for (const [name] of settable(block)) {
    // Inside a set the provider fills in empty strings and lists, which are no defaults.
    const isFiller = after[name] == null || after[name] === "" || typeof after[name] === "object";
    if (!isFiller && name !== "region") learn([...path, name], { default: after[name] });
  }
}

function learnReplacement({ ask, path }, change, learn) {
  const forced = (change.replace_paths ?? []).map((steps) => steps.filter((step) => typeof step === "string"));
  const isForced = forced.some((found) => (ask === "add" ? found.join() === path.join() : startsWith(found, path)));
  if (isForced) learn(path, { replaces: true });
  // In a set, the provider names only the block.
  else if (forced.some((found) => startsWith(path, found))) learn(path.slice(0, 1), { replaces: true });
}
