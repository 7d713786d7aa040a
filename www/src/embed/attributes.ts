import { DEFAULT_SETTINGS, PANES, pickLanguage, type Language, type Settings } from "../model";

/** What an element's attributes ask for. A value that means nothing is ignored, as elsewhere in HTML. */
export function settingsOf(element: HTMLElement, pageTheme: Settings["theme"]): Settings {
  const list = (name: string) => (element.hasAttribute(name) ? words(element.getAttribute(name) ?? "") : undefined);
  const panes = PANES.filter((pane) => list("panes")?.includes(pane));
  const readOnly = list("readonly");
  const theme = element.getAttribute("theme");
  return {
    ...DEFAULT_SETTINGS,
    language: languageAround(element),
    layout: element.getAttribute("layout") === "light" ? "light" : "embedded",
    theme: theme === "light" || theme === "dark" || theme === "auto" ? theme : pageTheme,
    panes: panes.length > 0 ? panes : PANES,
    tabs: list("tabs"),
    readOnly: readOnly?.length === 0 || readOnly?.[0] === "readonly" ? true : (readOnly ?? []),
    hidden: list("hide") ?? [],
  };
}

export function languageAround(element: Element): Language {
  return pickLanguage([element.closest("[lang]")?.getAttribute("lang") ?? "", ...navigator.languages]);
}

/** Split at commas if there are any, so that a path can have a space; otherwise at spaces. */
function words(text: string): string[] {
  const parts = text.split(text.includes(",") ? "," : /\s+/);
  return parts.map((part) => part.trim().replace(/\/$/, "")).filter((part) => part !== "");
}
