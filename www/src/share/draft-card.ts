// What the list of drafts shows of one, so that listing them reads none.

import * as v from "valibot";
import { pathsOn, sameProject, type Scenario } from "../model";
import { toWire } from "./wire";

export interface Work {
  /** Where the work began. Going there again resumes its latest draft. */
  readonly place: string;
  /** Milliseconds since 1970. */
  readonly savedAt: number;
  readonly scenario: Scenario;
  /** What Reset returns to. */
  readonly start: Scenario;
}

export const CARD = v.object({
  id: v.string(),
  place: v.string(),
  savedAt: v.number(),
  /** The user's own name for it, or else the folder's. */
  name: v.optional(v.string()),
  preview: v.string(),
  fileCount: v.number(),
  /** The digest of its start. */
  origin: v.string(),
  isEdited: v.boolean(),
});

export type Card = v.InferOutput<typeof CARD>;

export function cardOf(id: string, { place, savedAt, scenario, start }: Work, name = scenario.name): Card {
  const isEdited =
    !sameProject(scenario, start) ||
    scenario.applied?.snapshot?.state !== start.applied?.snapshot?.state ||
    !scenario.applied !== !start.applied ||
    scenario.otherRoots !== undefined;
  const preview = previewOf(scenario, start);
  return { id, place, savedAt, name, preview, fileCount: scenario.files.size, origin: digestOf(start), isEdited };
}

const PREVIEWED_LINES = 20;

/** The first line that was typed, or else the first resource. */
function previewOf({ files }: Scenario, start: Scenario): string {
  const texts = [...pathsOn("values", files), ...pathsOn("config", files)].flatMap((path) => {
    const [text, before] = [files.get(path), start.files.get(path)];
    return typeof text === "string" && before !== false ? [{ text, before }] : [];
  });
  for (const { text, before } of texts.filter(({ text, before }) => text !== before)) {
    // This runs while the user types, so a long file is searched only from its first change, and not far.
    const old = typeof before === "string" ? before : "";
    let same = 0;
    while (same < text.length && text[same] === old[same]) same++;
    const lines = text.slice(text.lastIndexOf("\n", Math.max(0, same - 1)) + 1).split("\n", PREVIEWED_LINES);
    const known = `\n${old}\n`;
    const typed = lines.find((line) => /\w/.test(line) && !known.includes(`\n${line}\n`));
    if (typed) return typed.trim().slice(0, 80);
  }
  const first = (pattern: RegExp) => texts.find(({ text }) => pattern.test(text))?.text.match(pattern)?.[0];
  return first(/^(resource|module) [^{\n]{1,72}/m) ?? first(/\S.{0,79}/) ?? "";
}

const digests = new WeakMap<Scenario, string>();

/** Tells the starts of drafts apart. It is no protection against anyone. */
export function digestOf(start: Scenario): string {
  const known = digests.get(start);
  if (known) return known;
  const text = JSON.stringify(toWire(start));
  let [low, high] = [0x811c9dc5, 0x9e3779b9];
  for (let at = 0; at < text.length; at++) {
    low = Math.imul(low ^ text.charCodeAt(at), 0x01000193);
    high = Math.imul(high ^ (low >>> 15), 0x85ebca6b);
  }
  const digest = [text.length, low >>> 0, high >>> 0].join("-");
  digests.set(start, digest);
  return digest;
}
