// Readers for JSON that comes from outside. Each names the place of a mistake, and what belongs there.

import { Refusal } from "../share";

export type Reader<T> = (data: unknown, place: string) => T;

export const MANIFEST = "lesson.json";

export function mistake(place: string, expected: string, path = MANIFEST): Refusal {
  return new Refusal("lessonInvalid", { path, place: place || "{", expected });
}

export function when<T>(expected: string, holds: (data: unknown) => boolean): Reader<T> {
  return (data, place) => {
    if (!holds(data)) throw mistake(place, expected);
    return data as T;
  };
}

export function isRecord(data: unknown): data is Record<string, unknown> {
  return typeof data === "object" && data !== null && !Array.isArray(data);
}

const VALUE_DEPTH = 32;

function isShallow(data: unknown, depth = 0): boolean {
  if (typeof data !== "object" || data === null) return true;
  return depth < VALUE_DEPTH && Object.values(data).every((inner) => isShallow(inner, depth + 1));
}

export const anyValue = when<unknown>(`depth <= ${VALUE_DEPTH}`, isShallow);
export const text = when<string>("string", (data) => typeof data === "string" && data !== "");
export const flag = when<boolean>("true | false", (data) => typeof data === "boolean");
export const count = when<number>("0, 1, 2…", (data) => Number.isInteger(data) && (data as number) >= 0);
const anyRecord = when<Record<string, unknown>>("{…}", isRecord);

export function oneOf<const T>(...allowed: T[]): Reader<T> {
  return when(allowed.map((item) => JSON.stringify(item)).join(" | "), (data) => allowed.includes(data as T));
}

export function optional<T>(read: Reader<T>): Reader<T | undefined> {
  return (data, place) => (data === undefined ? undefined : read(data, place));
}

export function listOf<T>(read: Reader<T>, least = 0, most = 100): Reader<T[]> {
  const fits = (data: unknown) => Array.isArray(data) && data.length >= least && data.length <= most;
  const list = when<unknown[]>(`[…], ${least} <= length <= ${most}`, fits);
  return (data, place) => list(data, place).map((item, index) => read(item, `${place}[${index}]`));
}

/** As pairs, since the names are an author's text and may be `__proto__`. */
export function pairsOf<T>(read: Reader<T>): Reader<[string, T][]> {
  return (data, place) =>
    Object.entries(anyRecord(data, place)).map(([name, value]) => [name, read(value, `${place}.${name}`)]);
}

/** An unknown field is a mistake: a misspelt expectation would otherwise always hold. */
export function fields<T>(readers: { [Name in keyof T]: Reader<T[Name]> }): Reader<T> {
  return (data, place) => {
    const record = anyRecord(data, place);
    const within = (name: string) => (place ? `${place}.${name}` : name);
    const unknown = Object.keys(record).find((name) => !Object.hasOwn(readers, name));
    if (unknown !== undefined) throw mistake(within(unknown), Object.keys(readers).join(" | "));
    const entries = Object.entries<Reader<unknown>>(readers);
    return Object.fromEntries(entries.map(([name, read]) => [name, read(record[name], within(name))])) as T;
  };
}
