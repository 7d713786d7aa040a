import type { Language } from "../model";

/** Building one of `Intl`'s objects takes longer than a plan, so each language's is kept. */
function kept<T>(build: (language: Language) => T): (language: Language) => T {
  const built: Partial<Record<Language, T>> = {};
  return (language) => (built[language] ??= build(language));
}

export const pluralRules = kept((language) => new Intl.PluralRules(language));
export const numberFormat = kept((language) => new Intl.NumberFormat(language));
export const listFormat = kept((language) => new Intl.ListFormat(language === "en" ? "en-GB" : language));
