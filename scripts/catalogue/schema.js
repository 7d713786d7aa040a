// A schema in the catalogue's form: that of `terraform providers schema -json`, without the descriptions.

const FLAGS = ["required", "optional", "computed", "sensitive", "deprecated", "write_only"];

export const attributesOf = (block) => Object.entries(block.attributes ?? {});
export const blocksOf = (block) => Object.entries(block.block_types ?? {});
export const pick = (object, keys) =>
  Object.fromEntries(keys.filter((key) => object[key]).map((key) => [key, object[key]]));

export function mapValues(object, change) {
  return Object.fromEntries(Object.entries(object ?? {}).map(([key, value]) => [key, change(value, key)]));
}

export function factsOnly(block) {
  const attribute = (found) => ({ type: typeOf(found), ...pick(found, FLAGS) });
  const nested = (found) => ({
    ...pick(found, ["nesting_mode", "min_items", "max_items"]),
    ...pick(found.block, ["deprecated"]),
    block: factsOnly(found.block),
  });
  return {
    ...(block.attributes && { attributes: mapValues(block.attributes, attribute) }),
    ...(block.block_types && { block_types: mapValues(block.block_types, nested) }),
  };
}

/** Nested attributes become objects whose fields may be left out. */
function typeOf({ type, nested_type: nested }) {
  if (type) return type;
  const optional = attributesOf(nested).filter(([, field]) => !field.required);
  const object = ["object", mapValues(nested.attributes, typeOf), optional.map(([name]) => name)];
  return nested.nesting_mode === "single" ? object : [nested.nesting_mode, object];
}

export function signature({ parameters = [], variadic_parameter: variadic, return_type }) {
  const parameter = (found) => pick(found, ["name", "type", "is_nullable"]);
  return {
    parameters: parameters.map(parameter),
    ...(variadic && { variadic_parameter: parameter(variadic) }),
    return_type,
  };
}

/** The number of attributes and blocks at every depth. */
export function sizeOf(block) {
  return blocksOf(block).reduce((size, [, nested]) => size + 1 + sizeOf(nested.block), attributesOf(block).length);
}

/** The attribute or nested block at a dotted path. */
export function memberAt(block, path) {
  const [name, ...rest] = path.split(".");
  const member = block.attributes?.[name] ?? block.block_types?.[name];
  return rest.length === 0 ? member : member?.block && memberAt(member.block, rest.join("."));
}

/** Notes in `block` each name that it has lost since `older`, with the last major version that had it. */
export function noteRemoved(block, older, major) {
  for (const [name] of [...attributesOf(older), ...blocksOf(older)]) {
    if (!memberAt(block, name))
      block.removed = { ...block.removed, [name]: Math.max(major, block.removed?.[name] ?? 0) };
  }
  for (const [name, nested] of blocksOf(older)) {
    if (block.block_types?.[name]) noteRemoved(block.block_types[name].block, nested.block, major);
    else if (block.attributes?.[name]) block.removed = { [name]: major, ...block.removed };
  }
  for (const [name] of attributesOf(older)) {
    if (block.block_types?.[name]) block.removed = { [name]: major, ...block.removed };
  }
}

/** A few types repeat one large block thousands of times. Each such block is written once, and named by its index. */
export function withSharedBlocks(type) {
  const shared = [];
  const indexes = new Map();
  const share = (block) => {
    const inner = mapValues(block.block_types, (nested) => ({ ...nested, block: indexOf(share(nested.block)) }));
    return block.block_types ? { ...block, block_types: inner } : block;
  };
  const indexOf = (block) => {
    const text = JSON.stringify(block);
    if (!indexes.has(text)) indexes.set(text, shared.push(block) - 1);
    return indexes.get(text);
  };
  return sizeOf(type.block) < 700 ? type : { ...type, block: share(type.block), shared };
}

export function withoutSharedBlocks({ shared, ...type }) {
  const whole = (block) => {
    const inner = mapValues(block.block_types, (nested) => ({ ...nested, block: whole(shared[nested.block]) }));
    return block.block_types ? { ...block, block_types: inner } : block;
  };
  return shared ? { ...type, block: whole(type.block) } : type;
}
