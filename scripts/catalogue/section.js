// Writes one type in the catalogue's format, which docs/reference/providers.md describes.

const FLAGS = ["required", "optional", "computed", "sensitive", "deprecated", "write_only"];

/** `facts` maps a dotted path to what probing found: `{ replaces, computed, default }`; `checks` maps it to words. */
export function section({ mode, type, schema }, facts, checks) {
  const heading = words(mode, type, schema.version > 0 && `version=${schema.version}`);
  return [heading, ...blockLines(schema.block, "", facts, checks)].join("\n");
}

function blockLines(block, prefix, facts, checks) {
  const attributes = Object.entries(block.attributes ?? {}).flatMap(([name, attribute]) => {
    if (!attribute.type) throw new Error(`${prefix}${name} is a nested attribute, which the catalogue can't describe`);
    const fact = facts.get(prefix + name) ?? {};
    const flags = FLAGS.filter((flag) => attribute[flag]).map((flag) => flag.replace("_", "-"));
    const fallback = fact.default !== undefined && `= ${JSON.stringify(fact.default)}`;
    return typeLines(name, attribute.type, [
      ...flags,
      fact.replaces && "replaces",
      ...(checks.get(prefix + name) ?? []),
      fallback,
    ]);
  });
  const blocks = Object.entries(block.block_types ?? {}).flatMap(([name, nested]) => {
    const { computed, replaces } = facts.get(prefix + name) ?? {};
    const limits = [nested.min_items && `min=${nested.min_items}`, nested.max_items && `max=${nested.max_items}`];
    const flags = [computed && "computed", replaces && "replaces", nested.block.deprecated && "deprecated"];
    const heading = words(
      name,
      `blocks(${nested.nesting_mode})`,
      ...limits,
      ...flags,
      ...(checks.get(prefix + name) ?? []),
    );
    return [heading, ...blockLines(nested.block, `${prefix}${name}.`, facts, checks)];
  });
  return indented([...attributes, ...blocks]);
}

function typeLines(name, type, rest = []) {
  const fields = Object.entries(objectFields(type)).flatMap(([field, inner]) => typeLines(field, inner));
  return [words(name, typeName(type), ...rest), ...indented(fields)];
}

function typeName(type) {
  if (typeof type === "string") return type === "dynamic" ? "any" : type;
  return type[0] === "object" ? "object" : `${type[0]}(${typeName(type[1])})`;
}

function objectFields(type) {
  if (typeof type === "string") return {};
  return type[0] === "object" ? type[1] : objectFields(type[1]);
}

const words = (...all) => all.filter(Boolean).join(" ");
const indented = (lines) => lines.map((line) => `  ${line}`);
