// The objects that a question is made of. A body is sparse: it has only the arguments and blocks that are written.

import { isUnknown } from "./plugin.js";
import { attributesOf, blocksOf } from "./schema.js";

/** The engine has its own rules for these. */
const NOT_ASKED = new Set(["id", "tags_all", "timeouts"]);

export const join = (path, name) => (path ? `${path}.${name}` : name);

export function askedAttributes(block, path) {
  const isAsked = ([name, { required, optional, write_only }]) =>
    required || (optional && !write_only && !NOT_ASKED.has(join(path, name)));
  return attributesOf(block).filter(isAsked);
}

export const askedBlocks = (block, path) => blocksOf(block).filter(([name]) => !NOT_ASKED.has(join(path, name)));

/** The dotted path and the schema of each argument and block, parents first, down to `depth` blocks. */
export function* membersOf(block, path, depth) {
  for (const [name, attribute] of askedAttributes(block, path)) yield [join(path, name), attribute];
  for (const [name, nested] of depth > 0 ? askedBlocks(block, path) : []) {
    yield [join(path, name), nested];
    yield* membersOf(nested.block, join(path, name), depth - 1);
  }
}

/**
 * What is required, and what `given` names. That maps a dotted path to a value, to null for an argument that is left
 * out, or to true for a block.
 */
export function bodyOf(block, samples, given, path = "") {
  const body = {};
  for (const [name, { required, type }] of askedAttributes(block, path)) {
    const at = join(path, name);
    if (given.has(at) || required) body[name] = given.has(at) ? given.get(at) : samples.value(at, type, 0);
  }
  for (const [name, nested] of askedBlocks(block, path)) {
    const at = join(path, name);
    const isGiven = [...given.keys()].some((other) => other === at || other.startsWith(`${at}.`));
    if (nested.min_items || isGiven) body[name] = wrap(nested, [bodyOf(nested.block, samples, given, at)]);
  }
  return body;
}

const wrap = (nested, objects) => (nested.nesting_mode === "single" ? (objects[0] ?? null) : objects);
const unwrap = (value) => (value == null || isUnknown(value) ? [] : [value].flat());

/** An object with every name of the schema. `absent` gives the value of an attribute that `body` leaves out. */
export function complete(block, body, absent = () => null, path = "") {
  const attributes = attributesOf(block).map(([name, of]) => [name, body[name] ?? absent(of, join(path, name))]);
  const blocks = blocksOf(block).map(([name, nested]) => {
    const objects = unwrap(body[name]).map((inner) => complete(nested.block, inner, absent, join(path, name)));
    return [name, wrap(nested, objects)];
  });
  return Object.fromEntries([...attributes, ...blocks]);
}

/** What Terraform proposes to the provider: the configuration, with the stored results where it is silent. */
export function proposal(block, prior, config) {
  const attributes = attributesOf(block).map(([name, { computed }]) => [
    name,
    config[name] ?? (computed ? (prior?.[name] ?? null) : null),
  ]);
  const blocks = blocksOf(block).map(([name, nested]) => {
    const objects = unwrap(config[name]).map((inner) => proposal(nested.block, unwrap(prior?.[name])[0], inner));
    return [name, wrap(nested, objects)];
  });
  return Object.fromEntries([...attributes, ...blocks]);
}

/** The value at a dotted path, through the first block at each step. */
export function valueAt(object, path) {
  const [name, ...rest] = path.split(".");
  return rest.length === 0 ? object?.[name] : valueAt(unwrap(object?.[name])[0], rest.join("."));
}

export function zeroOf(type) {
  const zeros = { string: "", number: 0, bool: false, map: {}, list: [], set: [] };
  return zeros[[type].flat()[0]] ?? null;
}

export const isZero = (value) => !value || (typeof value === "object" && Object.keys(value).length === 0);
