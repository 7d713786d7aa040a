// The lessons that come with the page, one download each.

import { readLesson, type Lesson } from "../../lesson";
import { Refusal } from "../../share";
import { downloaded, lessonLink } from "./address";

const FOLDERS = import.meta.glob<Record<string, string>>("./*/en.md", {
  base: "../../../lessons",
  query: "?folder",
  import: "default",
});

export async function courseLesson(name: string): Promise<Lesson> {
  const download = FOLDERS[`./${name}/en.md`];
  const files = download ? await downloaded(download(), lessonLink(name)) : {};
  return readLesson((path) => {
    const text = files[path];
    if (text === undefined) throw new Refusal("noLesson", { name });
    return text;
  });
}
