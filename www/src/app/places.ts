// What the address bar can name.

import { example, type Scenario } from "../model";
import { decodeFragment, fromWire, isPermalink, Refusal } from "../share";
import { lessonNamedBy, loadCourseLesson } from "../views/lessons/address";

export interface Place {
  /** Work begun here is saved under this key. */
  readonly key: string;
  /** Whether coming here again goes on with that work. If not, the address is left at the first edit. */
  readonly resumes: boolean;
  /** Throws nothing but a `Refusal`. */
  load(): Scenario | Promise<Scenario>;
}

export const LINK_KEY = "link";

/** `planground serve DIR` names the folder's content here, by an address that changes with it. */
export const servedFolder = document.querySelector<HTMLMetaElement>('meta[name="planground-folder"]')?.content;

export const HOME: Place = {
  key: servedFolder ?? "home",
  resumes: true,
  load: () => (servedFolder ? fetchFolder(servedFolder) : example("count")),
};

export function placeAt(fragment: string): Place {
  if (isPermalink(fragment)) return { key: LINK_KEY, resumes: false, load: () => decodeFragment(fragment) };
  const name = lessonNamedBy(fragment);
  if (name !== undefined)
    return {
      key: fragment,
      resumes: true,
      load: async () => ({ ...(await loadCourseLesson(name)).start, lesson: name }),
    };
  return HOME;
}

async function fetchFolder(address: string): Promise<Scenario> {
  try {
    return fromWire(await (await fetch(address)).json());
  } catch {
    throw new Refusal("unreachable", { name: address });
  }
}
