// lesson.json, format 1. See docs/guide/lessons.md. Folders in this format must open in every later release.

import { isValidPath, LANGUAGES, PANES, type VariableOption } from "../model";
import { Refusal } from "../share";
import {
  anyValue,
  count,
  fields,
  flag,
  isRecord,
  listOf,
  mistake,
  oneOf,
  optional,
  pairsOf,
  text,
  when,
} from "./shape";

const FORMAT = 1;

const path = when<string>("modules/app/main.tf", (data) => typeof data === "string" && isValidPath(data));

function argument(data: unknown, place: string): VariableOption {
  const [, name, value = ""] = /^-(var|var-file)=(.+)$/s.exec(text(data, place)) ?? [];
  if (name !== "var" && name !== "var-file") throw mistake(place, "-var=NAME=VALUE | -var-file=PATH");
  return { flag: name, value };
}

function errorTitles(data: unknown, place: string): true | string[] {
  return data === true || listOf(text, 1)(data, place);
}

const runOptions = { env: optional(pairsOf(text)), args: optional(listOf(argument)) };
const layer = fields({ files: optional(listOf(path)), removed: optional(listOf(path)), ...runOptions });

const selection = fields({
  at: optional(text),
  action: optional(oneOf("exist", "create", "update", "destroy", "keep")),
  value: optional(text),
  are: listOf(anyValue, 0, 1000),
});

const check = fields({
  variables: optional(pairsOf(anyValue)),
  ...runOptions,
  fresh: optional(flag),
  error: optional(errorTitles),
  warnings: optional(count),
  counts: optional(fields({ add: count, change: count, destroy: count })),
  resources: optional(listOf(selection)),
  outputs: optional(pairsOf(anyValue)),
  sensitive: optional(pairsOf(flag)),
  unshown: optional(text),
  unstored: optional(text),
  unsaved: optional(text),
});

const manifest = fields({
  format: oneOf(FORMAT),
  languages: listOf(oneOf(...LANGUAGES), 1, LANGUAGES.length),
  start: layer,
  applied: optional(layer),
  solution: layer,
  readOnly: optional(listOf(path)),
  open: optional(listOf(path)),
  tab: optional(text),
  panes: optional(listOf(oneOf(...PANES), 1)),
  choices: optional(listOf(check, 2, 8)),
  goals: listOf(listOf(check, 1, 8), 1, 8),
});

export type Manifest = ReturnType<typeof manifest>;
export type Layer = ReturnType<typeof layer>;
/** One plan, and what must be true of it. */
export type Check = ReturnType<typeof check>;
export type Selection = ReturnType<typeof selection>;

export function readManifest(source: string): Manifest {
  let data: unknown;
  try {
    data = JSON.parse(source);
  } catch (error) {
    throw mistake((error as SyntaxError).message, "JSON");
  }
  if (isRecord(data) && typeof data.format === "number" && data.format > FORMAT) throw new Refusal("lessonNewer");
  return manifest(data, "");
}
