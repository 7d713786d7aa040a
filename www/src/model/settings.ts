export const LANGUAGES = ["en", "fr", "ja"] as const;
export type Language = (typeof LANGUAGES)[number];
export const LANGUAGE_NAMES: Record<Language, string> = { en: "English", fr: "Français", ja: "日本語" };

export const PANES = ["toolbar", "config", "values", "lists", "addresses", "output"] as const;
export type Pane = (typeof PANES)[number];

/** How one playground is shown. Unlike the scenario, this belongs to the host page and not to a link. */
export interface Settings {
  readonly language: Language;
  readonly theme: "auto" | "light" | "dark";
  /** `page` fills its host's height and has the page's headings; `embedded` has a height of its own; `light` is only as tall as it must be. */
  readonly layout: "page" | "embedded" | "light";
  readonly panes: readonly Pane[];
  /** The ids of the tabs to offer; all of them if absent. */
  readonly tabs?: readonly string[];
  /** Paths of files or folders, or `true` for all. */
  readonly readOnly: readonly string[] | true;
  readonly hidden: readonly string[];
}

export const DEFAULT_SETTINGS: Settings = {
  language: "en",
  theme: "auto",
  layout: "embedded",
  panes: PANES,
  readOnly: [],
  hidden: [],
};

/** The first of these language tags, such as `fr-CA`, that the page speaks. */
export function pickLanguage(tags: readonly string[]): Language {
  const primary = tags.map((tag) => tag.toLowerCase().split("-")[0]);
  return primary.find((tag): tag is Language => LANGUAGES.some((language) => language === tag)) ?? "en";
}
