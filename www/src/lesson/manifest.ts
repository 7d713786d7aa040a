// lesson.json, format 1. See docs/guide/lessons.md. Folders in this format must open in every later release.

import * as v from "valibot";
import { isValidPath, LANGUAGES, PANES, type VariableOption } from "../model";
import { Refusal } from "../share";

export const MANIFEST = "lesson.json";
const FORMAT = 1;
const VALUE_DEPTH = 32;
const ARGUMENT = /^-(var|var-file)=(.+)$/s;

export function mistake(place: string, expected: string, path = MANIFEST): Refusal {
  return new Refusal("lessonInvalid", { path, place: place || "{", expected });
}

export function isRecord(data: unknown): data is Record<string, unknown> {
  return typeof data === "object" && data !== null && !Array.isArray(data);
}

function isShallow(data: unknown, depth = 0): boolean {
  if (typeof data !== "object" || data === null) return true;
  return depth < VALUE_DEPTH && Object.values(data).every((inner) => isShallow(inner, depth + 1));
}

// Each message says what belongs at the place, in signs that need no translation.
const text = v.pipe(v.string("string"), v.nonEmpty("string"));
const flag = v.boolean("true | false");
const count = v.message(v.pipe(v.number(), v.integer(), v.minValue(0)), "0, 1, 2…");
const anyValue = v.custom<unknown>((data) => isShallow(data), `depth <= ${VALUE_DEPTH}`);
const path = v.message(v.pipe(v.string(), v.check(isValidPath)), "modules/app/main.tf");
const record = v.custom<Record<string, unknown>>(isRecord, "{…}");

function oneOf<const T extends string | number>(...allowed: T[]) {
  return v.picklist(allowed, allowed.map((item) => JSON.stringify(item)).join(" | "));
}

function listOf<T>(item: v.GenericSchema<unknown, T>, least = 0, most = 100) {
  const expected = `[…], ${least} <= length <= ${most}`;
  return v.pipe(v.array(item, expected), v.minLength(least, expected), v.maxLength(most, expected));
}

/** As pairs, since the names are an author's text and may be `__proto__`. */
function pairsOf<T>(value: v.GenericSchema<unknown, T>) {
  return v.pipe(
    record,
    v.transform((data) => new Map(Object.entries(data))),
    v.map(v.string(), value) as v.GenericSchema<Map<string, unknown>, Map<string, T>>,
    v.transform((pairs) => [...pairs]),
  );
}

/** An unknown field is a mistake: a misspelt expectation would otherwise always hold. */
function fields<const Entries extends v.ObjectEntries>(entries: Entries) {
  const object = v.strictObject(entries, Object.keys(entries).join(" | "));
  return v.pipe(
    v.unknown(),
    v.check(isRecord, "{…}"),
    object as v.GenericSchema<unknown, v.InferOutput<typeof object>>,
  );
}

const argument = v.pipe(
  text,
  v.regex(ARGUMENT, "-var=NAME=VALUE | -var-file=PATH"),
  v.transform((written): VariableOption => {
    const [, name, value = ""] = ARGUMENT.exec(written) ?? [];
    return { flag: name === "var" ? "var" : "var-file", value };
  }),
);

const runOptions = { env: v.optional(pairsOf(text)), args: v.optional(listOf(argument)) };
const layer = fields({ files: v.optional(listOf(path)), removed: v.optional(listOf(path)), ...runOptions });

const selection = fields({
  at: v.optional(text),
  action: v.optional(oneOf("exist", "create", "update", "destroy", "keep")),
  value: v.optional(text),
  are: listOf(anyValue, 0, 1000),
});

const check = fields({
  variables: v.optional(pairsOf(anyValue)),
  ...runOptions,
  test: v.optional(path),
  fresh: v.optional(flag),
  error: v.optional(v.union([v.literal(true), listOf(text, 1)], "true | […]")),
  warnings: v.optional(count),
  counts: v.optional(fields({ add: count, change: count, destroy: count })),
  resources: v.optional(listOf(selection)),
  outputs: v.optional(pairsOf(anyValue)),
  sensitive: v.optional(pairsOf(flag)),
  unshown: v.optional(text),
  unstored: v.optional(text),
  unsaved: v.optional(text),
});

const manifest = fields({
  format: oneOf(FORMAT),
  languages: listOf(oneOf(...LANGUAGES), 1, LANGUAGES.length),
  start: layer,
  applied: v.optional(layer),
  solution: layer,
  readOnly: v.optional(listOf(path)),
  open: v.optional(listOf(path)),
  tab: v.optional(text),
  panes: v.optional(listOf(oneOf(...PANES), 1)),
  choices: v.optional(listOf(check, 2, 8)),
  goals: listOf(listOf(check, 1, 8), 1, 8),
});

export type Manifest = v.InferOutput<typeof manifest>;
export type Layer = v.InferOutput<typeof layer>;
/** One plan, and what must be true of it. */
export type Check = v.InferOutput<typeof check>;
export type Selection = v.InferOutput<typeof selection>;

export function readManifest(source: string): Manifest {
  let data: unknown;
  try {
    data = JSON.parse(source);
  } catch (error) {
    throw mistake((error as SyntaxError).message, "JSON");
  }
  if (isRecord(data) && typeof data.format === "number" && data.format > FORMAT) throw new Refusal("lessonNewer");
  const result = v.safeParse(manifest, data, { abortEarly: true });
  if (result.success) return result.output;
  const [{ path: steps = [], message }] = result.issues;
  const place = steps.map(({ key }) => (typeof key === "number" ? `[${key}]` : `.${String(key)}`)).join("");
  throw mistake(place.replace(/^\./, ""), message);
}
