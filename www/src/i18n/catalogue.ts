import type { Language } from "../model";
import { numberFormat, pluralRules } from "./intl";

/** Text with `{holes}`. The plural form chooses by the `count` argument; Japanese needs only `other`. */
type Text = string | { readonly one: string; readonly other: string };
type Messages = Readonly<Record<string, Text>>;

type HolesIn<Words> = Words extends `${string}{${infer Hole}}${infer Rest}` ? Hole | HolesIn<Rest> : never;
type Holes<Entry> = Entry extends { readonly other: infer Other } ? "count" | HolesIn<Other> : HolesIn<Entry>;
type Values = Readonly<Record<string, string | number>>;
type ValuesFor<Entry> = [Holes<Entry>] extends [never]
  ? [values?: Values]
  : [values: Readonly<Record<Holes<Entry>, string | number>>];

/** Every key of the English, and no other: a missing message fails the type check. */
type Translation<English> = { readonly [Key in keyof English]: Text };

export type Translate<English> = <Key extends keyof English>(key: Key, ...values: ValuesFor<English[Key]>) => string;

export interface Catalogue<English> {
  readonly english: English;
  readonly translations: Readonly<Record<Exclude<Language, "en">, Translation<English>>>;
  in(language: Language): Translate<English>;
}

/** One feature's messages, in every language. */
export function catalogue<const English extends Messages>(
  english: English,
  translations: Catalogue<NoInfer<English>>["translations"],
): Catalogue<English> {
  const all = { en: english as Translation<English>, ...translations };
  return {
    english,
    translations,
    in(language) {
      return (key, ...[values]) => fill(all[language][key], language, values ?? {});
    },
  };
}

function fill(text: Text, language: Language, values: Values): string {
  const single = () => pluralRules(language).select(Number(values.count)) === "one";
  const template = typeof text === "string" ? text : single() ? text.one : text.other;
  return template.replace(/\{(\w+)\}/g, (hole, name: string) => {
    const value = values[name] ?? hole;
    return typeof value === "number" && value >= 1000 ? numberFormat(language).format(value) : String(value);
  });
}
