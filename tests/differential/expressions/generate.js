// Seeded one-line expressions: mostly well typed, with wrong, null, unknown and sensitive parts mixed in.

import { CALLS } from "./signatures.js";
import { TEXTS, verb } from "./texts.js";

const words = (text) => text.trim().split(/\s+/);

/** Variables that get no value, which the console takes as unknown. */
const UNKNOWNS = {
  string: ["string"],
  number: ["number"],
  bool: ["bool"],
  strings: ["list(string)", "set(string)", "tuple([string, string])"],
  numbers: ["list(number)"],
  map: ["map(string)", "object({ a = string, b = number })"],
  any: ["any"],
};
const unknownName = (type) => type.replace(/\W+/g, "_");

export const FILES = {
  "variables.tf": [
    ...Object.values(UNKNOWNS).flatMap((types) =>
      types.map((type) => `variable "${unknownName(type)}" { type = ${type} }`),
    ),
    'locals { template = "$${a}!" }\n',
  ].join("\n"),
  "data/a.txt": "Grüße\n",
  "data/b.json": "{}",
  "data/deep/c.txt": "",
  "one.tftpl": "${a}",
  "two.tftpl": "%{ for x in [a, b] ~}\n- ${x}\n%{ endfor ~}\n",
};

/** Kinds that are picked from a list of source texts. */
const LITERALS = {
  small: words("0 0 1 1 1 2 2 3 4 8 -1 -2"),
  number: words(
    "0 1 2 3 7 10 255 -1 -7 0.1 0.5 1.5 2.675 -2.5 1e3 1e-7 1234567.891 9007199254740993 1e21 18446744073709551616",
  ),
  base: words("2 10 10 16 36 62 1"),
  bool: ["true", "false"],
  key: words('"a" "a" "b" "c" "zz" 1'),
  template: ['"one.tftpl"', '"two.tftpl"'],
  reference: ["local.template"],
  type: words(
    "string number bool any list(string) list(any) set(number) set(any) map(string) map(any) list(list(any)) tuple([string,any]) " +
      "object({a=string}) object({a=optional(number,1),b=optional(any)}) list(object({a=any})) map(list(string))",
  ),
};
const NULLS = {
  string: "tostring(null)",
  number: "tonumber(null)",
  bool: "tobool(null)",
  strings: "convert(null, list(string))",
  map: "convert(null, map(string))",
};
const ELEMENTS = {
  strings: "string",
  numbers: "number",
  bools: "bool",
  nested: "sequence",
  records: "map",
  sequence: "any",
};
const UNIONS = {
  scalar: words("string number bool"),
  any: words("string string number bool sequence strings map records"),
};

function quote(text) {
  const escapes = { "\n": "\\n", "\r": "\\r", "\t": "\\t", '"': '\\"', "\\": "\\\\", "${": "$${", "%{": "%%{" };
  // A `$` or `%` just before an escaped `${` or `%{` would change how it is read.
  const safe = (found, at) => (found.length > 1 && text[at - 1] === found[0] ? `${found[0]}\\u007b` : escapes[found]);
  return `"${text.replace(/[\n\r\t"\\]|[$%]\{/g, safe)}"`;
}

class Generator {
  /** The parts that can stand alone, to find the smallest one that shows a difference. */
  parts = [];
  #names = [];

  constructor(random) {
    this.random = random;
  }

  expression(kind, depth) {
    const text = ["type", "reference"].includes(kind) ? this.#literal(kind) : this.#seasoned(kind, depth);
    if (this.#names.length === 0 && kind !== "type") this.parts.push(text);
    return text;
  }

  #seasoned(kind, depth) {
    const { random } = this;
    const family =
      kind in TEXTS || kind === "key" ? "string" : ({ small: "number", sequence: "strings" }[kind] ?? kind);
    const roll = random.below(100);
    if (roll < 2) return this.#literal("any", depth - 1);
    if (roll < 4) return (random.chance(0.5) && NULLS[family]) || "null";
    if (roll < 10) return `var.${unknownName(random.pick((random.chance(0.85) && UNKNOWNS[family]) || UNKNOWNS.any))}`;
    if (roll < 13) return `sensitive(${this.expression(kind, depth - 1)})`;
    if (roll < 35 && this.#names.length > 0 && ["string", "any", "scalar", "number"].includes(kind))
      return random.pick(this.#names);
    return depth > 0 && random.chance(0.55) ? this.compound(kind, depth - 1) : this.#literal(kind, depth - 1);
  }

  #literal(kind, depth) {
    const { random } = this;
    const some = (make) => Array.from({ length: random.pick([0, 1, 2, 2, 2, 3]) }, make).join(", ");
    const typed = (text, ...names) => (random.chance(0.35) ? `${random.pick(names)}(${text})` : text);
    if (kind in LITERALS) return random.pick(LITERALS[kind]);
    if (kind in UNIONS) return this.#literal(random.pick(depth < -1 ? UNIONS.scalar : UNIONS[kind]), depth);
    if (kind === "string" || kind in TEXTS) return quote((TEXTS[kind] ?? TEXTS.word)(random));
    const alike = (element) =>
      element === "any" && random.chance(0.7) ? random.pick(depth < -1 ? UNIONS.scalar : UNIONS.any) : element;
    const element = alike(kind === "groups" ? "strings" : (ELEMENTS[kind] ?? "any"));
    if (kind in ELEMENTS) return typed(`[${some(() => this.expression(element, depth))}]`, "tolist", "tolist", "toset");
    const key = () =>
      random.chance(0.07) ? `(${this.expression("string", depth)})` : random.pick(["a", "a", "b", "c", '"k k"']);
    return typed(`{ ${some(() => `${key()} = ${this.expression(element, depth)}`)} }`, "tomap");
  }

  compound(kind, depth) {
    const { random } = this;
    const of = (inner) => this.expression(inner, depth);
    if (kind in CALLS && random.chance(0.6)) return this.#call(random.pick(words(CALLS[kind])), depth);
    if (kind in UNIONS && random.chance(0.6)) return this.compound(random.pick(UNIONS[kind]), depth);
    if (random.chance(0.25)) return `(${of("bool")} ? ${of(kind)} : ${of(kind)})`;
    const binary = (operand, operators) => () => `(${of(operand)} ${random.pick(words(operators))} ${of(operand)})`;
    const loop = (body) => this.#loop(depth, body);
    const filter = () => (random.chance(0.3) ? ` if ${of("bool")}` : "");
    const list = () => loop((head) => `[${head} : ${of(ELEMENTS[kind])}${filter()}]`);
    const forms = {
      string: [
        () => `"${random.pick(["", "a", "web-", "é "])}\${${of("scalar")}}${random.pick(["", "", " z", "${~ 1}"])}"`,
        () => `"%{ if ${of("bool")} } a \${${of("scalar")}}%{~ else ~} b%{ endif }"`,
        () => loop((head) => `"%{ ${head} }\${${of("scalar")}},%{ endfor }"`),
        () => this.#format("format", depth),
        () => this.#format("format", depth),
      ],
      number: [binary("number", "+ - * / %"), binary("number", "+ - * / %"), () => `(-${of("number")})`],
      bool: [
        binary("number", "< <= > >= =="),
        binary("bool", "&& ||"),
        binary(random.pick(UNIONS.any), "== !="),
        () => `!${of("bool")}`,
      ],
      strings: [list, () => this.#format("formatlist", depth)],
      numbers: [list],
      sequence: [
        list,
        () => `(${of(random.pick(["records", "any"]))})${random.pick(["[*]", "[*].a", ".*.a", "[*].a[0]"])}`,
      ],
      map: [
        () => loop((head) => `{ ${head} : ${of("string")} => ${of("any")}${random.pick(["", " ..."])}${filter()} }`),
      ],
      any: [
        () => `(${of("sequence")})[${of("small")}]`,
        () => `(${of("map")})[${of("key")}]`,
        () => `(${of("map")}).a`,
      ],
    }[kind];
    return forms ? random.pick(forms)() : this.#literal(kind, depth);
  }

  #loop(depth, body) {
    const names = ["k", "v"].slice(this.random.below(2)).map((name) => name + this.#names.length);
    const head = `for ${names.join(", ")} in ${this.expression(this.random.pick(["strings", "sequence", "map"]), depth)}`;
    this.#names.push(...names);
    const text = body(head);
    this.#names.length -= names.length;
    return text;
  }

  #call(signature, depth) {
    const { random } = this;
    const [name, ...kinds] = signature.split(/\W/).filter(Boolean);
    if (random.chance(0.02)) kinds.splice(-1, 1, ...(random.chance(0.5) ? [] : [kinds.at(-1), kinds.at(-1)]));
    const given = kinds.map((kind) => this.expression(kind, depth)).join(", ");
    const spreads = random.chance(0.03) && !kinds.includes("type");
    return `${random.chance(0.01) ? "core::" : ""}${name}(${spreads ? `[${given}]...` : given})`;
  }

  #format(name, depth) {
    const { random } = this;
    const choices = [
      ["sq", "string"],
      ["dboxX", "small"],
      ["dfeEgGv", "number"],
      ["v", "any"],
      ["t", "bool"],
    ];
    if (name === "formatlist") choices.push(["sv", "strings"], ["sv", "strings"], ["df", "numbers"]);
    const slots = Array.from({ length: random.pick([1, 1, 2]) }, () => random.pick(choices));
    const template = quote(slots.map(([letters]) => verb(random, letters)).join(""));
    return `${name}(${[template, ...slots.map(([, kind]) => this.expression(kind, depth))].join(", ")})`;
  }
}

export function generateExpression(random) {
  const generator = new Generator(random);
  const kind = random.pick(
    words("string string string number number bool strings numbers sequence sequence map any any"),
  );
  return { text: generator.compound(kind, random.pick([0, 0, 1, 1, 2])), parts: generator.parts };
}
