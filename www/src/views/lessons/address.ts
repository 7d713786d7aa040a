// A lesson's link. This much is part of the first load.

import type { Lesson } from "../../lesson";
import { Refusal } from "../../share";

const PREFIX = "#lesson=";

export function lessonLink(name: string): string {
  return PREFIX + name;
}

export function lessonNamedBy(fragment: string): string | undefined {
  return fragment.startsWith(PREFIX) ? fragment.slice(PREFIX.length) : undefined;
}

/** Downloads the part of the page that reads lessons. Throws nothing but a `Refusal`. */
export function downloaded<T>(part: Promise<T>, name: string): Promise<T> {
  return part.catch(() => Promise.reject(new Refusal("unreachable", { name })));
}

export async function loadCourseLesson(name: string): Promise<Lesson> {
  return (await downloaded(import("./course"), lessonLink(name))).courseLesson(name);
}
