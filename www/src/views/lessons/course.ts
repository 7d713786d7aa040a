// The lessons that come with the page, in one download.

import { readLesson, type Lesson } from "../../lesson";
import type { Language } from "../../model";
import { Refusal } from "../../share";

const FILES = import.meta.glob<string>("./*/**", {
  base: "../../../lessons",
  query: "?raw",
  import: "default",
  eager: true,
});

export function courseLesson(name: string): Promise<Lesson> {
  return readLesson((path) => {
    const text = FILES[`./${name}/${path}`];
    if (text === undefined) throw new Refusal("noLesson", { name });
    return text;
  });
}

/** The first line of a lesson's text, which spares the menu from reading the rest. */
export function courseTitle(name: string, language: Language): string {
  return /^# (.*)/.exec(FILES[`./${name}/${language}.md`] ?? "")?.[1] ?? name;
}
