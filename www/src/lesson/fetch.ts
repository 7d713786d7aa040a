import { contentOf } from "../model";
import { FILE_BYTES, LESSON_BYTES, Refusal } from "../share";
import { readLesson, type Lesson } from "./lesson";
import { MANIFEST } from "./manifest";

/** Reads the lesson in the folder at this address, which may also name its `lesson.json`. */
export async function fetchLesson(address: string, base: string): Promise<Lesson> {
  const folder = URL.canParse(address, base) ? new URL(address, base) : undefined;
  if (!folder || !/^https?:$/.test(folder.protocol)) throw new Refusal("unreachable", { name: address });
  if (!folder.pathname.endsWith(`/${MANIFEST}`)) folder.pathname = folder.pathname.replace(/\/?$/, "/");

  let total = 0;
  return readLesson(async (path) => {
    const name = new URL(path.split("/").map(encodeURIComponent).join("/"), folder).href;
    let size = 0;
    const limited = new TransformStream<Uint8Array, Uint8Array>({
      transform(chunk, controller) {
        total += chunk.length;
        if ((size += chunk.length) > FILE_BYTES || total > LESSON_BYTES) controller.error();
        else controller.enqueue(chunk);
      },
    });
    const bytes = await fetch(name)
      .then((response) => (response.ok ? new Response(response.body?.pipeThrough(limited)).arrayBuffer() : undefined))
      .catch(() => undefined);
    if (size > FILE_BYTES) throw new Refusal("large", { path: name, megabytes: FILE_BYTES >> 20 });
    if (total > LESSON_BYTES) throw new Refusal("projectTooLarge", { path: name, megabytes: LESSON_BYTES >> 20 });
    if (!bytes) throw new Refusal("unreachable", { name });
    return contentOf(new Uint8Array(bytes));
  });
}
