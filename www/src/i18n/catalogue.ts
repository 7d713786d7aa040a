import { signal } from "@preact/signals";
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
export type Translation<English> = { readonly [Key in keyof English]: Text };

export type Translate<English> = <Key extends keyof English>(key: Key, ...values: ValuesFor<English[Key]>) => string;

type Source<English> = Translation<English> | (() => Promise<{ default: Translation<English> }>);

export interface Catalogue<English> {
  readonly english: English;
  /** Speaks English until the language has loaded; a component that called this then renders again. */
  in(language: Language): Translate<English>;
  /** Resolves, even on failure, once `in(language)` is as good as it will get. */
  load(language: Language): Promise<Translation<English>>;
}

/** One feature's messages. Give a translation in place, or as an `import()` to keep it out of the first load. */
export function catalogue<const English extends Messages>(
  english: English,
  translations: Readonly<Record<Exclude<Language, "en">, Source<NoInfer<English>>>>,
): Catalogue<English> {
  const sources = { en: english as Translation<English>, ...translations };
  const loaded = signal<Partial<Record<Language, Translation<English>>>>({});
  const loading: Partial<Record<Language, Promise<Translation<English>>>> = {};

  const load = (language: Language) => {
    const source = sources[language];
    if (typeof source !== "function") return Promise.resolve(source);
    return (loading[language] ??= source().then(
      (module) => (loaded.value = { ...loaded.peek(), [language]: module.default })[language] ?? sources.en,
      () => sources.en,
    ));
  };

  return {
    english,
    load,
    in(language) {
      const source = sources[language];
      if (typeof source === "function") void load(language);
      const messages = typeof source === "function" ? (loaded.value[language] ?? sources.en) : source;
      return (key, ...[values]) => fill(messages[key], language, values ?? {});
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
