// What a provider plans for a new object: defaults, results that are known early, and how it rewrites text.

import { isZero, join, valueAt } from "./objects.js";
import { isUnknown, UNKNOWN } from "./plugin.js";
import { AWS_REGION, SETTINGS, SUBSCRIPTION } from "./providers.js";
import { Samples } from "./samples.js";
import { attributesOf, blocksOf, memberAt } from "./schema.js";
import { holdsUnknown } from "./subject.js";

const PROVIDER_SETTINGS = [...Object.entries(SETTINGS), ["region", AWS_REGION], ["subscription_id", SUBSCRIPTION]];

/** One text whose planned form tells the ways of rewriting apart. */
const UNTIDY = '{"B": 1, "a": 2}';
const TIDIED = {
  '{"B":1,"a":2}': "json",
  '{"b": 1, "a": 2}': "lowercase",
  '{"B": 1, "A": 2}': "uppercase",
  '{"b":1,"a":2}': "location",
};

export async function learnDefaults(subject) {
  const answer = await create(subject, []);
  if (!answer) return;
  subject.created = answer.planned;
  noteDefaults(subject, "", answer);
  for (const [top] of subject.inside("").filter(([, member]) => member.block)) {
    const blocks = subject.members.filter(([path, { block }]) => block && `${path}.`.startsWith(`${top}.`));
    const paths = blocks.map(([path]) => path);
    const together = await create(subject, paths);
    for (const path of paths) {
      const found = together ?? (paths.length > 1 && (await create(subject, [path])));
      if (found) noteDefaults(subject, path, found);
    }
  }
  await learnComputedBlocks(subject);
}

/** If the samples are refused, the required arguments are unknown, which passes most checks. */
async function create(subject, blocks) {
  const required = subject.inside("").filter(([, member]) => member.required);
  const unknown = () => new Map([...subject.given(blocks, 0), ...required.map(([path]) => [path, UNKNOWN])]);
  return (await subject.plan(null, () => subject.given(blocks, 0))) ?? subject.plan(null, unknown);
}

function noteDefaults(subject, path, { planned, config }) {
  const block = path ? memberAt(subject.block, path).block : subject.block;
  for (const [name, nested] of blocksOf(block)) {
    if (isUnknown(valueAt(planned, join(path, name)))) nested.computed = true;
  }
  for (const [name, attribute] of attributesOf(block)) {
    const [written, value] = [config, planned].map((object) => valueAt(object, join(path, name)));
    if (written != null || value === undefined || holdsUnknown(value)) continue;
    if (value === null) {
      if (attribute.computed && !path) attribute.starts_null = true;
      continue;
    }
    // Inside a set the older library fills in empty text and lists, which are no defaults.
    if (subject.isSdk && (typeof value === "object" || (value === "" && path))) continue;
    const template = typeof value === "string" && templateOf(subject, value);
    if (template && !path) attribute.planned = template;
    else if (!template && (attribute.optional || !isZero(value))) attribute.default = value;
  }
}

/** Text that repeats an argument or a setting, with a hole in place of each. */
function templateOf(subject, text) {
  const written = subject.inside("").filter(([, { required }]) => required);
  const holes = [
    ...written.map(([name]) => [name, Samples.word(name, 0)]).sort(([, a], [, b]) => b.length - a.length),
    ...PROVIDER_SETTINGS.map(([name, value]) => [`setting:${name}`, value]),
  ];
  const template = holes.reduce((rest, [hole, value]) => rest.replaceAll(value, `{${hole}}`), text);
  return template === text ? undefined : template;
}

/** The older library keeps a stored block that isn't written only if it is computed. A new object may not show that. */
async function learnComputedBlocks(subject) {
  const blocks = subject.inside("").filter(([, member]) => member.block && !member.min_items && !member.computed);
  const paths = blocks.map(([path]) => path);
  if (!subject.isSdk || paths.length === 0) return;
  const answer = await subject.plan(
    () => subject.given(paths, 0),
    () => new Map(),
  );
  for (const [path, nested] of answer ? blocks : []) {
    if (answer.planned[path]?.length > 0) nested.kept_if_omitted = true;
  }
}

export async function learnTidying(subject) {
  const texts = subject.inside("").filter(([, { type, values }]) => type === "string" && !values);
  const paths = texts.map(([path]) => path).filter((path) => path !== "region");
  if (!subject.isSdk || paths.length === 0) return;
  const answer = await subject.plan(null, () => new Map(paths.map((path) => [path, UNTIDY])));
  for (const path of paths) {
    const tidy = TIDIED[answer?.planned[path]];
    if (tidy) memberAt(subject.block, path).tidy = tidy;
  }
}
